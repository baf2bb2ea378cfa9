#version 460
@extensions
layout(@size{local_size_x = 8}) in;
@include put.glsl
@globals
void main() @attributes {
  uint n = @number{gl_GlobalInvocationID.x}, local = gl_LocalInvocationIndex;
  INPUTS
@main
}
