@include put.hlsl
@globals
@attributes
float4 main(float4 position : SV_Position @parameters) : SV_Target {
  uint n = uint(position.y) * 4 + uint(position.x);
  INPUTS
  float4 color = float4(a, b, c, 1);
@main
  return color;
}
