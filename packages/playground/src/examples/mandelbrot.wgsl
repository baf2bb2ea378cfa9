// Edit this, click a pass to see what it does,
// or switch one off to see what needs it.

const LIMIT = 48u;

fn escape_time(c: vec2f) -> f32 {
  var z = vec2f();
  var n = 0u;
  while n < LIMIT && dot(z, z) < 256.0 {
    z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    n++;
  }
  if n == LIMIT {
    return 0;
  }
  return f32(n) + 4 - log2(log2(dot(z, z)));
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let time = escape_time(uv * 2.6 - vec2(2.05, 1.3));
  let wave = cos(3 + time * 0.2 + vec3(0, 0.6, 1));
  let color = select(vec3f(), wave / 2 + 0.5, time > 0);
  return vec4(color, 1);
}
