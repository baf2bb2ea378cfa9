// The interpreter samples textures, too.

struct Frame {
  resolution: vec2f,
  time: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var wall: texture_2d<f32>;
@group(0) @binding(2) var tiling: sampler;

const PI = 3.14159265;

@fragment
fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let p = at.xy / frame.resolution * 2 - 1;
  let radius = length(p);
  let turn = atan2(p.y, p.x) / PI;
  let uv = vec2(0.3 / radius + frame.time, turn);
  let color = textureSample(wall, tiling, uv).rgb;
  return vec4(color * smoothstep(0, 0.7, radius), 1);
}
