/** A user's program. It is type-checked, run in Node, and bundled and run with no Node at all. */
import { check, checkPass, compile, type Diagnostic, pipeline, reflect, run } from "nanoshade";
import { emitWgsl, parse, typecheck } from "nanoshade/passes";
import { assemble, disassemble } from "nanoshade/spirv";
import { generateWgsl } from "nanoshade/testing";
import multiplyToShift from "./my-pass.js";

const source = `@group(0) @binding(0) var<storage, read_write> n: u32;
@compute @workgroup_size(1) fn main() { n = n * 8; }`;

const words: Uint32Array = compile(source, { to: "spirv" }).output;
const text: string = compile(assemble(disassemble(words)), { to: "wgsl" }).output;
const problems: Diagnostic[] = check(text);
const data = Uint32Array.of(5);
run(text, { workgroups: [1, 1, 1], bindings: [{ group: 0, binding: 0, data }] });

export const results = JSON.stringify({
  problems: problems.length + check(generateWgsl(1)).filter(({ severity }) => severity === "error").length,
  computed: data[0],
  stage: reflect(words).entryPoints[0].stage,
  shifts: pipeline(parse, typecheck, multiplyToShift, emitWgsl).run(source).output.includes("<<"),
  checked: checkPass(multiplyToShift, { runs: 20, examples: [source] }).agreed > 0,
});
