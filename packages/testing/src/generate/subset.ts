/** A part of WGSL that a small back end might take, and whether a program stays inside it. */
import {
  binaryOperators,
  builtinFunctions,
  type Global,
  type Node,
  type PointerType,
  type Stage,
  type Tree,
  type TreeFunction,
  type Type,
  unaryOperators,
} from "@nanoshade/ir";
import { requireKnownKeys, suggestion } from "@nanoshade/pipeline";

const SCALARS = ["i32", "u32", "f32", "f16"] as const;
const COMPOSITES = ["vector", "matrix", "array", "struct"] as const;
const STATEMENTS = ["var", "if", "switch", "loop", "break", "continue", "return", "discard"] as const;
const DECLARATIONS = ["function", "pointer", "private", "uniform", "override"] as const;
const CONVERSIONS = ["convert", "bitcast"] as const;
const STAGES: readonly Stage[] = ["compute", "vertex", "fragment"];

/**
 * What programs may hold. A list that is left out allows all that it could name. Every subset has `bool`, `let`,
 * assignments and storage buffers, and none has textures, atomics, workgroup memory or collective builtins.
 */
export interface Subset {
  readonly scalars?: readonly (typeof SCALARS)[number][];
  readonly composites?: readonly (typeof COMPOSITES)[number][];
  /** `return` means one that is not the last statement of its function. */
  readonly statements?: readonly (typeof STATEMENTS)[number][];
  /** As WGSL spells them, such as `+`, `<=`, `!` and `&&`. */
  readonly operators?: readonly string[];
  /** The names of builtin functions, such as `min` and `select`. */
  readonly builtins?: readonly string[];
  readonly conversions?: readonly (typeof CONVERSIONS)[number][];
  /** `function` means one that is called, and `pointer` a parameter or a `let` that holds one. */
  readonly declarations?: readonly (typeof DECLARATIONS)[number][];
  readonly stages?: readonly Stage[];
}

/** A subset with every list filled in. */
export type FullSubset = Required<Subset>;

let widest: FullSubset | undefined;

export function completeSubset(subset: Subset): FullSubset {
  widest ??= {
    scalars: SCALARS,
    composites: COMPOSITES,
    statements: STATEMENTS,
    operators: [...new Set([...binaryOperators.keys(), ...unaryOperators.keys(), "&&", "||"])],
    builtins: [...builtinFunctions.values()].filter(({ isConst }) => isConst).map(({ name }) => name),
    conversions: CONVERSIONS,
    declarations: DECLARATIONS,
    stages: STAGES,
  };
  return { ...widest, ...Object.fromEntries(Object.entries(subset).filter(([, list]) => list !== undefined)) };
}

/** The operators with which a loop can count, if the subset has them. */
export function countingOperators({ operators, statements }: FullSubset): { step: string; test: string } | undefined {
  const step = ["+", "-"].find((name) => operators.includes(name));
  const test = ["<", "!=", ">", "==", "<=", ">="].find((name) => operators.includes(name));
  return step && test && statements.includes("var") ? { step, test } : undefined;
}

/** A vertex shader gives a `vec4f`. */
export const canDrawVertices = ({ scalars, composites }: FullSubset): boolean =>
  scalars.includes("f32") && composites.includes("vector");

/** Throws a `TypeError` at an unknown name, and at a name that no program of the subset could use. */
export function validateSubset(subset: Subset): void {
  const all = completeSubset({});
  requireKnownKeys(subset, all, "'subset'", "field");
  const full = completeSubset(subset);
  for (const [field, list] of Object.entries(full)) {
    if (!Array.isArray(list)) throw new TypeError(`'${field}' of a subset must be a list, but is ${list}`);
    const known: readonly string[] = all[field as keyof Subset];
    for (const name of list.filter((each) => !known.includes(each))) {
      const hint = suggestion(String(name), known) || `: it can have ${known.join(", ")}`;
      throw new TypeError(`'${field}' of a subset cannot have '${name}'${hint}`);
    }
  }
  const need = (isMet: boolean, message: string): void => {
    if (!isMet) throw new TypeError(`a subset ${message}`);
  };
  need(full.scalars.length > 0, "needs at least one of 'scalars'");
  need(full.stages.length > 0, "needs at least one of 'stages'");
  if (subset.stages?.includes("vertex")) need(canDrawVertices(full), "with 'vertex' needs 'f32' and 'vector'");
  if (subset.composites?.includes("matrix")) {
    const hasFloat = full.scalars.some((name) => name.startsWith("f"));
    need(hasFloat && full.composites.includes("vector"), "with 'matrix' needs 'vector' and a float");
  }
  if (subset.statements?.includes("loop")) {
    need(countingOperators(full) !== undefined, "with 'loop' needs 'var', '+' or '-', and a comparison, to count");
  }
}

