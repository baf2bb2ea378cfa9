#version 460
layout(binding = 0) uniform texture2DArray layers;
layout(binding = 1) uniform sampler smoothly;
layout(binding = 2) uniform sampler2DShadow shadow;
layout(binding = 3) uniform Material { vec4 tints[2]; int count; } material;
layout(location = 0) in Surface { vec3 normal; flat int layer; } surface;
layout(location = 2) noperspective in vec4 coord;
layout(location = 0) out vec4 color;
vec4 fetch(texture2DArray image, vec2 at) { return texture(sampler2DArray(image, smoothly), vec3(at, surface.layer)); }
float fetch(vec4 at) { return textureProj(shadow, at); }
void main() {
  color = fetch(layers, coord.st) * fetch(coord);
  for (int i = 0; i < material.count; i++) color.rgb += material.tints[i].a * reflect(coord.xyz, normalize(surface.normal));
  color.a = any(lessThan(color.rg, vec2(1e-3))) ? dFdxFine(coord.w) : 1;
  gl_FragDepth = gl_FragCoord.z / textureSize(shadow, 0).x;
}
