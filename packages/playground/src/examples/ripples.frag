#version 300 es
// A fragment shader as WebGL 2 takes it. Its loose uniforms become one buffer.
precision highp float;

#define RINGS 5

uniform vec2 resolution;
uniform float time;
out vec4 color;

float ripple(vec2 point, vec2 center) {
  return sin(40.0 * distance(point, center) - time);
}

void main() {
  vec2 point = gl_FragCoord.xy / resolution;
  float height = 0.0;
  for (int i = 0; i < RINGS; i++) {
    float angle = radians(360.0) * float(i) / float(RINGS);
    height += ripple(point, 0.5 + 0.3 * vec2(cos(angle), sin(angle)));
  }
  color = vec4(mix(vec3(0.0, 0.2, 0.4), vec3(0.8, 1.0, 1.0), 0.5 + height / float(2 * RINGS)), 1.0);
}
