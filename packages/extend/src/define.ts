/** Checks a definition, and makes a construct of it. */
import {
  arithmeticOf,
  bool,
  type Expression,
  isComposite,
  type Row,
  SCALAR_TYPES,
  type ScalarType,
  STAGES,
  type Statement,
  scalarOf,
  Trait,
  type Type,
  type Value,
  voidType,
} from "@nanoshade/ir";
import { type KeysOf, requireBooleans, requireKnownKeys, requireKnownValue } from "@nanoshade/pipeline";
import { Attribute } from "./attribute.ts";
import type { BufferSlot } from "./buffers.ts";
import { HEADING_KEYS, requireName, requireNewName } from "./construct.ts";
import type {
  AttributeDefinition,
  Buffer,
  BuiltinDefinition,
  Effects,
  ExpressionDefinition,
  Operands,
  Place,
  StatementDefinition,
} from "./definitions.ts";
import { Operation } from "./operation.ts";
import { type OverloadTypes, overloadsOf, slotOf } from "./signatures.ts";

const SIGNED_KEYS = { ...HEADING_KEYS, types: true, operands: true, check: true } as const;
const ACTING_KEYS = { ...SIGNED_KEYS, buffers: true, effects: true, meaning: true } as const;
const STATEMENT_KEYS: KeysOf<StatementDefinition<never, never, false>> = { ...ACTING_KEYS, keyword: true, block: true };
const EXPRESSION_KEYS: KeysOf<ExpressionDefinition<never, never>> = { ...ACTING_KEYS, result: true };
const BUILTIN_KEYS: KeysOf<BuiltinDefinition<never>> = { ...SIGNED_KEYS, result: true, kernel: true };
const EFFECTS_KEYS: KeysOf<Effects> = { acts: true, collective: true, varies: true, stages: true };
const ATTRIBUTE_KEYS: KeysOf<AttributeDefinition<never, never>> = {
  ...HEADING_KEYS,
  on: true,
  operands: true,
  defaults: true,
  check: true,
  hint: true,
  meaning: true,
};

const PLACES: readonly Place[] = ["loop", "if", "switch", "function", "variable"];

function requireFunction(given: unknown, name: string, key: string): void {
  if (typeof given !== "function") throw new TypeError(`'${name}' needs a function as its '${key}'`);
}

function bufferSlot(owner: string, name: string, buffer: Buffer): BufferSlot {
  requireKnownKeys(buffer, { reads: true, writes: true, group: true, binding: true }, `the buffer '${name}'`, "field");
  const { group, binding } = buffer;
  const slot = slotOf(owner, name, buffer);
  if (![group, binding].every((each) => Number.isInteger(each) && each >= 0))
    throw new TypeError(`the group and the binding of '${name}' must be whole numbers`);
  if (!(slot.type.traits & Trait.HostShareable)) throw new TypeError(`a buffer cannot hold ${slot.type.name}`);
  return { ...slot, group, binding };
}

type Common = Omit<ExpressionDefinition<string, string>, "meaning" | "result" | "check"> &
  Partial<Pick<ExpressionDefinition<string, string>, "result">> & {
    readonly check?: (operands: never) => string | undefined;
  };

function described(definition: Common, keys: object, owner: string, hasBlock = false) {
  requireKnownKeys(definition, keys, owner, "field");
  const { name, removedBy, introduces, check, effects = {}, buffers: given = {} } = definition;
  requireName(name, owner);
  requireNewName(name);
  requireKnownKeys(effects, EFFECTS_KEYS, "'effects'", "field");
  requireBooleans({ acts: effects.acts, varies: effects.varies });
  requireKnownValue(effects.collective, ["barrier", "derivative", "subgroup"], "collective");
  for (const stage of effects.stages ?? []) requireKnownValue(stage, STAGES, "stages");
  const overloads = overloadsOf(definition);
  if ("result" in keys && overloads.some(({ result }) => result === voidType))
    throw new TypeError(`'${name}' needs a 'result': what gives no value is made by defineStatement`);
  const buffers = Object.entries(given).map((entry) => bufferSlot(name, ...entry));
  const names = [...overloads[0].operands, ...buffers].map((slot) => slot.name).concat(hasBlock ? ["body"] : []);
  const repeated = names.find((each, i) => names.indexOf(each) < i);
  if (repeated) throw new TypeError(`'${name}' has two things that are called '${repeated}'`);
  return { name, removedBy, introduces, check, effects, overloads, buffers, hasBlock, isKeyword: hasBlock };
}

/** Makes a statement, such as `swap(&a, &b);`, `assert x > 0;` or `repeat n { … }`. */
export function defineStatement<
  Name extends string = never,
  BufferName extends string = never,
  HasBlock extends boolean = false,
