/** The rules that hold when a pipeline is created. */
import { rules } from "./notation.ts";
import { WGSL_PHRASES } from "./wgsl-phrases.ts";

export const PIPELINE_RULES = rules(
  WGSL_PHRASES,
  `
  entry-point {"entryPoint": "⟦main¦other‖helper¦mian⟧"} :: fn helper() {} $main { helper(); } @fragment fn other() {}

  override {"entryPoint": "main", "constants": {⟦"a": 1, "7": 1¦"a": 1, "7": 1, "c": 1, "unused": 1‖"a": 1¦"7": 1¦"a": 1, "b": 1¦"a": 1, "7": 1, "d": 1⟧}} :: override a: $scalar; @id(7) override b: $scalar; override c = 1; override unused: u32; fn g() { _ = b; } $main { _ = a; g(); _ = c; }

  override {"entryPoint": "main", "constants": {"u": ⟦0¦4294967295‖-1¦4294967296⟧, "i": ⟦-2147483648¦2147483647‖2147483648¦-2147483649⟧, "f": ⟦3e38‖4e38⟧, "h": ⟦65504‖70000⟧}} :: enable f16; override u: u32; override i: i32; override f: f32; override h: f16; $main { _ = u; _ = i; _ = f; _ = h; }

  override {"entryPoint": "main", "constants": {"n": ⟦1¦65535‖0¦-1¦65536⟧, "bytes": ⟦4¦64‖0¦6⟧, "x": ⟦1¦65535‖0¦-1⟧, "y": ⟦65537‖0⟧}} :: override n: i32; override bytes: u32; override x: i32; override y: i32; var<workgroup> a: array<u32, «n¦n + 0»>; var<workgroup> b: buffer<bytes>; @compute @workgroup_size(x, y) fn main() { _ = a[0] + bufferLength(&b); }

  override {"entryPoint": "main", "constants": {"x": ⟦65535‖65536⟧}} :: override x: u32; @compute @workgroup_size(x, «65537¦1, 65537») fn main() {}

  override {"entryPoint": "main", "constants": {"lanes": ⟦4¦128‖2¦256¦12¦0⟧, "x": ⟦256¦512‖6⟧}} :: enable subgroup_size_control; override lanes: u32; override x: u32; @compute @workgroup_size(x, 2) @subgroup_size(lanes) fn main() {}

  invalid-constant {"entryPoint": "main", "constants": {"n": 0}} :: override n: u32; override quotient = 1 / n; fn unused() { _ = 1 / n; } $main { var x = 1u; var a = array(1, 2); $setting { _ = ⟦x / (n + 1)¦a[n + 1]¦x << (n + 31)¦n != 0 && 1 / n > 0¦n == 0 || x / n > 0‖x / n¦1 % n¦quotient¦a[n + 2]¦x << (n + 32)¦n == 0 && 1 / n > 0¦x > 0 && 1 / n > 0¦clamp(x, 1, n)⟧; } }

  invalid-constant {"entryPoint": "main", "constants": {"n": 0⟦, "quotient": 1‖⟧}} :: override n: u32; override quotient = 1 / n; override none: u32; override given = none; $main { _ = quotient; }

  invalid-constant {"entryPoint": "main", "constants": {"n": 2}} :: override n: u32; var<workgroup> a: array<u32, n>; $main { $setting { _ = ⟦a[1]¦a[n - 1]¦n > 2 && a[2] > 0‖a[2]¦a[n]¦n > 1 && a[2] > 0⟧; } }

  override {"entryPoint": "main", "constants": {⟦"none": 1‖¦"given": 1⟧}} :: override none: u32; override given = none + 1; var<private> p = given; $main { _ = p; }
  `,
);
