#version 460
@extensions
@include put.glsl
layout(location = 0) out vec4 color;
@globals
void main() {
  uint n = @number{uint(gl_FragCoord.y) * 4u + uint(gl_FragCoord.x)};
  INPUTS
  color = vec4(a, b, c, 1);
@main
}
