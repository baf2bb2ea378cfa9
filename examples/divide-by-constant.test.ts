import { run, wgslToWgsl } from "nanoshade";
import { rule, rulePass } from "nanoshade/rules";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import divideByConstant, { unsigned } from "./divide-by-constant.ts";

const rewritten = (source) =>
  wgslToWgsl.insertBefore("emit-wgsl", divideByConstant).run(source, { verify: true }).output;

test("multiplies in place of dividing by a constant, and adds its helpers once", () => {
  const output = rewritten("fn f(x: u32, y: i32) -> u32 { return x / 7 + x / 1 + x / x + u32(y / -3); }");
  expect(output).toContain(
    "divide(x, 613566757u, 2u) + x / 1u + x / x + u32(i32(divide(u32(abs(y)), 1431655766u, 1u))",
  );
  expect(output.match(/^fn \w+/gm)).toEqual(["fn multiply_high", "fn divide", "fn f"]);
});

// The error of the multiplier grows with the dividend, so it shows first on either side of the last multiple.
test.each([
  ["u32", Uint32Array, [0, 2 ** 32 - 1]],
  ["i32", Int32Array, [-(2 ** 31), 2 ** 31 - 1]],
])(
  "is right at every edge of %s, for each small divisor and each one near a power of two",
  (type, Words, [least, most]) => {
    const sizes = [...Array(64).keys(), 641, 1000, ...Array.from({ length: 32 }, (_, i) => 2 ** (i + 1))];
    const nearby = (values) =>
      [...new Set(values.flatMap((n) => [n - 1, n, n + 1]))].filter((n) => n >= least && n <= most);
    const cases = nearby(sizes.flatMap((n) => [n, -n]))
      .filter((d) => Math.abs(d) > 1)
      .map((d) => ({ d, xs: nearby([0, d, -d, least, most, least - (least % d), most - (most % d)]) }));
    const dividends = cases.flatMap(({ xs }) => xs);
    const loops = cases.map(({ d, xs }) => `for (var n = 0; n < ${xs.length}; n++) { x[i] /= ${d}; i++; }`);
    const output = rewritten(`@group(0) @binding(0) var<storage, read_write> x: array<${type}>;
    @compute @workgroup_size(1) fn main() { var i = 0; ${loops.join("\n")} }`);
    expect(output).not.toContain("/");
    const data = new Words(dividends);
    run(output, { bindings: [{ group: 0, binding: 0, data }] });
    expect(data).toEqual(new Words(cases.flatMap(({ d, xs }) => xs.map((x) => Math.trunc(x / d)))));
  },
);

test("keeps what a shader does", () => {
  checkPass(divideByConstant, { effort: 0.02 });
});

test.each([
  ["rounded down", -1n],
  ["one too large, which shows only for the largest dividends", 1n],
])("a multiplier that is %s is caught", (_, error) => {
  const { conditions } = unsigned;
  const $multiplier = (constants) => conditions.computed.$multiplier(constants) + error;
  const wrong = rule(...unsigned.name.split(" => "), {
    ...conditions,
    computed: { ...conditions.computed, $multiplier },
  });
  expect(() => checkPass(rulePass("wrong", [wrong]))).toThrow("changes what a program does");
});
