import {
  Behavior,
  behaviorOf,
  definePass,
  type EntryPoint,
  type Expression,
  f32,
  functionOf,
  type Global,
  Has,
  isPerSample,
  MemberNames,
  make,
  moduleWith,
  type Node,
  node,
  type Parameter,
  pointerTo,
  type Stage,
  type StageIo,
  type Statement,
  Sym,
  storedType,
  structOf,
  type Tree,
  type TreeFunction,
  type Type,
  u32,
  vectorOf,
  voidType,
  walkWhere,
  withArgs,
} from "@nanoshade/ir";
import { type IoVariable, isOutput, MOVES_VARIABLES, Mover } from "@nanoshade/transform";
import { madePrivate } from "./io-variables.ts";
import { stageAttributes } from "./stage-interface.ts";

const POSITION: IoVariable = {
  symbol: new Sym("global", "position", pointerTo(vectorOf(f32, 4), "output")),
  name: "position",
  io: { builtin: "position" },
};

function outputStruct(entryPoint: string, outputs: readonly IoVariable[], attributes: readonly StageIo[]): Type {
  const names = new MemberNames();
  const members = outputs.map(({ name, symbol }, i) => ({
    name: names.claim(name),
    type: storedType(symbol.type),
    io: attributes[i],
  }));
  return structOf(`${entryPoint.charAt(0).toUpperCase()}${entryPoint.slice(1)}Output`, members);
}

/** Also passes inputs on to the functions that read them, and has an entry point return its outputs. */
class IoMover extends Mover {
  result: Expression | undefined = undefined;
  private readonly inputsOf: ReadonlyMap<Sym, readonly IoVariable[]>;

  constructor(homes: ReadonlyMap<Sym, Sym>, inputsOf: IoMover["inputsOf"]) {
    super(homes, Has.StageIo | Has.Return | (inputsOf.size > 0 ? Has.Call : 0));
    this.inputsOf = inputsOf;
  }

  protected override finish(node: Node): Node {
    if (node.kind === "return" && this.result) return withArgs(node, [this.result]);
    const inputs = node.kind === "call" ? this.inputsOf.get(node.op) : undefined;
    return inputs
      ? withArgs(node, [
          ...node.args,
          ...inputs.map(({ symbol }) => make.use(this.homes.get(symbol) as Sym, node.span)),
        ])
      : node;
  }
}

class Raiser {
  /** The outputs that a function other than an entry point uses, as private variables. */
  readonly sharedOutputs = new Map<Sym, Global>();
  private readonly tree: Tree;
  private readonly variables = new Map<Sym, IoVariable>();
  /** The inputs that each function so far takes after its own parameters. */
  private readonly inputsOf = new Map<Sym, readonly IoVariable[]>();

  constructor(tree: Tree) {
    this.tree = tree;
    for (const global of tree.globals) if (global.io) this.variables.set(global.symbol, global as IoVariable);
  }

  /** Its callees must have been through here. */
  raiseHelper(fn: TreeFunction): TreeFunction {
    const features = Has.StageIo | (this.inputsOf.size > 0 ? Has.Call : 0);
    if (!(fn.body.has & features)) return fn;
    const inputs = new Set<IoVariable>();
    const homes = new Map<Sym, Sym>();
    walkWhere(fn.body, features, ({ kind, op }) => {
      const variable = this.variables.get(op as Sym);
      if (kind === "call") for (const input of this.inputsOf.get(op) ?? []) inputs.add(input);
      else if (variable && !isOutput(variable)) inputs.add(variable);
      else if (variable) {
        const shared = this.sharedOutputs.get(variable.symbol) ?? madePrivate(variable).global;
        this.sharedOutputs.set(variable.symbol, shared);
        homes.set(variable.symbol, shared.symbol);
      }
    });
    if (inputs.size + homes.size === 0) return fn;
    const parameters = [...fn.parameters];
    for (const input of inputs) {
      const symbol = parameterFor(input);
      homes.set(input.symbol, symbol);
      parameters.push({ symbol, io: undefined });
    }
    this.inputsOf.set(fn.symbol, [...inputs]);
    return functionOf({ ...fn, parameters }, new IoMover(homes, this.inputsOf).visit(fn.body));
  }

