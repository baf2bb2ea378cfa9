#version 460
@vertex-globals
void main() {
  int corner = gl_VertexIndex % 3;
  vec2 at = vec2(corner % 2, corner / 2) * 4.0 - 1.0;
  gl_Position = vec4(at, 0.25, 1);
@vertex
}
