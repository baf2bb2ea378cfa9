import { check, compile, pipeline } from "nanoshade";
import { tripCountOf } from "nanoshade/ir";
import { emitWgsl } from "nanoshade/passes";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { inWhole, unroll, unrolling, unrollLoops } from "./unroll.ts";

const shader = (attribute, limit) =>
  `fn sum(n: i32) -> i32 { var s = 0; ${attribute} for (var i = 0; i < ${limit}; i++) { s += i; } return s; }`;
const unrolled = (source) => compile(source, { from: unrolling, to: "wgsl" }).output;

test("replaces a counted loop by its trips", () => {
  expect(unrolled(shader("@unroll", 2))).toMatchInlineSnapshot(`
    "fn sum(n: i32) -> i32 {
      var s = 0;
      {
        var i = 0;
        {
          s += i;
          i++;
        }
        {
          s += i;
          i++;
        }
        if i < 2 {
        }
      }
      return s;
    }
    "
  `);
});

test("puts several trips in one", () => {
  expect(unrolled(shader("@unroll(2)", "n"))).toMatchInlineSnapshot(`
    "fn sum(n: i32) -> i32 {
      var s = 0;
      {
        var i = 0;
        loop {
          {
            if i < n {
            } else {
              break;
            }
            s += i;
            i++;
          }
          {
            if i < n {
            } else {
              break;
            }
            s += i;
            i++;
          }
        }
      }
      return s;
    }
    "
  `);
});

test("says what it cannot do", () => {
  const codes = (source) => check(source, { from: unrolling }).map(({ code, column }) => [code, column]);
  expect(codes(shader("@unroll", "n"))).toEqual([["not-unrolled", 44]]);
  expect(codes(shader("@unroll(99)", "n"))).toEqual([["attribute", 37]]);
  expect(() => pipeline(unrolling.toTree, emitWgsl)).toThrow("add 'unroll-loops' before it");
});

test("keeps what a shader does", () => {
  checkPass(unrollLoops, { effort: 0.02 });
});

test("the default check catches a trip too few", () => {
  const planted = unroll.lowering((loop, _, __, { fn }) => {
    const { exact = Infinity } = tripCountOf(fn, loop);
    return exact > 0 && exact <= 32 ? inWhole(loop, exact - 1) : loop;
  });
  expect(() => checkPass(planted)).toThrow(/changes what a program does.*@unroll/s);
});
