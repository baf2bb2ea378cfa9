// Compute entry points that touch shared memory, atomics, subgroups, pointers and overrides.
enable subgroups;

struct Totals { peak: atomic<i32>, rows: array<mat2x3f, 40>, bins: array<atomic<u32>> }

override lanes: u32;
override bins = min(lanes * 2, 256);

@group(0) @binding(0) var<storage> samples: array<vec2u>;
@group(0) @binding(1) var<storage, read_write> totals: Totals;
@group(0) @binding(2) var image: texture_storage_2d_array<r32uint, read_write>;

var<workgroup> local_bins: array<atomic<u32>, bins>;
var<workgroup> limit: u32;

fn count(bin: ptr<workgroup, atomic<u32>>, source: ptr<storage, array<vec2u>>, at: u32) {
  let sample = &source[at % arrayLength(source)];
  atomicAdd(bin, extractBits(sample.x, sample.y, 4) >> sample.y);
}

@compute @workgroup_size(lanes)
fn gather(@builtin(global_invocation_index) id: u32, @builtin(subgroup_invocation_id) lane: u32) {
  limit = dot4U8Packed(samples[0].x, 0x01010101);
  for (var i = workgroupUniformLoad(&limit); i > 0; i--) {
    count(&local_bins[i], &samples, id);
    workgroupBarrier();
  }
  let sum = subgroupExclusiveAdd(atomicLoad(&local_bins[lane])) + subgroupBroadcast(id, 3) + quadSwapX(id);
  while !atomicCompareExchangeWeak(&totals.bins[id], 0, sum).exchanged {}
  storageBarrier();
}

@compute @workgroup_size(lanes, 2)
fn finish(@builtin(global_invocation_id) id: vec3u) {
  var rows = totals.rows;
  rows[id.x] += rows[id.y] * modf(f32(id.z)).fract;
  totals.rows = rows;
  switch atomicMax(&totals.peak, i32(rows[0][0].x)) {
    case -1, 0: {}
    default: { textureStore(image, id.xy, id.z, textureLoad(image, id.yx, 0) + countTrailingZeros(id.x)); }
  }
}
