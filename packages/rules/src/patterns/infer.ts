/** Finds every way to give types to the variables of a pattern. WGSL's own checker has the last word on each. */
import {
  type Builtin,
  binaryOperators,
  bool,
  builtinFunctions,
  type Expression,
  f16,
  f32,
  i32,
  isAbstract,
  make,
  matchSignature,
  matrixOf,
  type NumericType,
  resolveOverload,
  type ScalarType,
  type Signature,
  Sym,
  scalarOf,
  scalarOrVector,
  u32,
  unaryOperators,
  voidType,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { FragmentChecker, type Meaning, type Syntax } from "@nanoshade/wgsl";
import { asWritten, internalName } from "../snippet.ts";

/** For each variable that has a type, a symbol of that type. */
export type Symbols = ReadonlyMap<string, Sym>;

/** A sum of three products, all of whose operands may be vectors and matrices, stays below this. */
const MOST_TYPINGS = 50_000;

export const scalarTypes = (): ScalarType[] => [i32, u32, f32, f16, bool];

function numericTypes(): NumericType[] {
  const sizes = [2, 3, 4];
  return [
    ...[1, ...sizes].flatMap((count) => scalarTypes().map((scalar) => scalarOrVector(scalar, count))),
    ...[f32, f16].flatMap((scalar) => sizes.flatMap((columns) => sizes.map((rows) => matrixOf(scalar, columns, rows)))),
  ];
}

/** Each place where a pattern names a variable, in the order of the text. */
export function variablesIn(syntax: Syntax.Expression): Syntax.Name[] {
  const text = asWritten(syntax.text);
  const own = text.startsWith("$") && syntax.kind !== "member" ? [{ text, span: syntax.span }] : [];
  return [...own, ...[...(syntax.template ?? []), ...syntax.args].flatMap(variablesIn)];
}

export function checkerFor(symbols: Symbols, others: readonly (readonly [string, Meaning])[] = []): FragmentChecker {
  const meanings = new Map(others);
  for (const [name, symbol] of symbols) meanings.set(internalName(name), { symbol });
  return new FragmentChecker(meanings);
}

/** What some checks give, or the fault that they find. */
export function attempt<Result>(check: () => Result): Result | SourceError {
  try {
    return check();
  } catch (error) {
    if (error instanceof SourceError) return error;
    throw error;
  }
}

function builtinOf({ kind, text }: Syntax.Expression): Builtin | undefined {
  if (kind === "call") return builtinFunctions.get(text);
  return (kind === "binary" ? binaryOperators : kind === "unary" ? unaryOperators : undefined)?.get(text);
}

/** Whether the first operands of an operation may be these. It only saves asking the checker about millions. */
function mayStartWith(syntax: Syntax.Expression, operands: readonly Expression[]): boolean {
  const { kind, text, args } = syntax;
  const builtin = builtinOf(syntax);
  if (builtin && operands.length === args.length) return resolveOverload(builtin, operands) !== undefined;
  if (builtin) {
    // A signature says which operand is the first not to fit, and nothing fits this one.
    const padded = [...operands, make.zero(voidType)];
    const fits = (signature: Signature): boolean => matchSignature(signature, padded) === operands.length;
    return builtin.signatures.some((each) => each.parameters.length === args.length && fits(each));
  }
  const types = operands.map(({ type }) => type as NumericType).filter((type) => !isAbstract(type));
  if (kind === "binary") return types.every((type) => type === bool);
  if (kind === "index") return operands.length < 2 || operands[1].type.kind === "scalar";
  if (kind !== "call" || args.length < 2) return true;
  if (!text.startsWith("vec")) return types.every((type) => type === types[0]);
  const components = types.reduce((sum, type) => sum + (type.kind === "matrix" ? Infinity : type.count), 0);
  return components <= 4 && types.every((type) => scalarOf(type) === scalarOf(types[0]));
}

/** A well-typed reading of a part of a pattern. */
interface Reading {
  readonly symbols: Symbols;
  readonly expression: Expression;
}

export class Inference {
  private readonly allows: (name: string, type: NumericType) => boolean;
  private readonly known = new Map<Syntax.Expression, Map<string, readonly Reading[]>>();

  constructor(allows: (name: string, type: NumericType) => boolean) {
    this.allows = allows;
  }

  /** At least one. It throws `SourceError` at the innermost part of a pattern that has none. */
  typingsOf(syntax: Syntax.Expression): Symbols[] {
    const readings = this.readings(syntax, new Map());
    if (readings.length > 0) return readings.map(({ symbols }) => symbols);
    const symbols = new Map(syntax.args.flatMap((arg) => [...this.typingsOf(arg)[0]]));
    const fault =
      variablesIn(syntax).every(({ text }) => symbols.has(text)) && attempt(() => checkerFor(symbols).value(syntax));
    if (fault instanceof SourceError) throw noTypesFor(fault, symbols);
    throw new SourceError("pattern", "no type is left for this", syntax.span);
  }

  /** Those that agree with the types given so far. They depend on no other variables than the part's own. */
  private readings(syntax: Syntax.Expression, given: Symbols): readonly Reading[] {
    const names = variablesIn(syntax).map(({ text }) => text);
    const own = new Map([...given].filter(([name]) => names.includes(name)));
    const key = describeTypes(own);
    const known = this.known.get(syntax) ?? new Map<string, readonly Reading[]>();
    if (!known.has(key)) this.known.set(syntax, known.set(key, this.search(syntax, own)));
    return known.get(key) as readonly Reading[];
  }

  private search(syntax: Syntax.Expression, given: Symbols): Reading[] {
    const found: Reading[] = [];
    const extend = (symbols: Symbols, operands: readonly Expression[]): void => {
      if (operands.length === syntax.args.length) {
        const expression = attempt(() => checkerFor(symbols).value(syntax));
        if (!(expression instanceof SourceError) && found.push({ symbols, expression }) > MOST_TYPINGS)
          throw new SourceError("pattern", "this has too many ways to be typed: narrow them with 'types'", syntax.span);
        return;
      }
      for (const reading of this.readings(syntax.args[operands.length], symbols)) {
        const longer = [...operands, reading.expression];
        if (mayStartWith(syntax, longer)) extend(new Map([...symbols, ...reading.symbols]), longer);
      }
    };
    const name = asWritten(syntax.text);
    if (syntax.kind !== "name" || !name.startsWith("$") || given.has(name)) extend(given, []);
    else
      for (const type of numericTypes())
        if (this.allows(name, type)) extend(new Map([[name, new Sym("let", name, type)]]), []);
    return found;
  }
}

export const describeTypes = (symbols: Symbols): string =>
  [...symbols].map(([name, { type }]) => `${name}: ${type.name}`).join(", ");

/** The fault that the checker found with some types, as an example of what it finds with all. */
export function noTypesFor({ code, message, span }: SourceError, symbols: Symbols): SourceError {
  const isAboutTypes = symbols.size > 0 && code !== "unknown-name";
  return new SourceError(
    code,
    isAboutTypes ? `no types fit. With ${describeTypes(symbols)}, ${message}` : message,
    span,
  );
}
