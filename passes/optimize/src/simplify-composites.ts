import {
  type Construct,
  type Expression,
  fixedPosition,
  make,
  node,
  partCount,
  sameType,
  type Type,
} from "@nanoshade/ir";
import { functionPass } from "./support/function-pass.ts";
import { folded, hasOnlyAtoms, rewriteValues, type Site, sameAtom } from "./support/values.ts";

/** A component of a vector, or a scalar. */
interface Lane {
  readonly source: Expression;
  readonly position: number;
}

/** How many definitions to look through. Each was simplified in its turn, so a few are enough. */
const MAX_STEPS = 8;

/** Where a component of a `construct` comes from. */
function laneOfParts({ args }: Construct, component: number): Lane {
  if (args.length === 1 && args[0].type.kind === "scalar") return { source: args[0], position: 0 };
  let position = component;
  let part = 0;
  for (; position >= partCount(args[part].type); part++) position -= partCount(args[part].type);
  return { source: args[part], position };
}

/** Follows a component back through swizzles and constructors. */
function originOf(start: Lane, site: Site): Lane {
  let lane = start;
  for (let step = 0; step < MAX_STEPS; step++) {
    const definition = site.definitionOf(lane.source);
    if (definition.kind === "swizzle") lane = { source: definition.args[0], position: definition.op[lane.position] };
    else if (definition.kind === "construct") lane = laneOfParts(definition, lane.position);
    else if (definition.kind === "member" && definition.args[0].type.kind === "vector") {
      lane = { source: definition.args[0], position: definition.op };
    } else break;
  }
  return lane;
}

const isWhole = (lanes: readonly Lane[]): boolean =>
  lanes.length === partCount(lanes[0].source.type) && lanes.every(({ position }, i) => position === i);

/** Lanes that all have one source, as one expression. */
function gathered(lanes: readonly Lane[]): Expression {
  const positions = lanes.map(({ position }) => position);
  return isWhole(lanes) ? lanes[0].source : folded(make.swizzle(lanes[0].source, positions));
}

/** Groups neighbouring lanes of one vector. */
function runsOf(lanes: readonly Lane[]): Lane[][] {
  const runs: Lane[][] = [];
  for (const lane of lanes) {
    const run = runs.at(-1);
    if (run && lane.source.type.kind === "vector" && sameAtom(run[0].source, lane.source)) run.push(lane);
    else runs.push([lane]);
  }
  return runs;
}

const vectorOfParts = ({ type, span }: Expression, parts: readonly Expression[]): Expression =>
  node("construct", type, undefined, parts, span);

function simplifySwizzle(swizzle: Expression, source: Expression, picks: readonly number[], site: Site) {
  const direct = picks.map((position) => ({ source, position }));
  if (isWhole(direct)) return source;
  if (site.definitionOf(source) === source) return undefined;
  const runs = runsOf(direct.map((lane) => originOf(lane, site)));
  if (runs.length === 1) return sameAtom(runs[0][0].source, source) ? undefined : gathered(runs[0]);
  // Parts that are there already cost nothing to name again.
  const parts = runs.map(gathered);
  return parts.every(({ args }) => args.length === 0) ? vectorOfParts(swizzle, parts) : undefined;
}

const lanesOf = (source: Expression, site: Site): Lane[] =>
  Array.from({ length: partCount(source.type) }, (_, position) => originOf({ source, position }, site));

function simplifyVector(vector: Construct, site: Site): Expression | undefined {
  const { args } = vector;
  if (args.length === 1) return args[0].type === vector.type ? args[0] : undefined;
  const lanes = args.map((arg) => lanesOf(arg, site));
  const runs = runsOf(lanes.flat());
  if (runs.length === 1) return gathered(runs[0]);
  if (args.every((arg) => arg.type.kind === "scalar" && sameAtom(arg, args[0])))
    return vectorOfParts(vector, [args[0]]);
  // Fewer parts mean fewer extractions.
  if (runs.length < args.length) {
    return vectorOfParts(
      vector,
      runs.map((run) => site.name(gathered(run))),
    );
  }
  const spliced = args.flatMap((arg) => {
    const inner = site.definitionOf(arg);
    if (inner.kind !== "construct") return [arg];
    return inner.args.length === 1 && inner.args[0].type.kind === "scalar"
      ? new Array<Expression>(partCount(arg.type)).fill(inner.args[0])
      : inner.args;
  });
  return spliced.length > args.length && runs.length === spliced.length ? vectorOfParts(vector, spliced) : undefined;
}

/** The value that was taken apart to give exactly these parts. */
function wholeOf(type: Type, parts: readonly Expression[], site: Site): Expression | undefined {
  const whole: Expression | undefined = site.definitionOf(parts[0]).args[0];
  const isItsPart = (part: Expression, i: number): boolean => {
    const access = site.definitionOf(part);
    return fixedPosition(access) === i && sameAtom(access.args[0] as Expression, whole as Expression);
  };
  return whole && sameType(whole.type, type) && parts.every(isItsPart) ? whole : undefined;
}

function simplifyPart(access: Expression, base: Expression, site: Site): Expression | undefined {
  const position = fixedPosition(access);
  if (position === undefined) return undefined;
  if (base.type.kind !== "vector") {
    const whole = site.definitionOf(base);
    return whole.kind === "construct" ? whole.args[position] : undefined;
  }
  if (access.kind === "index") return make.member(base, position, access.span);
  const definition = site.definitionOf(base);
  if (definition.kind === "swizzle") return make.member(definition.args[0], definition.op[position], access.span);
  return definition.kind === "construct" ? gathered([laneOfParts(definition, position)]) : undefined;
}

function simplify(expression: Expression, site: Site): Expression | undefined {
  if (!hasOnlyAtoms(expression) || expression.type.kind === "pointer") return undefined;
  switch (expression.kind) {
    case "member":
    case "index":
      return simplifyPart(expression, expression.args[0], site);
    case "swizzle":
      return simplifySwizzle(expression, expression.args[0], expression.op, site);
    case "construct":
      if (expression.type.kind === "vector") return simplifyVector(expression, site);
      return wholeOf(expression.type, expression.args, site);
    default:
      return undefined;
  }
}

/**
 * Cancels putting a value together against taking it apart, which inlining and promotion leave a lot of.
 *
 * Before: `let p = Pair(a, b) / let c = vec3f(v.x, v.y, v.z) / f(p.second, c.zy)`
 * After:  `f(b, v.zy)`
 */
export const simplifyComposites = functionPass(
  "simplify-composites",
  "Cancels constructors against members, indices and swizzles",
  (fn) => rewriteValues(fn, { value: simplify }),
);