  /** Every other function must have been through `raiseHelper`. */
  raiseEntryPoint(
    fn: TreeFunction,
    { stage, workgroupSize, subgroupSize, interface: connected }: EntryPoint,
  ): TreeFunction {
    if (!connected) return fn;
    const {
      name,
      locals,
      symbol: { span },
    } = fn;
    const homes = new Map<Sym, Sym>();
    const inputs: IoVariable[] = [];
    const outputs: IoVariable[] = [];
    for (const symbol of connected) {
      const variable = this.variables.get(symbol) as IoVariable;
      (isOutput(variable) ? outputs : inputs).push(variable);
    }
    if (stage === "vertex" && !outputs.some(({ io }) => io.builtin === "position")) outputs.push(POSITION);
    const parameters = this.parametersFor(inputs, stage, homes);
    const attributes = stageAttributes(this.tree, outputs, stage);
    const isBare = outputs.length === 1 && outputs[0].io.builtin !== "clip_distances";

    const statements: Statement[] = [];
    const values = outputs.map(({ symbol, name, initializer }) => {
      const home =
        this.sharedOutputs.get(symbol)?.symbol ??
        symbol.with({ kind: "var", name, type: pointerTo(storedType(symbol.type), "function") });
      if (home.kind === "var")
        statements.push(make.statement("var", home, initializer ? [initializer] : make.NO_ARGS, span));
      homes.set(symbol, home);
      return make.load(make.use(home, span));
    });
    const mover = new IoMover(homes, this.inputsOf);
    if (outputs.length > 0)
      mover.result = isBare
        ? values[0]
        : node("construct", outputStruct(name, outputs, attributes), undefined, values, span);
    const { result } = mover;
    for (const statement of fn.body.args) statements.push(mover.visit(statement));
    if (result && (!(fn.body.has & Has.Return) || behaviorOf(fn.body) & Behavior.Next)) {
      statements.push(make.statement("return", undefined, [result], span));
    }
    return {
      symbol: fn.symbol.with({ type: result?.type ?? voidType }),
      name,
      parameters,
      resultIo: isBare ? attributes[0] : undefined,
      entryPoint: { stage, workgroupSize, subgroupSize, interface: undefined },
      locals,
      annotations: fn.annotations,
      body: withArgs(fn.body, statements),
    };
  }

  /** Two variables can be the same built-in input, which a signature can name only once. */
  private parametersFor(inputs: readonly IoVariable[], stage: Stage, homes: Map<Sym, Sym>): Parameter[] {
    const distinct: IoVariable[] = [];
    for (const input of inputs) {
      const { builtin } = input.io;
      const twin = builtin && distinct.find(({ io }) => io.builtin === builtin);
      homes.set(input.symbol, twin ? (homes.get(twin.symbol) as Sym) : parameterFor(input));
      if (!twin) distinct.push(input);
    }
    const attributes = stageAttributes(this.tree, distinct, stage);
    const parameters = distinct.map(({ symbol }, i) => ({ symbol: homes.get(symbol) as Sym, io: attributes[i] }));
    // In a signature a flat input cannot ask for a run per sample.
    if (stage === "fragment" && distinct.some(({ io }) => isPerSample(io)) && !attributes.some(isPerSample)) {
      parameters.push({ symbol: new Sym("parameter", "sample_index", u32), io: { builtin: "sample_index" } });
    }
    return parameters;
  }
}

const parameterFor = ({ symbol, name }: IoVariable): Sym =>
  symbol.with({ kind: "parameter", name, type: storedType(symbol.type) });

/**
 * In some targets an entry point takes its inputs as parameters, and returns its outputs. Inputs are passed on to the
 * functions that read them, since a uniformity analysis would not know that a private copy of `workgroup_id` is
 * uniform.
 *
 * Before: `@location(0) var<input> uv: vec2f; @location(0) var<output> color: vec4f; @fragment fn main() { color = f(uv); }`
 * After:  `@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { var color: vec4f; color = f(uv); return color; }`
 */
export const raiseEntryPointIo = definePass({
  name: "raise-entry-point-io",
  summary: "Turns input and output variables into the parameters and results of entry points",
  requires: [
    ...MOVES_VARIABLES.requires,
    "execution-mode",
    "io-block",
    "mistyped-builtin",
    "io-composite",
    "io-component",
    "point-size",
    "draw-base",
  ],
  removes: ["io-variable"],
  introduces: [...MOVES_VARIABLES.introduces, "entry-point-signature"],
  run(tree) {
    const isConnected = ({ entryPoint }: TreeFunction): boolean => entryPoint?.interface !== undefined;
    if (!tree.functions.some(isConnected) && !tree.globals.some(({ io }) => io)) return tree;
    const raiser = new Raiser(tree);
    const functions = tree.functions
      .map((fn) => (fn.entryPoint ? fn : raiser.raiseHelper(fn)))
      .map((fn) => (fn.entryPoint ? raiser.raiseEntryPoint(fn, fn.entryPoint) : fn));
    const globals = tree.globals.filter(({ io }) => !io);
    for (const shared of raiser.sharedOutputs.values()) globals.push(shared);
    return moduleWith(tree, { globals, functions });
  },
});
