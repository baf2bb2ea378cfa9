import { check, compile, pipeline } from "nanoshade";
import { hoistLocals } from "nanoshade/passes";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../../test/support/listing.ts";
import { nameResultTypes } from "./name-result-types.ts";

const shader = (body) => `@group(0) @binding(0) var<storage, read_write> a: array<atomic<u32>, 2>;
  @compute @workgroup_size(1) fn main() { ${body} }`;

const EXCHANGE = "atomicCompareExchangeWeak(&a[0], 0, 1)";
const REASSIGNED = shader(`var r = ${EXCHANGE}; if !r.exchanged { r = ${EXCHANGE}; } atomicStore(&a[1], r.old_value);`);
const OTHERS = [
  `var r = ${EXCHANGE}; while r.old_value < 3 { atomicAdd(&a[0], 1); r = ${EXCHANGE}; }`,
  `var all = array(${EXCHANGE}, ${EXCHANGE}); all[atomicLoad(&a[1]) & 1].old_value++; atomicStore(&a[1], all[1].old_value);`,
  `var m = modf(1.5); if atomicLoad(&a[0]) > 1 { m = modf(f32(atomicLoad(&a[1]) & 7) / 2); } atomicStore(&a[1], u32(m.whole));`,
].map(shader);

test("a variable that is declared ahead of its value gets a structure", () => {
  expect(after([hoistLocals, nameResultTypes], REASSIGNED)).toMatchInlineSnapshot(`
    "
    struct ExchangeResult {
      old_value: u32,
      exchanged: bool,
    }

    @group(0) @binding(0) var<storage, read_write> a: array<atomic<u32>, 2>;

    @compute @workgroup_size(1)
    fn main() {
      var r: ExchangeResult;
      let t = atomicCompareExchangeWeak(&a[0], 0u, 1u);
      r = ExchangeResult(t.old_value, t.exchanged);
      if !r.exchanged {
        let t_1 = atomicCompareExchangeWeak(&a[0], 0u, 1u);
        r = ExchangeResult(t_1.old_value, t_1.exchanged);
      }
      atomicStore(&a[1], r.old_value);
    }
    "
  `);
});

test("leaves alone what WGSL can infer", () => {
  expect(leavesAlone(nameResultTypes, REASSIGNED)).toBe(true);
});

test("such a shader is optimized", () => {
  for (const source of [REASSIGNED, ...OTHERS]) {
    const { output, diagnostics } = compile(source, { to: "wgsl", optimize: true });
    expect([...diagnostics, ...check(output)]).toEqual([]);
  }
});

test("the structure holds what the result did", () => {
  const report = checkPass(pipeline(hoistLocals, nameResultTypes), {
    examples: [REASSIGNED, ...OTHERS],
    runs: 0,
    effort: 0,
  });
  expect(report.agreed).toBeGreaterThan(0);
});
