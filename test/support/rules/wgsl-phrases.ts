/** What the rules of WGSL share. `$fn` opens two braces, in which statements go. */
export const WGSL_PHRASES = {
  int: "i32¦u32",
  number: "i32¦u32¦f32",
  scalar: "i32¦u32¦f32¦bool",
  n: "2¦3¦4",
  data: "$number¦vec$n<$number>¦mat$nx<f32>¦array<$number, $n>¦array<vec$n<$number>, $n>",
  nx: "2x2¦2x3¦3x2¦3x4¦4x4",
  slot: "@group(«0¦1¦3») @binding(«0¦2¦1500»)",
  main: "@compute @workgroup_size(1) fn main()",
  // A rule holds at any depth, and in code that never runs.
  fn: "fn f() { $setting {¦@compute @workgroup_size(1) fn f() { $setting {¦@fragment fn f() { $setting {",
  setting: "¦if true¦if false¦if false {} else¦while false¦for (var trip = 0; trip < 2; trip++)¦return;",
};
