#version 300 es
#pragma optimize(off)
invariant gl_Position;
layout(std140) uniform Scene { mat4 view; layout(row_major) mat3x2 skew; bvec2 flips[2]; } scene;
uniform highp usampler2D table;
uniform float weights[3];
layout(location = 1) in vec3 position;
in mat2 spin;
flat out uvec2 ids;
out vec4 colors[2];
float[2] split(float x) { float whole; float part = modf(x, whole); return float[](whole, part); }
void main() {
  int n = gl_VertexID % weights.length(), k = 0x1F;
  ids = texelFetch(table, ivec2(n, k >> 2), 0).xy & 255u;
  switch (n) {
    case 0: k++;
    case 1: k *= 2; break;
    default: do { --k; } while (k > 3 && scene.flips[n & 1].y);
  }
  while (bool more = k < 9) { if (k++ == 4) continue; }
  colors[n & 1] = vec4(split(weights[n])[1], spin * (scene.skew * position), \
                       float(k));
  gl_Position = inverse(scene.view) * vec4(position, (n++, 1.0));
}
