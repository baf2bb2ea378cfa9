import {
  Behavior,
  Builder,
  behaviorOf,
  definePass,
  type EntryPoint,
  type Expression,
  f32,
  type Global,
  Has,
  legalName,
  make,
  type Parameter,
  pointerTo,
  rewriteBlock,
  type StageIo,
  type Statement,
  Sym,
  storedType,
  structOf,
  type Tree,
  type TreeFunction,
  type Type,
  vectorOf,
  voidType,
  walkWhere,
  withArgs,
} from "@nanoshade/ir";
import { type IoVariable, interfaceFinder, isOutput, madePrivate } from "./entry-points.ts";
import { keyOf, stageAttributes } from "./stage-interface.ts";
import { MOVES_VARIABLES, redirecting } from "./storage.ts";

const POSITION: IoVariable = {
  symbol: new Sym("global", "position", pointerTo(vectorOf(f32, 4), "output")),
  name: "position",
  io: { builtin: "position" },
};

function outputStruct(entryPoint: string, outputs: readonly IoVariable[], attributes: readonly StageIo[]): Type {
  const taken = new Set<string>();
  const members = outputs.map(({ name: wanted, symbol }, i) => {
    let name = legalName(wanted);
    while (taken.has(name)) name += `_${i}`;
    taken.add(name);
    return { name, type: storedType(symbol.type), io: attributes[i] };
  });
  return structOf(
    `${entryPoint.replace(/(?:^|_+)(.)/g, (_, initial: string) => initial.toUpperCase())}Output`,
    members,
  );
}

class Raiser {
  /** The outputs that a function other than an entry point uses, as private variables. */
  readonly sharedOutputs = new Map<Sym, Global>();
  private readonly tree: Tree;
  private readonly variables: ReadonlyMap<Sym, IoVariable>;
  private readonly interfaceOf: (fn: TreeFunction) => IoVariable[];
  /** The inputs that each function so far takes after its own parameters. */
  private readonly inputsOf = new Map<Sym, readonly IoVariable[]>();

  constructor(tree: Tree) {
    this.tree = tree;
    this.variables = new Map(
      tree.globals.filter(({ io }) => io).map((global) => [global.symbol, global as IoVariable]),
    );
    this.interfaceOf = interfaceFinder(tree);
  }

  /** Its callees must have been through here. */
  raiseHelper(fn: TreeFunction): TreeFunction {
    const inputs = new Set<IoVariable>();
    let usesOutput = false;
    walkWhere(fn.body, Has.Reference, ({ kind, op }) => {
      const variable = this.variables.get(op as Sym);
      if (kind === "call") for (const input of this.inputsOf.get(op) ?? []) inputs.add(input);
      else if (variable && !isOutput(variable)) inputs.add(variable);
      else if (variable) {
        usesOutput = true;
        if (!this.sharedOutputs.has(variable.symbol))
          this.sharedOutputs.set(variable.symbol, madePrivate(variable).global);
      }
    });
    if (inputs.size === 0 && !usesOutput) return fn;
    this.inputsOf.set(fn.symbol, [...inputs]);
    const homes = new Map([...inputs].map((input) => [input.symbol, parameterFor(input)]));
    const parameters = [...fn.parameters, ...[...homes.values()].map((symbol) => ({ symbol }))];
    return { ...fn, parameters, body: this.redirected(fn, homes, undefined) };
  }

  /** Every other function must have been through `raiseHelper`. */
  raiseEntryPoint(fn: TreeFunction, { interface: connected, ...entryPoint }: EntryPoint): TreeFunction {
    if (!connected) return fn;
    const homes = new Map<Sym, Sym>();
    const variables = this.interfaceOf(fn);
    const parameters = this.parametersFor(
      variables.filter((each) => !isOutput(each)),
      entryPoint,
      homes,
    );
    const outputs = variables.filter(isOutput);
    if (entryPoint.stage === "vertex" && !outputs.some(({ io }) => io.builtin === "position")) outputs.push(POSITION);
    const attributes = stageAttributes(this.tree, outputs, entryPoint.stage, (variable) => this.firstUse(variable));
    const isBare = outputs.length === 1 && outputs[0].io.builtin !== "clip_distances";
    const type =
      outputs.length === 0
        ? voidType
        : isBare
          ? storedType(outputs[0].symbol.type)
          : outputStruct(fn.name, outputs, attributes);

    const b = new Builder();
    b.span = fn.symbol.span;
    const declarations: Statement[] = [];
    const values = outputs.map(({ symbol, name, initializer }) => {
      const home =
        this.sharedOutputs.get(symbol)?.symbol ?? new Sym("var", name, pointerTo(storedType(symbol.type), "function"));
      if (home.kind === "var")
        declarations.push(make.statement("var", home, initializer ? [initializer] : make.NO_ARGS, b.span));
      homes.set(symbol, home);
      return b.load(b.use(home));
    });
    const result = isBare || type === voidType ? values[0] : b.construct(type, values);
    const body = this.redirected(fn, homes, result);
    const ending =
      result && behaviorOf(body) & Behavior.Next ? [make.statement("return", undefined, [result], b.span)] : [];
    return {
      ...fn,
      symbol: new Sym("function", fn.symbol.name, type, fn.symbol.span),
      parameters,
      resultIo: isBare ? attributes[0] : undefined,
      entryPoint,
      body: make.block([...declarations, ...body.args, ...ending], body.op),
    };
  }

