/** The shape of an expression, whose leaves stand for inputs. */
import { f16, type NumericType, type ScalarType } from "@nanoshade/ir";
import { times } from "../random.ts";
import { componentsOf, type Operation, wordFor } from "./operations.ts";

/** How an input gets to its place: as a value, from a variable of the function or of the module, or through a call with effects. */
export type Route = "value" | "local" | "global" | "call";

/** Two inputs with one id and one type are the same. */
export interface Input {
  readonly kind: "input";
  readonly type: NumericType;
  readonly id: number;
  readonly route: Route;
}

export interface Literal {
  readonly kind: "literal";
  readonly type: NumericType;
  /** One for each component, or one for all. */
  readonly numbers: readonly number[];
  /** It is written as a `let`, so that only a pass can fold it. */
  readonly isNamed?: boolean;
}

export interface Application {
  readonly kind: "application";
  readonly type: NumericType;
  readonly operation: Operation;
  readonly operands: readonly Term[];
  /** It is written as a `let` before the rest. */
  readonly isNamed?: boolean;
}

export type Term = Input | Literal | Application;

export const input = (type: NumericType, id: number, route: Route = "value"): Input => ({
  kind: "input",
  type,
  id,
  route,
});

export const literal = (type: NumericType, ...numbers: number[]): Literal => ({ kind: "literal", type, numbers });

export function applied(operation: Operation, operands: readonly Term[]): Application {
  return { kind: "application", type: operation.result, operation, operands };
}

/** The operation, on new inputs. */
export function onInputs(operation: Operation, firstId = 0): Application {
  return applied(
    operation,
    operation.parameters.map((type, i) => input(type, firstId + i)),
  );
}

/** The term and all that is below it, in the order of the text. */
export function subtermsOf(term: Term, found: Term[] = []): Term[] {
  found.push(term);
  if (term.kind === "application") for (const operand of term.operands) subtermsOf(operand, found);
  return found;
}

export const inputsOf = (term: Term): Input[] => subtermsOf(term).filter((each) => each.kind === "input");
export const literalsOf = (term: Term): Literal[] => subtermsOf(term).filter((each) => each.kind === "literal");
export const operationsOf = (term: Term): Operation[] =>
  subtermsOf(term)
    .filter((each) => each.kind === "application")
    .map(({ operation }) => operation);

/** Replaces each subterm for which `change` gives another, and does not look inside it. */
export function replaced(term: Term, change: (subterm: Term) => Term | undefined): Term {
  const other = change(term);
  if (other || term.kind !== "application") return other ?? term;
  return { ...term, operands: term.operands.map((operand) => replaced(operand, change)) };
}

/** Numbers the inputs from 0 in the order of the text, so that one shape has one spelling. */
export function renumbered(term: Term): Term {
  const distinct: Input[] = [];
  const positionOf = (leaf: Input): number => {
    const known = distinct.findIndex(({ id, type }) => id === leaf.id && type === leaf.type);
    return known >= 0 ? known : distinct.push(leaf) - 1;
  };
  return replaced(term, (each) => (each.kind === "input" ? input(each.type, positionOf(each), each.route) : undefined));
}

export const inputName = ({ id, type }: Input): string => `${"abcdefgh"[id] ?? `x${id}`}_${wordFor(type)}`;

function scalarText(number: number, type: ScalarType): string {
  if (type.family === "bool") return `${number !== 0}`;
  if (number === -(2 ** 31) && type.family === "signed") return "i32(-2147483648)";
  const suffix = type === f16 ? "h" : type.name[0];
  return number < 0 || Object.is(number, -0) ? `(-${-number}${suffix})` : `${number}${suffix}`;
}

function literalText({ type, numbers }: Literal): string {
  const count = type.kind === "matrix" ? componentsOf(type) : numbers.length;
  const parts = times(count, (i) => scalarText(numbers[i % numbers.length], type.scalar));
  return type.kind === "scalar" ? parts[0] : `${type.name}(${parts.join(", ")})`;
}

/** WGSL for a term, in a scope that has its inputs as values. */
export interface Spelling {
  /** The statements that must come first. */
  readonly setup: string;
  readonly expression: string;
  /** The declarations that it needs at module scope, other than textures and samplers. */
  readonly declarations: readonly string[];
}

/** A call leaves its mark here, so that one that is dropped, repeated or moved can be seen. */
export const TRACE = "var<private> trace: u32;";

export function spell(root: Term): Spelling {
  const setup = new Set<string>();
  const declarations: string[] = [];
  const inputText = (leaf: Input): string => {
    const name = inputName(leaf);
    if (leaf.route === "value") return name;
    if (leaf.route === "local") {
      setup.add(`var local_${name} = ${name}; `);
      return `local_${name}`;
    }
    const [word, type] = [wordFor(leaf.type), leaf.type.name];
    declarations.push(`var<private> last_${word}: ${type};`);
    if (leaf.route === "global") {
      setup.add(`last_${word} = ${name}; `);
      return `last_${word}`;
    }
    const body = `trace = trace * 5 + mark; last_${word} = x; return x;`;
    declarations.push(TRACE, `fn traced_${word}(x: ${type}, mark: u32) -> ${type} { ${body} }`);
    return `traced_${word}(${name}, ${leaf.id + 1})`;
  };
  const text = (term: Term): string => {
    if (term.kind === "input") return inputText(term);
    let next = 0;
    const written =
      term.kind === "literal"
        ? literalText(term)
        : term.operation.format.replace(/\$/g, () => text(term.operands[next++]));
    if (!term.isNamed) return written;
    const name = `t${setup.size}`;
    setup.add(`let ${name} = ${written}; `);
    return name;
  };
  const expression = text(root);
  return { setup: [...setup].join(""), expression, declarations };
}
