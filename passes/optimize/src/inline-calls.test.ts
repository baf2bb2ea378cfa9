import { eliminateLabels } from "nanoshade/passes";
import { expect, test } from "vitest";
import { after, leavesAlone } from "../../../test/support/listing.ts";
import { inlineCalls } from "./inline-calls.ts";

test("keeps the order of evaluation, and turns early returns into exits", () => {
  const source = `
    var<private> n: i32;
    fn bump(p: ptr<private, i32>, by: i32) -> i32 { if by == 0 { return 0; } *p += by; return 100 / by; }
    @fragment fn main() { n = n + bump(&n, 0); }`;
  expect(after([inlineCalls, eliminateLabels], source)).toMatchInlineSnapshot(`
    "
    var<private> n: i32;

    @fragment
    fn main() {
      let t = n;
      let v = 0;
      var v_1: i32;
      if v == 0 {
        v_1 = 0;
      } else {
        n += v;
        v_1 = 100 / v;
      }
      let v_2 = v_1;
      n = t + v_2;
    }
    "
  `);
});

test("keeps a function that loops out of a continuing block", () => {
  const source = `
    fn wait() -> bool { loop { return true; } }
    @fragment fn main() { loop { continuing { break if wait(); } } }`;
  expect(leavesAlone(inlineCalls, source)).toBe(true);
});

test("grows linearly when the call graph has exponentially many paths", () => {
  const sizeAt = (depth: number) => {
    const levels = Array.from({ length: depth }, (_, i) => `fn f${i + 1}(x: u32) -> u32 { return f${i}(f${i}(x)); }`);
    const source = `fn f0(x: u32) -> u32 { return x + 1; } ${levels.join(" ")} @fragment fn main() { _ = f${depth}(1); }`;
    return after(inlineCalls, source).split("\n").length;
  };
  expect(sizeAt(200)).toBeLessThan(2.5 * sizeAt(100));
});