  /** Two variables can be the same built-in input, which WGSL can name only once. */
  private parametersFor(inputs: readonly IoVariable[], { stage }: EntryPoint, homes: Map<Sym, Sym>): Parameter[] {
    const byKey = new Map<string, Sym>();
    const distinct = inputs.filter((input) => {
      const twin = byKey.get(keyOf(input.io));
      const isRepeat = twin?.type === storedType(input.symbol.type);
      const symbol = isRepeat ? twin : parameterFor(input);
      byKey.set(keyOf(input.io), symbol);
      homes.set(input.symbol, symbol);
      return !isRepeat;
    });
    const attributes = stageAttributes(this.tree, distinct, stage, (variable) => this.firstUse(variable));
    return distinct.map(({ symbol }, i) => ({ symbol: homes.get(symbol) as Sym, io: attributes[i] }));
  }

  private redirected(
    { body }: TreeFunction,
    homes: ReadonlyMap<Sym, Sym>,
    result: Expression | undefined,
  ): TreeFunction["body"] {
    const rules = redirecting(this.tree, (variable, b) => {
      const home = homes.get(variable) ?? this.sharedOutputs.get(variable)?.symbol;
      return home && { pointer: b.use(home) };
    });
    return rewriteBlock(body, {
      ...rules,
      within: Has.Reference | Has.Return,
      call: (call, b) => {
        const inputs = this.inputsOf.get(call.op)?.map(({ symbol }) => b.use(homes.get(symbol) as Sym));
        return inputs && withArgs(call, [...call.args, ...inputs]);
      },
      return: ({ span }) => result && make.statement("return", undefined, [result], span),
    });
  }

  private firstUse({ symbol }: IoVariable): number {
    let span: number | undefined;
    for (const { body } of this.tree.functions) {
      walkWhere(body, Has.Reference, (node) => {
        if (node.op === symbol) span ??= node.span;
      });
    }
    return span || symbol.span;
  }
}

const parameterFor = ({ symbol, name }: IoVariable): Sym => new Sym("parameter", name, storedType(symbol.type));

/**
 * A WGSL entry point takes its inputs as parameters, and returns its outputs. Inputs are passed on to the functions that
 * read them, since WGSL would not know that a private copy of `workgroup_id` is uniform.
 *
 * Before: `@location(0) var<input> uv: vec2f; @location(0) var<output> color: vec4f; @fragment fn main() { color = f(uv); }`
 * After:  `@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { var color: vec4f; color = f(uv); return color; }`
 */
export const raiseEntryPointIo = definePass({
  name: "raise-entry-point-io",
  summary: "Turns input and output variables into the parameters and results of entry points",
  requires: [
    ...MOVES_VARIABLES.requires,
    "io-block",
    "mistyped-builtin",
    "io-composite",
    "io-component",
    "point-size",
    "draw-base",
  ],
  removes: ["io-variable"],
  introduces: [...MOVES_VARIABLES.introduces, "entry-point-signature", "non-finite-constant"],
  run(tree) {
    const isConnected = ({ entryPoint }: TreeFunction): boolean => entryPoint?.interface !== undefined;
    if (!tree.functions.some(isConnected) && !tree.globals.some(({ io }) => io)) return tree;
    const raiser = new Raiser(tree);
    const functions = tree.functions
      .map((fn) => (fn.entryPoint ? fn : raiser.raiseHelper(fn)))
      .map((fn) => (fn.entryPoint ? raiser.raiseEntryPoint(fn, fn.entryPoint) : fn));
    return { ...tree, functions, globals: [...tree.globals.filter(({ io }) => !io), ...raiser.sharedOutputs.values()] };
  },
});
