import { check, compile, loadFunction, reflect, run } from "nanoshade";
import { disassemble } from "nanoshade/spirv";
import { wesl } from "nanoshade/wesl";
import { expect, test } from "vitest";

const TEXTS = {
  "package::data": "struct Data { values: array<u32, 2> }\n@group(0) @binding(0) var<storage, read_write> data: Data;",
  "set.wgsl": "fn put(i: u32) {\n  data.values[i] = VALUE;\n}",
};
const source = [
  {
    file: "main.wesl",
    text: 'import package::data::data;\n#include "set.wgsl"\noverride unset: u32;\n@compute @workgroup_size(1) fn main() { put(1); put(2); }',
  },
];
const read = (path) => TEXTS[path];
const options = { from: wesl, include: read, modules: read, defines: { VALUE: 7 } };

test("reflect gives the names that the author wrote", () => {
  const { resources, structs, overrides } = reflect(source, options);
  expect([resources, Object.values(structs), overrides].map((list) => list.map(({ name }) => name))).toEqual([
    ["data"],
    ["Data"],
    ["unset"],
  ]);
});

test("run reports the original file and line", () => {
  const data = new Uint32Array(2);
  const { reports } = run(source, { ...options, bindings: [{ group: 0, binding: 0, data }] });
  expect([...data]).toEqual([0, 7]);
  expect(reports).toMatchObject([{ file: "set.wgsl", line: 2 }]);
});

test("loadFunction calls a function that uses other files", () => {
  const variables = { data: { values: [0, 0] } };
  loadFunction(source, "put", { ...options, variables, constants: { unset: 1 } })(1);
  expect(variables.data.values).toEqual([0, 7]);
});

test("OpLine names the original file", () => {
  const listing = disassemble(compile(source, { ...options, to: "spirv", debug: true, entryPoint: "main" }).output);
  const [, id] = /(%\w+) = OpString "set.wgsl"/.exec(listing);
  expect(listing).toContain(`OpLine ${id} 2 `);
});

test("check reports what creating a pipeline would, as it does for WGSL", () => {
  const text = "override n: u32; @compute @workgroup_size(n) fn main() {}";
  expect(check(text, { entryPoint: "main" })).toHaveLength(1);
  expect(check(text, { from: wesl, entryPoint: "main" })).toEqual(check(text, { entryPoint: "main" }));
});

test("misspelt and malformed options are refused", () => {
  expect(() => check("", { from: wesl, module: read })).toThrow("did you mean 'modules'");
  expect(() => check("", { from: wesl, modulePath: "a/b" })).toThrow("'modulePath' must be a path");
});
