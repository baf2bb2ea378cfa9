import { expect, test } from "vitest";
import { after, leavesAlone, messages } from "../../../test/support/listing.ts";
import { selectEntryPoint } from "./select-entry-point.ts";

const source = `override n = 1u; override other = 2; var<private> a: u32; var<workgroup> b: array<u32, n>;
  fn helper() { _ = &b; } @fragment fn f() { a = u32(other); } @compute @workgroup_size(1) fn main() { helper(); }`;

test("keeps what the entry point uses, through calls and types", () => {
  expect(after(selectEntryPoint, source, { entryPoint: "main" })).toMatchInlineSnapshot(`
    "
    override n: u32 = 1u;

    var<workgroup> b: array<u32, n>;

    fn helper() {
      _ = &b;
    }

    @compute @workgroup_size(1)
    fn main() {
      helper();
    }
    "
  `);
});

test("lists the entry points when the name is wrong", () => {
  expect(messages(source, { entryPoint: "helper" })).toEqual([
    "0:0 there is no entry point 'helper': the module has 'f', 'main'",
  ]);
});

test("does nothing unless asked", () => {
  expect(leavesAlone(selectEntryPoint, source)).toBe(true);
});

test("keeps an unused override that is given a value, without what its default needs", () => {
  const dependent = "override a: i32; override b = a * 2; @compute @workgroup_size(1) fn main() {}";
  const output = after(selectEntryPoint, dependent, { entryPoint: "main", constants: { b: 3 } });
  expect(output.match(/override .*/g)).toEqual(["override b: i32 = 0;"]);
});