const has = (list: readonly string[], name: string): boolean => list.includes(name);

export function typeFits(subset: FullSubset, type: Type): boolean {
  if (type.kind === "void") return true;
  if (type.kind === "scalar") return type.family === "bool" || has(subset.scalars, type.name);
  if (type.kind === "pointer") return typeFits(subset, type.element);
  if (!has(subset.composites, type.kind)) return false;
  if (type.kind === "struct") return type.members.every((member) => typeFits(subset, member.type));
  return "element" in type && typeFits(subset, type.element);
}

const holderFits = (subset: FullSubset, type: Type): boolean =>
  typeFits(subset, type) && (type.kind !== "pointer" || has(subset.declarations, "pointer"));

function variableFits(subset: FullSubset, type: PointerType): boolean {
  const { space } = type;
  return typeFits(subset, type) && (space === "function" || space === "storage" || has(subset.declarations, space));
}

function fitsAlone(subset: FullSubset, node: Node): boolean {
  switch (node.kind) {
    case "builtin":
      return has(node.op.form === "function" ? subset.builtins : subset.operators, node.op.name);
    case "logical":
      return has(subset.operators, node.op);
    case "convert":
    case "bitcast":
      return has(subset.conversions, node.kind);
    case "call":
      return has(subset.declarations, "function");
    case "value":
      return node.op.kind !== "override" || has(subset.declarations, "override");
    case "variable":
      return variableFits(subset, node.type as PointerType);
    case "let":
      return holderFits(subset, node.op.type);
    case "var":
      return has(subset.statements, "var") && typeFits(subset, node.op.type);
    case "view":
    case "labelled":
    case "exit":
      return false;
    default:
      return !has(STATEMENTS, node.kind) || has(subset.statements, node.kind);
  }
}

function nodeFits(subset: FullSubset, node: Node): boolean {
  // Its uses are already constants.
  if (node.kind === "const") return true;
  // A constant index only names a part, so a subset of floats may have one too.
  const args: readonly Node[] = node.kind === "index" && node.args[1].kind === "constant" ? [node.args[0]] : node.args;
  return typeFits(subset, node.type) && fitsAlone(subset, node) && args.every((arg) => nodeFits(subset, arg));
}

function functionFits(subset: FullSubset, { entryPoint, parameters, symbol, body }: TreeFunction): boolean {
  const last = body.args.at(-1);
  const nodes: readonly Node[] = last?.kind === "return" ? [...body.args.slice(0, -1), ...last.args] : body.args;
  return (
    (entryPoint ? has(subset.stages, entryPoint.stage) : has(subset.declarations, "function")) &&
    [symbol, ...parameters.map((parameter) => parameter.symbol)].every(({ type }) => holderFits(subset, type)) &&
    nodes.every((node) => nodeFits(subset, node))
  );
}

/** Whether a Tree, or a node and all that is below it, holds only what a subset allows. */
export function fitsSubset(program: Tree | Node, subset: Subset): boolean {
  const full = completeSubset(subset);
  if (!("functions" in program)) return nodeFits(full, program);
  const { overrides, globals, functions } = program;
  const startFits = ({ symbol, initializer }: Pick<Global, "symbol" | "initializer">): boolean =>
    typeFits(full, symbol.type) && (!initializer || nodeFits(full, initializer));
  return (
    overrides.every((override) => has(full.declarations, "override") && startFits(override)) &&
    globals.every((global) => variableFits(full, global.symbol.type as PointerType) && startFits(global)) &&
    functions.every((fn) => functionFits(full, fn))
  );
}
