import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../test/support/listing.ts";
import { lowerShortCircuit } from "./index.ts";

const EFFECTS = "var<private> n: u32; fn f() -> bool { n++; return n > 2; }";
const lowered = (body) =>
  after(lowerShortCircuit, `${EFFECTS} fn main(a: bool, b: bool) { ${body} }`).replace(/^.*(?=fn main)/s, "\n");

test("runs the right side only when the left one does not decide", () => {
  expect(lowered("let x = a && (b || f());")).toMatchInlineSnapshot(`
    "
    fn main(a: bool, b: bool) {
      var both = a;
      if both {
        var either = b;
        if !either {
          either = f();
        }
        both = either;
      }
      let x = both;
    }
    "
  `);
});

test("evaluates earlier operands ahead of the new statements", () => {
  expect(lowered("n = n + u32(f()) + u32(a && f());")).toMatchInlineSnapshot(`
    "
    fn main(a: bool, b: bool) {
      let t = n + u32(f());
      var both = a;
      if both {
        both = f();
      }
      n = t + u32(both);
    }
    "
  `);
});

test("evaluates a loop's conditions on every trip", () => {
  expect(lowered("while a && f() { loop { continuing { break if b || f(); } } }")).toMatchInlineSnapshot(`
    "
    fn main(a: bool, b: bool) {
      loop {
        var both = a;
        if both {
          both = f();
        }
        if both {
        } else {
          break;
        }
        loop {
          continuing {
            var either = b;
            if !either {
              either = f();
            }
            break if either;
          }
        }
      }
    }
    "
  `);
});

test("evaluates an else-if condition only if it is reached", () => {
  expect(lowered("if a { n = 1; } else if b && f() { n = 2; }")).toMatchInlineSnapshot(`
    "
    fn main(a: bool, b: bool) {
      if a {
        n = 1u;
      } else {
        var both = b;
        if both {
          both = f();
        }
        if both {
          n = 2u;
        }
      }
    }
    "
  `);
});

test("leaves a program without && or || alone", () => {
  expect(leavesAlone(lowerShortCircuit, "fn f(a: bool) -> bool { return a & !a; }")).toBe(true);
});
