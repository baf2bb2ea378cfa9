import { check, compile } from "nanoshade";
import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../../test/support/listing.ts";
import { mixedShader } from "../../../../test/support/uniformity.ts";
import { nestAfterExits } from "./nest-after-exits.ts";
import { rejoinBeforeContinuing } from "./rejoin-before-continuing.ts";
import { waiveUniformity } from "./waive-uniformity.ts";

const bodyOf = (text) => text.slice(text.indexOf("fn main")).replace(/^.*\n/, "\n");

function optimized(source) {
  const { output, diagnostics } = compile(source, { to: "wgsl", optimize: true });
  expect(check(output)).toEqual([]);
  return { text: bodyOf(output), codes: diagnostics.map(({ code }) => code) };
}

test("only the variable whose phi WGSL would refuse stays in memory", () => {
  const { text, codes } = optimized(
    mixedShader(`
      var step = 2u;
      switch limits.x { case 0u: { n = limits.y; if i == 0 { break; } data[i] = step * 3; } default: {} }
      if n > 0 { storageBarrier(); }`),
  );
  expect(text).toMatch(/n = limits\.y;\s+if i != 0u {\s+data\[i\] = 6u;/);
  expect(codes).toEqual([]);
});

test("a continue becomes a break from a switch", () => {
  const loop = "loop { if i == 0 { continue; } data[i]++; continuing { n++; break if n > 3; } }";
  expect(
    bodyOf(after(rejoinBeforeContinuing, mixedShader(`${loop} if n > 4 { storageBarrier(); }`))),
  ).toMatchInlineSnapshot(`
    "
      var n = limits.w & 3u;
      loop {
        switch 0u {
          default: {
            if i == 0u {
              break;
            }
            data[i]++;
          }
        }
        continuing {
          n++;
          break if n > 3u;
        }
      }
      if n > 4u {
        storageBarrier();
      }
    }
    "
  `);
  expect(leavesAlone(rejoinBeforeContinuing, mixedShader(`${loop} storageBarrier();`))).toBe(true);
});

test("what follows a guard moves into its else", () => {
  const guard = "if n > 0 { if i == 0 { return; } data[i]++; return; }";
  expect(bodyOf(after(nestAfterExits, mixedShader(`${guard} storageBarrier();`)))).toMatchInlineSnapshot(`
    "
      var n = limits.w & 3u;
      if n > 0u {
        if i == 0u {
          return;
        }
        data[i]++;
        return;
      } else {
        storageBarrier();
      }
    }
    "
  `);
  expect(leavesAlone(nestAfterExits, mixedShader(`${guard} data[i] = 1;`))).toBe(true);
});

test("a barrier stays beside an arm that leaves in several ways", () => {
  const source = mixedShader(
    "if n > 0 { storageBarrier(); } else { switch i { case 0u: { return; } default: { return; } } }",
  );
  expect(optimized(source).codes).toEqual([]);
});

test("a rule is waived only if the module fails it, whatever its directive said", () => {
  const shader = (condition) => `diagnostic(error, derivative_uniformity); override flag: bool;
    @fragment fn main(@location(0) x: f32) { if ${condition} { _ = dpdx(x); } }`;
  expect(after(waiveUniformity, shader("x > 0")).match(/diagnostic.*/g)).toEqual([
    "diagnostic(off, derivative_uniformity);",
  ]);
  expect(leavesAlone(waiveUniformity, shader("flag"))).toBe(true);
});

test("a barrier that WGSL accepts only by trusting a call after && is left as it was written", () => {
  const reset = "fn reset(p: ptr<function, u32>) -> bool { *p = 0; return true; }";
  const shader = (start) =>
    mixedShader(`var x = ${start}; _ = n > 0 && reset(&x); if x == 0 { storageBarrier(); }`, reset);
  expect(optimized(shader("i")).codes).toEqual(["not-optimized"]);
  expect(optimized(shader("n")).codes).toEqual([]);
});
