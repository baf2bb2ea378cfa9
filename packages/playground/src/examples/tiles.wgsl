// The pipeline has an extra pass, divide-to-shift,
// which is wrong on purpose. Property-test the
// pipeline to see why, or look at the Picture.

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let p = vec2i(floor(uv * 128 - 64));
  let column = p.x / 16;
  let row = p.y / 16;
  let ring = max(abs(column), abs(row));
  let glow = f32((column + row) & 1) / 4;
  let color = mix(
    vec3(1, 0.8, 0.3),
    vec3(0.1, 0.3, 0.8),
    f32(ring) / 4,
  );
  return vec4(color + glow, 1);
}
