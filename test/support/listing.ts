/** Helpers for tests that show a pass's work as WGSL before and after. Everything runs under verification. */
import { check, compile, pipeline, printProgram, type Specialization, type SpirvOptions } from "nanoshade";
import { printTree, type Tree } from "nanoshade/ir";
import { parse, typecheck } from "nanoshade/passes";
import { disassemble } from "nanoshade/spirv";
import { type AnyPass, pipelineOf } from "../../packages/pipeline/src/index.ts";

export const treeOf = (source: string): Tree => pipeline(parse, typecheck).run(source, { verify: true }).output;

/** The program after these passes, in whatever language they give. */
export function after(passes: AnyPass | AnyPass[], source: string, options: Specialization = {}): string {
  const steps = pipelineOf<Tree>([passes].flat());
  return `\n${printProgram(steps.to, steps.run(treeOf(source), { ...options, verify: true }).output)}`;
}

/** The program as it is printed with no pass applied. */
export const reprinted = (source: string): string => `\n${printTree(treeOf(source)).text}`;

/** Whether a pass gives back the very Tree that it was given. */
export function leavesAlone(pass: AnyPass, source: string): boolean {
  const tree = treeOf(source);
  return pipelineOf<Tree>([pass]).run(tree, { verify: true }).output === tree;
}

/** Each diagnostic as `line:column message`. */
export function messages(source: string, options?: Specialization): string[] {
  return check(source, options).map(({ line, column, message }) => `${line}:${column} ${message}`);
}

/** The instructions of the compiled shader, each as its words of assembly, with the result id first if it has one. */
export function instructionsOf(source: string, options: SpirvOptions & Specialization = {}): string[][] {
  return disassemble(compile(source, { to: "spirv", ...options }).output)
    .split("\n")
    .filter((line) => line.trim() !== "" && !line.startsWith(";"))
    .map((line) => line.trim().replace(" = ", " ").split(/\s+/));
}
