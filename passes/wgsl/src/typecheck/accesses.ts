import {
  type Expression,
  isBuffer,
  isIndexable,
  make,
  type StructType,
  storedType,
  type VectorType,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { concretize, folded, requireInteger } from "./conversions.ts";
import { checkValue, isReference, loadFrom } from "./references.ts";
import { didYouMean } from "./suggest.ts";

function swizzleComponents({ text, span }: Syntax.Expression, vector: VectorType): number[] {
  const letters = "xyzw".includes(text[0]) ? "xyzw" : "rgba";
  const components: number[] = [];
  for (let i = 0; i < text.length; i++) {
    const component = letters.indexOf(text[i]);
    if (component < 0 || component >= vector.count || i >= 4) {
      const rule = `use up to four of '${"xyzw".slice(0, vector.count)}', or of '${"rgba".slice(0, vector.count)}'`;
      throw new SourceError("unknown-member", `${vector.name} has no '${text}': ${rule}`, span);
    }
    components.push(component);
  }
  return components;
}

/** A search is quickest for the usual few members, and an index keeps a huge structure from being quadratic. */
function memberPosition(c: Checker, { members }: StructType, name: string): number {
  if (members.length <= 16) return members.findIndex((member) => member.name === name);
  const positions = c.memberPositions.get(members) ?? new Map(members.map((member, i) => [member.name, i]));
  c.memberPositions.set(members, positions);
  return positions.get(name) ?? -1;
}

function checkBase(c: Checker, syntax: Syntax.Expression): Expression {
  const base = c.checkExpression(c, syntax);
  if (base.type.kind === "pointer" && !isReference(syntax, base)) {
    c.requireFeature("pointer_composite_access", "taking a part of a pointer without '*'", syntax.span);
  }
  return base;
}

export function checkMember(c: Checker, syntax: Syntax.Expression): Expression {
  const { text, span } = syntax;
  const base = checkBase(c, syntax.args[0]);
  const type = storedType(base.type);
  let access: Expression;
  if (type.kind === "vector") {
    const components = swizzleComponents(syntax, type);
    // One component of a vector in memory is memory too. Several are a value.
    access = make.swizzle(components.length > 1 && base.type !== type ? loadFrom(base) : base, components, span);
  } else {
    const position = type.kind === "struct" ? memberPosition(c, type, text) : -1;
    if (position < 0) {
      const names = type.kind === "struct" ? type.members.map(({ name }) => name) : [];
      throw new SourceError("unknown-member", `${type.name} has no member '${text}'${didYouMean(text, names)}`, span);
    }
    access = make.member(base, position, span);
  }
  return base.kind === "constant" ? folded(c, access) : access;
}

export function checkIndex(c: Checker, { args, span }: Syntax.Expression): Expression {
  const base = checkBase(c, args[0]);
  const type = storedType(base.type);
  if (!isIndexable(type) || isBuffer(type)) {
    throw new SourceError("type-mismatch", `${type.name} cannot be indexed`, span);
  }
  const index = requireInteger(c, checkValue(c, args[1]), "an index");
  return folded(c, make.index(index.kind === "constant" ? base : concretize(c, base), index, "guarded", span));
}