>(
  definition: StatementDefinition<Name, BufferName, HasBlock>,
): Operation<Operands<Name | BufferName, HasBlock>, Statement, BufferName> {
  const common = described(definition as Common, STATEMENT_KEYS, "defineStatement", definition?.block === true);
  const { keyword, block, meaning } = definition;
  requireBooleans({ keyword, block });
  requireFunction(meaning, common.name, "meaning");
  return new Operation({ ...common, form: "statement", isKeyword: common.hasBlock || keyword === true, meaning });
}

/** Makes an expression, which is written as a call. It may take pointers and have effects. */
export function defineExpression<Name extends string = never, BufferName extends string = never>(
  definition: ExpressionDefinition<Name, BufferName>,
): Operation<Operands<Name | BufferName>, Expression, BufferName> {
  const common = described(definition as Common, EXPRESSION_KEYS, "defineExpression");
  requireFunction(definition.meaning, common.name, "meaning");
  return new Operation({ ...common, form: "expression", meaning: definition.meaning });
}

const sizeOf = (type: Type): number | undefined =>
  type.kind === "scalar" || type.kind === "vector" ? type.count : undefined;

function wholeKernel({ name, kernel }: BuiltinDefinition<string>, { operands, result }: OverloadTypes): Row["whole"] {
  const count = sizeOf(result);
  const isFit = operands.every(({ type, access }) => !access && (sizeOf(type) === 1 || sizeOf(type) === count));
  if (count === undefined || operands.length === 0 || !isFit) {
    throw new TypeError(
      `'${name}' has a kernel, so it must give a scalar or a vector, and take one or more scalars or vectors of that size`,
    );
  }
  const scalar = scalarOf(result);
  return (n, ...values: Value[]) => {
    // The caller's arithmetic watches for overflow, but has the type of the first operand.
    const { round } = n.type === scalar ? n : arithmeticOf(scalar, n.strict);
    const component = (i: number): number => {
      const numbers = values.map((value, j) => [operands[j].name, isComposite(value) ? value[i] : value]);
      const exact = kernel(Object.fromEntries(numbers), scalar);
      if (typeof exact !== "number" && typeof exact !== "boolean")
        throw new TypeError(`the kernel of '${name}' must give a number or a boolean, but gave ${exact}`);
      return scalar === bool ? Number(Boolean(exact)) : round(Number(exact));
    };
    return count === 1 ? component(0) : Array.from({ length: count }, (_, i) => component(i));
  };
}

/** Makes a builtin function of numbers, whose meaning is a kernel in JavaScript. Calls with constants are evaluated. */
export function defineBuiltin<Name extends string>(
  definition: BuiltinDefinition<Name>,
): Operation<Operands<Name>, Expression> {
  const common = described(definition as Common, BUILTIN_KEYS, "defineBuiltin");
  requireFunction(definition.kernel, common.name, "kernel");
  const kernelFor = (overload: OverloadTypes): Row["whole"] =>
    wholeKernel(definition as BuiltinDefinition<string>, overload);
  return new Operation({ ...common, form: "builtin", kernelFor });
}

/** Makes an attribute, such as `@unroll(4)`. Its `name` has no `@`. */
export function defineAttribute<On extends Place, Name extends string = never>(
  definition: AttributeDefinition<Name, On>,
): Attribute<Name, On> {
  requireKnownKeys(definition, ATTRIBUTE_KEYS, "defineAttribute", "field");
  const { name, on, operands = {}, defaults = {}, hint, meaning } = definition;
  requireName(name, "defineAttribute");
  requireBooleans({ hint });
  if (!Array.isArray(on) || on.length === 0)
    throw new TypeError(`'@${name}' needs a list of places as 'on', such as ["loop"]`);
  for (const place of on) requireKnownValue(place ?? null, PLACES, "on");
  if (meaning !== undefined) requireFunction(meaning, `@${name}`, "meaning");
  if (hint && meaning) throw new TypeError(`'@${name}' has a meaning, so back ends cannot ignore it as a 'hint'`);
  for (const [operand, type] of Object.entries<ScalarType>(operands)) {
    if (!SCALAR_TYPES.includes(type) || type.traits & Trait.Abstract)
      throw new TypeError(`'${operand}' of '@${name}' must be a scalar type`);
  }
  requireKnownKeys(defaults, operands, `'@${name}'`, "operand");
  const hasDefault = Object.keys(operands).map((operand) => Object.hasOwn(defaults, operand));
  if (hasDefault.some((has, i) => has && hasDefault[i + 1] === false))
    throw new TypeError(`only the last operands of '@${name}' can have defaults`);
  return new Attribute(definition);
}
