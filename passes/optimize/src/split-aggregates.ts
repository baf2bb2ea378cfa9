import {
  Allowance,
  definePass,
  type Expression,
  fixedPosition,
  type GraphFunction,
  graphLanguage,
  make,
  mapFunctions,
  node,
  partCount,
  partType,
  pointerTo,
  type Sym,
  storedType,
  type Type,
  u32,
  withBlocks,
} from "@nanoshade/ir";
import { forEachAccess } from "./support/accesses.ts";
import { rewriteValues } from "./support/values.ts";

/** Each copy of the whole becomes a copy of every part, so there cannot be many. */
const MAX_PARTS = 64;
const MAX_LEVELS = 8;

/** A structure this small is split even if it is only used whole, since it is likely to be built and taken apart. */
const SMALL_BYTES = 256;

function canSplit(type: Type): boolean {
  const isAggregate = type.kind === "struct" ? !type.resultOf : type.kind === "array" || type.kind === "matrix";
  return isAggregate && !type.plain && partCount(type) <= MAX_PARTS;
}

function firstStep(pointer: Expression): Expression {
  let step = pointer;
  while (step.args[0]?.args.length) step = step.args[0];
  return step;
}

/** What a part costs where it is declared, and wherever the whole is copied. Each round of optimization visits it. */
const NODES_PER_PART = 64;

/** The variables that are worth splitting, as far as there is room for their parts. */
function variablesToSplit(fn: GraphFunction, allowance: Allowance): Sym[] {
  const candidates = new Map<Sym, { isWorthIt: boolean; copies: number }>();
  for (const local of fn.locals) {
    const type = storedType(local.type);
    if (canSplit(type))
      candidates.set(local, { isWorthIt: type.kind === "struct" && type.size <= SMALL_BYTES, copies: 0 });
  }
  if (candidates.size === 0) return [];
  forEachAccess(fn, (variable, pointer, kind) => {
    const candidate = candidates.get(variable);
    if (!candidate) return;
    const isWhole = pointer.kind === "variable";
    if (kind === "other" || (!isWhole && fixedPosition(firstStep(pointer)) === undefined)) candidates.delete(variable);
    else if (isWhole) candidate.copies++;
    else if (kind === "store" || storedType(variable.type).kind === "struct") candidate.isWorthIt = true;
  });
  return [...candidates]
    .filter(
      ([{ type }, { isWorthIt, copies }]) =>
        isWorthIt && allowance.take(NODES_PER_PART * partCount(storedType(type)) * (1 + copies)),
    )
    .map(([variable]) => variable);
}

function partsOf(whole: Sym): Sym[] {
  const { name, type: pointer } = whole;
  const type = storedType(pointer);
  return Array.from({ length: partCount(type) }, (_, i) => {
    const suffix = type.kind === "struct" ? type.members[i].name : i;
    return whole.with({
      kind: "var",
      name: name && `${name}_${suffix}`,
      type: pointerTo(partType(type, i), "function"),
    });
  });
}

const partOf = (value: Expression, position: number): Expression =>
  value.type.kind === "struct"
    ? make.member(value, position)
    : make.index(value, make.constant(u32, position), "unguarded");

function splitOnce(fn: GraphFunction, allowance: Allowance): GraphFunction {
  const split = new Map<unknown, Sym[]>(
    variablesToSplit(fn, allowance).map((variable) => [variable, partsOf(variable)]),
  );
  if (split.size === 0) return fn;
  const { blocks } = rewriteValues(fn, {
    value(access, site) {
      const parts = access.args[0]?.kind === "variable" ? split.get(access.args[0].op) : undefined;
      if (!parts) return undefined;
      if (access.kind !== "load") return make.use(parts[fixedPosition(access) as number], access.span);
      const values = parts.map((part) => site.name(make.load(make.use(part, access.span))));
      return node("construct", access.type, undefined, values, access.span);
    },
    instruction(store, site) {
      const parts = store.kind === "store" && split.get(store.args[0].op);
      if (!parts) return undefined;
      const whole = site.name(store.args[1]);
      for (const [i, part] of parts.entries()) {
        site.emit(make.statement("store", undefined, [make.use(part), site.name(partOf(whole, i))], store.span));
      }
      return null;
    },
  });
  return withBlocks(
    fn,
    blocks,
    fn.locals.flatMap((local) => split.get(local) ?? local),
  );
}

function splitFully(original: GraphFunction, allowance: Allowance): GraphFunction {
  let fn = original;
  for (let level = 0; level < MAX_LEVELS; level++) {
    const next = splitOnce(fn, allowance);
    if (next === fn) break;
    fn = next;
  }
  return fn;
}

/**
 * Gives each member, element or column of a variable a variable of its own, if every access says which it means.
 * `promote-locals` can then take the parts one by one.
 *
 * Before: `var p: Pair / p.a = 1 / p.b = 2 / return p`
 * After:  `var p_a: i32 / var p_b: i32 / p_a = 1 / p_b = 2 / return Pair(p_a, p_b)`
 */
export const splitAggregates = definePass({
  name: "split-aggregates",
  summary: "Splits variables of structure, array and matrix types into their parts",
  from: graphLanguage,
  introduces: ["early-failure"],
  run(graph) {
    const allowance = new Allowance(graph, "splitting variables");
    return mapFunctions(graph, (fn) => splitFully(fn, allowance));
  },
});
