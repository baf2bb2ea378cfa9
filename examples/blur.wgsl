// A horizontal box blur that skips transparent samples.

override radius = 2;

@group(0) @binding(0) var<storage> source: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> blurred: array<vec4f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let width = i32(arrayLength(&source));
  if i32(id.x) >= width {
    return;
  }
  var sum = vec4f();
  var count = 0.0;
  for (var offset = -radius; offset <= radius; offset++) {
    let x = i32(id.x) + offset;
    if x >= 0 && x < width && source[x].a > 0.0 {
      sum += source[x];
      count += 1.0;
    }
  }
  blurred[id.x] = sum / max(count, 1.0);
}
