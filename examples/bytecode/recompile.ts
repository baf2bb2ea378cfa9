import { graphToTree, lowerForSpirv, pipeline } from "nanoshade";
import {
  type Expression,
  type Flat,
  flatten,
  type GotoBuilder,
  GraphModuleBuilder,
  type Label,
  type Tree,
  TreeModuleBuilder,
  u32,
  vectorOf,
} from "nanoshade/ir";
import { checkUniformity, emitSpirv, emitWgsl, hoistLocals, linearize, lowerShortCircuit } from "nanoshade/passes";
import { ARITHMETIC, type Instruction, REGISTERS } from "./bytecode.ts";

const targetsOf = (it: Instruction): readonly number[] =>
  "targets" in it ? it.targets : "target" in it ? [it.target] : [];

/** Writes each instruction as it comes, with a label wherever a jump lands. */
function translate(b: GotoBuilder, program: readonly Instruction[], id: Expression, memory: Expression): void {
  const r = Array.from({ length: REGISTERS }, (_, i) => b.register(u32, `r${i}`));
  const labels = new Map(program.flatMap(targetsOf).map((target) => [target, b.label(`instruction ${target}`)]));
  const at = (target: number): Label => labels.get(target) as Label;
  const word = (address: number) => b.access(memory).index(b.op("%", b.load(r[address]), b.op("arrayLength", memory)));
  b.store(r[0], id);
  let hasEnded = false;
  for (const [position, it] of [...program, { op: "halt" } as const].entries()) {
    if (labels.has(position) || hasEnded) b.place(labels.get(position) ?? b.label());
    hasEnded = it.op === "jump" || it.op === "halt";
    if (it.op === "set") b.store(r[it.to], it.value);
    else if (it.op === "load") b.store(r[it.to], word(it.address).load());
    else if (it.op === "store") word(it.address).store(b.load(r[it.from]));
    else if (it.op === "jump") b.jump(at(it.target));
    else if (it.op === "jump-if-less") b.branch(b.op("<", b.load(r[it.a]), b.load(r[it.b])), at(it.target));
    else if (it.op === "halt") b.return();
    else if (it.op === "jump-table") {
      const next = b.label();
      b.branchIndirect(b.load(r[it.index]), it.targets.map(at).entries(), next);
      b.place(next);
    } else b.store(r[it.to], b.op(ARITHMETIC[it.op], b.load(r[it.a]), b.load(r[it.b])));
  }
}

/** A compute shader `main`, which runs the program once for each id below the override `runs`. */
export function recompile(program: readonly Instruction[]): Tree {
  const gotos = new GraphModuleBuilder();
  const memory = gotos.global("memory", gotos.array(u32), {
    space: "storage",
    access: "read_write",
    group: 0,
    binding: 0,
  });
  const run = gotos.function("run", { parameters: { id: u32 } }, (b, { id }) => translate(b, program, id, memory));

  // The entry point is structured to begin with, so it is added once the gotos are gone.
  const module = new TreeModuleBuilder(graphToTree.run(gotos.finish()).output);
  const runs = module.override("runs", u32, { id: 0, value: 1 });
  const parameters = { invocation: { type: vectorOf(u32, 3), builtin: "global_invocation_id" } } as const;
  module.entryPoint("main", { stage: "compute", workgroupSize: [64], parameters }, (b, { invocation }) => {
    const id = b.swizzle(invocation, "x");
    b.if(b.op("<", id, runs), () => b.evaluate(b.call(run, [id])));
  });
  return module.finish();
}

export const toWgsl = (tree: Tree): string => pipeline(checkUniformity, emitWgsl).run(tree).output;

export const toSpirv = (tree: Tree): Uint32Array => pipeline(lowerForSpirv, linearize, emitSpirv).run(tree).output;

export const toFlat = (tree: Tree): Flat => pipeline(lowerShortCircuit, hoistLocals, flatten).run(tree).output;
