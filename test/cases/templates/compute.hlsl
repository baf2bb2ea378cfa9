@include put.hlsl
@globals
[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint local : SV_GroupIndex, uint3 group : SV_GroupID) {
  uint n = id.x;
  INPUTS
@main
}
