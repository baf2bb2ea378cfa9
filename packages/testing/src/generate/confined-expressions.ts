/** Expressions inside a subset. The usual ones lean on `%`, comparisons and calls of their own, which it may lack. */
import {
  bool,
  type IndexableType,
  partCount,
  partType,
  sameType,
  type Type,
  vectorOf,
  withScalar,
} from "@nanoshade/ir";
import { times } from "../random.ts";
import { literal } from "./constants.ts";
import type { Draft } from "./draft.ts";
import { filled, isFloat, KEEP_EXACT, LENGTHEN, RESTRICTED, SPECIAL_VALUES, spellCall } from "./operations.ts";
import { type Overload, overloadsGiving } from "./overloads.ts";
import type { Binding } from "./scope.ts";
import type { Helper } from "./site.ts";
import { type FullSubset, typeFits } from "./subset.ts";
import { contains } from "./types.ts";
import { someWay, type Way } from "./ways.ts";

export type Callee = Omit<Helper, "routine">;

export class ConfinedExpressions {
  readonly callees: Callee[] = [];
  private readonly draft: Draft;
  private readonly subset: FullSubset;

  constructor(draft: Draft, subset: FullSubset) {
    this.draft = draft;
    this.subset = subset;
  }

  /** An expression that the compiler cannot evaluate. Something of each scalar type must be in scope. */
  runtime(type: Type, depth: number): string {
    const { weights, random } = this.draft;
    const ways: readonly Way[] = [
      [type === bool ? 0.5 : 3, () => this.read(type, depth)],
      [11 * weights.operators, () => this.operation("operators", type, depth)],
      [4 * weights.builtins, () => this.operation("builtins", type, depth)],
      [2, () => this.construct(type, depth)],
      [2 * weights.swizzles, () => this.swizzle(type, depth)],
      [1.5 * weights.conversions, () => this.convert(type, depth)],
      [4 * weights.shortCircuit, () => this.logical(type, depth)],
      [3 * weights.calls, () => this.call(type, depth)],
    ];
    const text = depth > 0 ? someWay(random, ways) : undefined;
    return text ?? this.read(type, 0) ?? (this.construct(type, 0) as string);
  }

  any(type: Type, depth: number): string {
    const { random, scope } = this.draft;
    if (!random.chance(0.25)) return this.runtime(type, depth);
    const overrides = scope.visible.filter((binding) => binding.constant && binding.type === type);
    return overrides.length > 0 && random.chance(0.5) ? random.pick(overrides).text : literal(this.draft, type);
  }

  /** A value for a buffer. Nothing reads it back, so even in a portable program it may be rounded. */
  result(type: Type, depth: number): string {
    const mayRound = this.draft.portable && isFloat(type);
    return (mayRound && this.operation("operators", type, depth, true)) || this.any(type, depth);
  }

  /** A part of something in scope. */
  place(wanted: Type, depth: number, suits: (binding: Binding) => boolean): string | undefined {
    const { random, scope } = this.draft;
    const found = scope.visible.filter((binding) => suits(binding) && contains(binding.type, wanted));
    if (found.length === 0) return undefined;
    let { text, type } = found[Math.max(random.below(found.length), random.below(found.length))];
    while (!sameType(type, wanted)) {
      if (type.kind === "struct") {
        const member = random.pick(type.members.filter((each) => contains(each.type, wanted)));
        [text, type] = [`${text}.${member.name}`, member.type];
      } else [text, type] = [text + this.accessor(type as IndexableType, depth), (type as IndexableType).element];
    }
    return text;
  }

  private accessor({ kind, count }: IndexableType, depth: number): string {
    const { random, types } = this.draft;
    const integers = types.filter((type) => type.kind === "scalar" && type !== bool && !isFloat(type));
    if (depth > 1 && integers.length > 0 && this.draft.wants("outOfBounds", 0.2)) {
      return `[${this.runtime(random.pick(integers), depth - 2)}]`;
    }
    return kind === "vector" ? `.${"xyzw"[random.below(count)]}` : `[${random.below(count)}]`;
  }

  private read(type: Type, depth: number): string | undefined {
    return this.place(type, depth, (binding) => !binding.constant);
  }

