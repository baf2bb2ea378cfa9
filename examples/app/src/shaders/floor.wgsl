#include "./scene.wgsl"

override tiles = 4.0;

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) position: vec2f,
}

@vertex fn cover(@builtin(vertex_index) index: u32) -> Varyings {
  let position = vec2f(vec2u(index & 1, index >> 1)) * 4 - 1;
  return Varyings(vec4f(position, 0, 1), position);
}

@fragment fn shade(input: Varyings) -> @location(0) vec4f {
  let tile = vec2i(floor(input.position * tiles));
  return vec4f(lit(vec3f(select(0.5, 0.8, ((tile.x + tile.y) & 1) == 0)), input.position), 1);
}
