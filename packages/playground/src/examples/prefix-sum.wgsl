// Each workgroup replaces its 64 values
// by their running totals.

const SIZE = 64u;

@group(0) @binding(0)
var<storage, read_write> values: array<u32>;

var<workgroup> totals: array<u32, SIZE>;

@compute @workgroup_size(SIZE)
fn main(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let inside = id.x < arrayLength(&values);
  if inside {
    totals[lane] = values[id.x];
  }
  for (var reach = 1u; reach < SIZE; reach *= 2) {
    workgroupBarrier();
    var sum = totals[lane];
    if lane >= reach {
      sum += totals[lane - reach];
    }
    workgroupBarrier();
    totals[lane] = sum;
  }
  if inside {
    values[id.x] = totals[lane];
  }
}
