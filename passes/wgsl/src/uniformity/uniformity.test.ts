import { check, formatDiagnostics } from "nanoshade";
import { expect, test } from "vitest";
import { messages } from "../../../../test/support/listing.ts";

const compute = (body, declarations = "") => `enable subgroups; var<workgroup> shared_value: u32; ${declarations}
  @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u, @builtin(subgroup_id) wave: u32) { ${body} }`;
const BARRIER = "workgroupBarrier();";

test.each([
  [`if group.x == 0 { ${BARRIER} }`],
  [`if lane == 0 { shared_value = 1; } ${BARRIER}`],
  [`var x = lane; x = 0; if x == 0 { ${BARRIER} }`],
  [`var v = vec2(lane); v.yx = vec2u(); if v.x == 0 { ${BARRIER} }`],
  [`for (var i = 0u; i < lane; i++) {} ${BARRIER}`],
  [`if workgroupUniformLoad(&shared_value) == 0 { ${BARRIER} }`],
  ["if wave == 0 { _ = subgroupAdd(1); }"],
  [`var x = lane; reset(&x); if x == 0 { ${BARRIER} }`, "fn reset(p: ptr<function, u32>) { *p = 0; }"],
  [`if first(1, lane) == 0 { ${BARRIER} }`, "fn first(a: u32, b: u32) -> u32 { return a; }"],
])("accepts %s", (body, declarations) => {
  expect(messages(compute(body, declarations))).toEqual([]);
});

test.each([
  [`if lane == 0 { return; } ${BARRIER}`],
  [`if shared_value == 0 { ${BARRIER} }`],
  [`if wave == 0 { ${BARRIER} }`],
  [`var v = vec2(lane); v.x = 0; if v.x == 0 { ${BARRIER} }`],
  [`var x = 0u; loop { if x > 0 { break; } ${BARRIER} x = lane; }`],
  [`loop { ${BARRIER} continuing { break if lane == 0; } }`],
  [`var x = 0; switch lane { case 0: { x = 1; } default: {} } if x == 0 { ${BARRIER} }`],
  ["_ = lane == 0 && sync();", `fn sync() -> bool { ${BARRIER} return true; }`],
  ["var x = lane; sync_if(&x);", `fn sync_if(p: ptr<function, u32>) { if *p == 0 { ${BARRIER} } }`],
  ["_ = subgroupShuffleUp(1, lane);"],
])("rejects %s", (body, declarations) => {
  expect(messages(compute(body, declarations))).toEqual([expect.stringMatching(/uniform/)]);
});

test("the nearest filter sets the severity", () => {
  const severities = (outer, inner) =>
    check(`${outer} @fragment fn main(@location(0) x: f32) { if x > 0 ${inner} { _ = dpdx(x); } }`).map(
      ({ severity }) => severity,
    );
  expect(severities("", "")).toEqual(["error"]);
  expect(severities("diagnostic(off, derivative_uniformity);", "")).toEqual([]);
  expect(severities("diagnostic(off, derivative_uniformity);", "@diagnostic(warning, derivative_uniformity)")).toEqual([
    "warning",
  ]);
});

test("shows the chain from the call to the value that varies", () => {
  const source = `fn sync() { workgroupBarrier(); }
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32) {
  let half = lane / 2;
  if half == 0 { sync(); }
}`;
  expect(`\n${formatDiagnostics(check(source), { source })}`).toMatchInlineSnapshot(`
    "
    5:18: error: 'sync' must be called in uniform control flow
     5 |   if half == 0 { sync(); }
       |                  ^^^^^^
    1:13: note: 'sync' needs that for this call to 'workgroupBarrier'
     1 | fn sync() { workgroupBarrier(); }
       |             ^^^^^^^^^^^^^^^^^^
    5:6: note: control flow depends on this
     5 |   if half == 0 { sync(); }
       |      ^^^^^^^^^
    3:42: note: the input 'lane' may differ between invocations
     3 | fn main(@builtin(local_invocation_index) lane: u32) {
       |                                          ^^^^"
  `);
});
