#extension GL_OES_standard_derivatives : enable
precision mediump float;
#define LIGHTS 2
#define saturate(a) clamp(a, 0.0, 1.0)
struct Light { vec3 color; bool on; sampler2D mask; };
uniform Light lights[LIGHTS];
uniform mat2 turn;
uniform samplerCube sky;
varying vec2 uv;
const float EDGE = sqrt(2.0) / 2.0;
float shade(inout vec3 sum, Light light, out float seen) {
  seen = texture2D(light.mask, turn * uv, 1.0).r;
  if (!light.on) return 0.0;
  sum.xz += light.color.zx * saturate(seen);
  return mod(seen, EDGE);
}
void main() {
  vec3 sum = textureCube(sky, vec3(uv, 1)).rgb;
  float seen, total = shade(sum, lights[0], seen);
  for (int i = 0; i < LIGHTS; i++) total += lights[i].on ^^ seen > 0.5 ? 1.0 : -1.0;
#if defined(GL_ES) && LIGHTS > 1
  if (fwidth(uv.x) > EDGE) discard;
#else
  total = 0.0;
#endif
  gl_FragColor = vec4(sum * total, gl_FrontFacing);
}
