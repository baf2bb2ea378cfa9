#include "./scene.wgsl"

struct Disc {
  @location(0) center: vec2f,
  @location(1) radius: f32,
  @location(2) albedo: vec3f,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) position: vec2f,
  @location(1) albedo: vec3f,
}

const SIDES = 32u;

@vertex fn place(disc: Disc, @builtin(vertex_index) index: u32) -> Varyings {
  // Each triangle has the centre and two points of the rim.
  let angle = radians(360.0) * f32(index / 3 + index % 3) / f32(SIDES);
  let position = disc.center + select(disc.radius, 0, index % 3 == 0) * vec2f(cos(angle), sin(angle));
  return Varyings(vec4f(position, 0, 1), position, disc.albedo);
}

@fragment fn shade(input: Varyings) -> @location(0) vec4f {
  return vec4f(lit(input.albedo, input.position), 1);
}
