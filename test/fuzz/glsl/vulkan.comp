#version 450
#define FIELD(name) uint name ## Count
layout(local_size_x = 4, local_size_y = 2) in;
layout(constant_id = 3) const int STEPS = 4;
struct Cell { vec3 place; float grid[2][2]; };
layout(std430, set = 1, binding = 0) buffer Cells { FIELD(live); Cell cells[]; };
layout(push_constant) uniform Push { mat3 frame; float dt; } push;
layout(binding = 1, rgba8) uniform writeonly image2D picture;
shared uint tile[8];
void swap(inout float a, inout float b) { float t = a; a = b; b = t; }
void main() {
  uint i = gl_LocalInvocationIndex;
  tile[i] = bitfieldExtract(packUnorm4x8(vec4(push.dt)), 4, 8);
  barrier();
  Cell cell = { push.frame * cells[i].place, { { 1, 2 }, { 3u, 4.0 } } };
  for (int s = 0; s < STEPS; ++s) swap(cell.grid[s & 1][0], cell.place[s % 3]);
  if (i < cells.length()) cells[i] = cell;
  atomicAdd(liveCount, tile[7 - i]);
  imageStore(picture, ivec2(gl_GlobalInvocationID.xy), mix(vec4(0), cell.place.xyzz, bvec4(i)));
}