  private allows({ builtin: { name, form }, parameters, suffix }: Overload, result: Type, mayRound: boolean): boolean {
    const { subset, draft } = this;
    if (suffix || !(form === "function" ? subset.builtins : subset.operators).includes(name)) return false;
    if (draft.takenBuiltins.includes(name) || !parameters.every((type) => typeFits(subset, type))) return false;
    if (!draft.portable || ![result, ...parameters].some(isFloat)) return true;
    return KEEP_EXACT.has(name) || (mayRound && LENGTHEN.has(name));
  }

  private operation(family: "operators" | "builtins", type: Type, depth: number, mayRound = false): string | undefined {
    const { draft } = this;
    const { random } = draft;
    const groups = overloadsGiving(family, type)
      .map((group) => group.filter((overload) => this.allows(overload, type, mayRound)))
      .filter((group) => group.length > 0);
    if (groups.length === 0) return undefined;
    const { builtin, parameters } = random.pick(random.pick(groups));
    const restricted = RESTRICTED[builtin.name];
    const varying = random.pick(parameters.flatMap((_, i) => (restricted?.[i] ? [] : [i])));
    const args = parameters.map((parameter, i) => {
      const range = restricted?.[i];
      const mustBeKnown = draft.portable && isFloat(parameter);
      if (range && (mustBeKnown || random.chance(0.35))) return filled(draft, parameter, random.between(...range));
      if (range || i === varying) return this.runtime(parameter, depth - 1);
      const isSpecial = parameter.kind !== "matrix" && random.chance(0.15);
      return isSpecial
        ? filled(draft, parameter, Math.abs(random.pick(SPECIAL_VALUES)))
        : this.any(parameter, depth - 1);
    });
    return spellCall(builtin, args);
  }

  private construct(type: Type, depth: number): string | undefined {
    if (type.kind === "scalar") return undefined;
    return `${this.draft.spell(type)}(${times(partCount(type), (i) => this.runtime(partType(type, i), depth - 1)).join(", ")})`;
  }

  private swizzle(type: Type, depth: number): string | undefined {
    if (type.kind !== "vector") return undefined;
    const { random } = this.draft;
    const from = vectorOf(type.element, random.between(2, 4));
    return `${this.runtime(from, depth - 1)}.${times(type.count, () => "xyzw"[random.below(from.count)]).join("")}`;
  }

  private convert(type: Type, depth: number): string | undefined {
    const { draft, subset } = this;
    if ((type.kind !== "scalar" && type.kind !== "vector") || subset.conversions.length === 0) return undefined;
    const from = draft.random.pick(draft.types.filter((each) => each.kind === "scalar"));
    if (from === type.scalar || (draft.portable && (isFloat(type) || isFloat(from)))) return undefined;
    const isBitcast = draft.random.pick(subset.conversions) === "bitcast";
    if (isBitcast && [from, type.scalar].some((scalar) => scalar === bool || scalar.size !== 4)) return undefined;
    const operand = this.runtime(withScalar(type, from), depth - 1);
    return isBitcast ? `bitcast<${draft.spell(type)}>(${operand})` : `${draft.spell(type)}(${operand})`;
  }

  private logical(type: Type, depth: number): string | undefined {
    const name = this.draft.random.pick(["&&", "||"]);
    if (type !== bool || !this.subset.operators.includes(name)) return undefined;
    return `(${this.runtime(bool, depth - 1)} ${name} ${this.runtime(bool, depth - 1)})`;
  }

  private call(type: Type, depth: number): string | undefined {
    const { random, scope } = this.draft;
    const giving = this.callees.filter(({ result }) => result && sameType(result, type));
    if (giving.length === 0) return undefined;
    const { name, parameters } = random.pick(giving);
    const args = parameters.map((parameter) => {
      if (parameter.kind !== "pointer") return this.any(parameter, depth - 1);
      const variable = scope.visible.find(
        (each) => each.space === "function" && sameType(each.type, parameter.element),
      );
      return variable && `&${variable.text}`;
    });
    return args.includes(undefined) ? undefined : `${name}(${args.join(", ")})`;
  }
}
