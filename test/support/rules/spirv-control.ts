/** The ways in which compilers spell conditions and uniform loads, which reading SPIR-V puts back together. */
import { rules } from "./notation.ts";

const main = (size: number, body: string): string => `
  @group(0) @binding(0) var<storage, read_write> out: array<u32, 512>; var<private> calls: u32; var<workgroup> cell: u32; var<workgroup> cells: array<vec2u, 4>; var<workgroup> total: atomic<u32>;
  fn noisy(b: bool) -> bool { calls = calls * 3 + u32(b) + 1; return b; }
  @compute @workgroup_size(${size}) fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    var seen = 0u; ${body} out[((group.z * 4 + group.y) * 4 + group.x) * 8 + lane] = seen + 256 * calls; }`;

export const CONTROL_RULES = rules(
  {
    a: "(lane & 1) > 0¦noisy((lane & 1) > 0)",
    b: "(lane & 2) > 0¦noisy((lane & 2) > 0)",
    c: "(lane & 4) > 0¦noisy((lane & 4) > 0)",
    known: "true¦false",
  },
  `
  inexpressible :: ${main(8, "⟦var t = $a; if t { t = $b; }¦var t = $a; if !t { t = $b; }¦var t = $a; if t { t = !t; }¦var t = $a; if t && $b { t = $c; }¦var t = $known; if $a { t = $b; }¦var t = $a; if $b { t = $known; }¦var t = $a; if $b { t = $c; }¦var t: bool; if $a { t = true; } else { t = false; }¦var t = true; if $a { t = false; }¦var t: bool; if $a { t = $known; } else { t = $b; }¦var t: bool; if $a { t = $b; } else { t = $known; }¦var t = $a; if t { t = $b; if t { t = $c; } }¦var t = $a; if !t { t = $b; } if t { t = $c; }¦let t = $a && ($b || !($c));¦let t = $a || ($b || $c);¦var t = false; if $a { if $b { t = true; calls++; } }¦var t = false; for (var i = 0u; i < 3; i++) { if $a { continue; } for (var k = 0u; k < 2; k++) { if k == (lane >> 2) { t = !t; break; } calls++; } if $b { continue; } calls += 5; }¦var t = false; loop { if $a { break; } if $b { break; } t = $c; break; }⟧ seen = u32(t);")}

  inexpressible :: ${main(4, "if lane == 0 { cell = group.x + 1; } cells[lane] = vec2(lane, 2); atomicAdd(&total, lane); barrier(); ⟦let n = cell;¦let n = cells[1].y;¦let n = atomicLoad(&total);¦let n = cells[lane].x;¦let n = cell + lane;¦let n = lane + 1;¦let n = 1u; seen = cell;¦let n = 1u; calls = cell;¦let n = 1u; atomicAdd(&total, 1);¦let n = out[511];⟧ barrier(); seen += n; if lane == 1 { cell = 9; }")}
  `,
);
