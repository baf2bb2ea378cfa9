import { hoistLocals } from "@nanoshade/hoist-locals";
import { bool, make } from "@nanoshade/ir";
import { expect, test } from "vitest";
import { after, treeOf } from "../../../test/support/listing.ts";
import { flatLanguage } from "./language.ts";
import { flatten } from "./passes.ts";

const flattened = (body) => after([hoistLocals, flatten], `fn f(n: u32, p: ptr<function, u32>) -> u32 { ${body} }`);

test("ifs and loops become markers", () => {
  expect(
    flattened("while *p < n { if *p == 3 { *p += 2; } else { *p += 1; } } if n > 1 { return 1; } else { return 2; }"),
  ).toMatchInlineSnapshot(`
    "
    fn f(n: u32, p: ptr<function, u32>) -> u32 {
      loop
      break if !(*p < n)
      if *p == 3u
      block
        *p += 2u
      else
      block
        (*p)++
      end-if
      repeat
      if n > 1u
      return 1u
      else
      return 2u
      end-if
      unreachable
    }
    "
  `);
});

test("a switch and a continue each become a loop that runs once", () => {
  expect(
    flattened(
      "loop { switch *p { case 1, 2: { continue; } default: {} } *p *= 2; continuing { break if *p > n; } } return n;",
    ),
  ).toMatchInlineSnapshot(`
    "
    fn f(n: u32, p: ptr<function, u32>) -> u32 {
      var leave: bool;
      loop
      block
        leave = false
      loop
      block
        let t = *p
      loop
      if (t == 1u) | (t == 2u)
      block
        leave = true
      break
      end-if
      repeat if false
      break if leave
      block
        *p *= 2u
      repeat if false
      repeat if !(*p > n)
      return n
    }
    "
  `);
});

const RETURN = { kind: "return", value: undefined };

test.each([
  [[{ kind: "else" }, RETURN], "'else' has no 'if' to close"],
  [[{ kind: "loop" }, { kind: "end-if" }, RETURN], "'end-if' has no 'if' to close"],
  [[{ kind: "if", condition: make.constant(bool, 1) }, RETURN], "'if' is never closed"],
  [[{ kind: "break" }, RETURN], "a break stands where it is not allowed"],
  [[], "does not end in 'return' or 'unreachable'"],
])("the verifier finds markers that do not pair up: %j", (items, message) => {
  const tree = treeOf("fn f() {}");
  expect(() => flatLanguage.verify({ ...tree, functions: [{ ...tree.functions[0], items }] })).toThrow(message);
});
