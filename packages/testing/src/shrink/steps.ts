/** The ways to make a module smaller. Each proposes edits, and is told whether they were kept. */
import { isAbstract, isConstructible, type Type } from "@nanoshade/ir";
import {
  current,
  isExpression,
  isStatement,
  letDeclaration,
  literal,
  NOTHING,
  type Piece,
  piecesOf,
  sequence,
  textOf,
  usesIn,
} from "./piece.ts";

export type Edit = readonly [piece: Piece, standIn: Piece];
export type Proposals = Generator<readonly Edit[], void, boolean>;
export type Step = (module: Piece) => Proposals;

const remove = (piece: Piece): Edit => [piece, NOTHING];
const present = (pieces: readonly Piece[]): Piece[] => pieces.map(current).filter((piece) => piece !== NOTHING);
const partNamed = ({ parts }: Piece, name: string): Piece | undefined =>
  present(parts).find((part) => part.name === name);
const listOf = ({ parts }: Piece): Piece => parts.findLast(({ kind }) => kind === "list") as Piece;
const bodyOf = (fn: Piece): Piece => (fn.parts.at(-1) as Piece).parts[1];
const functionsOf = (module: Piece): Piece[] => present(module.parts).filter(({ kind }) => kind === "function");
const isEntryPoint = (fn: Piece): boolean => current(fn.parts[0]) !== NOTHING;

/** Visits each piece before its parts, and then the parts of whatever has taken its place. */
function* eachPiece(root: Piece, visit: (piece: Piece) => Proposals): Proposals {
  const pending = [root];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (current(next) !== NOTHING) yield* visit(current(next));
    for (const part of current(next).parts) pending.push(part);
  }
}

/** Tries all the items at once, then each half, and so on: the later first, since they use the earlier. */
function* inHalves(items: readonly Piece[], editsFor: (some: readonly Piece[]) => Edit[]): Proposals {
  const edits = editsFor(items);
  if ((edits.length > 0 && (yield edits)) || items.length <= 1) return;
  const middle = items.length >> 1;
  yield* inHalves(items.slice(middle), editsFor);
  yield* inHalves(items.slice(0, middle), editsFor);
}

function simplestValues(type: Type | undefined): string[] {
  if (!type) return [];
  if (type.kind !== "scalar") {
    if (!isConstructible(type) || isAbstract(type)) return [];
    return type.kind === "vector" ? [`${type.name}()`, `${type.name}(1)`] : [`${type.name}()`];
  }
  if (type.family === "bool") return ["false", "true"];
  const suffix = type.name === "f16" ? "h" : type.family === "float" ? ".0" : type.name === "u32" ? "u" : "";
  return [`0${suffix}`, `1${suffix}`];
}

/** A statement that must stay can still stop using others. */
function blank(statement: Piece): Edit[] {
  const holder = statement.kind === "return" ? present(statement.parts)[0] : partNamed(statement, "=");
  const value = holder && current(holder.parts[0]);
  const simplest = simplestValues(value?.type).at(-1);
  return value && simplest && value.kind !== "literal" ? [[value, literal(simplest)]] : [];
}

/** Removes statements, but for those that the rest of their block cannot do without. */
function clearing(block: Piece, some: readonly Piece[]): Edit[] {
  const leaving = new Set(some);
  const used = usesIn(present(block.parts).filter((piece) => !leaving.has(piece)));
  return some.flatMap((piece) => {
    if (piece.kind === "return" && present(piece.parts).length > 0) return blank(piece);
    return piece.kind === "declaration" && used.has(piece.name) ? blank(piece) : [remove(piece)];
  });
}

const emptyFunctions: Step = (module) =>
  inHalves(functionsOf(module), (some) => some.flatMap((fn) => clearing(bodyOf(fn), present(bodyOf(fn).parts))));

/** Goes on while that leaves more unused. */
const removeUnused: Step = function* (module) {
  const tried = new Set<Piece>();
  for (;;) {
    const uses = usesIn([module]);
    const unused = present(module.parts).filter((piece) => !uses.has(piece.name) && !tried.has(piece));
    if (unused.length === 0) return;
    for (const piece of unused) tried.add(piece);
    // Entry points and directives have no uses, and are the likeliest to be needed.
    const isRoot = (piece: Piece): boolean => piece.name === "" || (piece.kind === "function" && isEntryPoint(piece));
    for (const roots of [false, true]) {
      yield* inHalves(
        unused.filter((piece) => isRoot(piece) === roots),
        (some) => some.map(remove),
      );
    }
  }
};

const removeStatements: Step = (module) =>
  eachPiece(module, function* (piece) {
    if (piece.kind !== "sequence" || piece === module) return;
    yield* inHalves(present(piece.parts), (some) => clearing(piece, some));
    for (const last of present(piece.parts)) if (last.kind === "return") yield [remove(last)];
  });

/** Replaces a statement with the contents of one of its blocks. */
const unwrapStatements: Step = (module) =>
  eachPiece(module, function* (piece) {
    if (piece.kind !== "statement") return;
    const blocks = piecesOf(piece, (part) => part.name !== "{" || part === piece).filter(
      ({ kind, name }) => kind === "fixed" && name === "{",
    );
    const start = piece.name === "for" ? present(present(piece.parts.slice(1, 2))[0]?.parts ?? [])[0] : undefined;
    const counter = start && partNamed(start, "=");
    for (const { parts } of blocks) {
      if (yield [[piece, parts[1]]]) return;
      if (counter && (yield [[piece, sequence([letDeclaration(start.name, counter.parts[0]), parts[1]])]])) return;
    }
  });

/** The nearest expressions inside it that have its type, and its operands, which may do where any type will. */
function innerExpressions(expression: Piece): Piece[] {
  const fits = (piece: Piece): boolean =>
    piece !== expression && !!piece.type && piece.type.name === expression.type?.name;
  const sameType = piecesOf(expression, (piece) => !fits(piece)).filter(fits);
  const operands = piecesOf(expression, (piece) => piece === expression || !isExpression(piece)).filter(isExpression);
  return [...new Set([...sameType, ...operands.slice(1)])];
}

function* simplify(expression: Piece): Proposals {
  const { type, kind } = expression;
  const guesses = kind === "literal" ? ["1"] : kind === "use" ? [] : ["0", "true"];
  for (const text of type ? simplestValues(type) : guesses) {
    if ((kind === "call" && text === textOf(expression)) || (yield [[expression, literal(text)]])) return;
  }
  for (const inner of innerExpressions(expression)) {
    if (yield [[expression, inner]]) return yield* simplify(inner);
  }
}

const simplifyExpressions: Step = (module) =>
  eachPiece(module, function* (piece) {
    if (isExpression(piece)) yield* simplify(piece);
  });

const removeOptionalParts: Step = (module) =>
  eachPiece(module, function* (piece) {
    if (piece.kind === "optional") yield [remove(piece)];
    const result = piece.kind === "function" ? partNamed(piece, "->") : undefined;
    if (!result) return;
    const values = piecesOf(piece).flatMap(({ kind, parts }) => (kind === "return" ? present(parts) : []));
    yield [result, ...values].map(remove);
  });

function callsByName(module: Piece): Map<string, Piece[]> {
  const calls = new Map<string, Piece[]>();
  for (const piece of piecesOf(module)) {
    if (piece.kind !== "call") continue;
    if (!calls.has(piece.name)) calls.set(piece.name, []);
    calls.get(piece.name)?.push(piece);
  }
  return calls;
}

/** Removes parameters and members, each with its argument in every call or constructor. */
const removeFields: Step = function* (module) {
  const calls = callsByName(module);
  for (const owner of present(module.parts)) {
    if (owner.kind !== "function" && owner.kind !== "struct") continue;
    const { parts } = listOf(owner);
    const argumentsOf = (field: Piece): Piece[] =>
      present((calls.get(owner.name) ?? []).map((call) => listOf(call).parts[parts.indexOf(field)] ?? NOTHING));
    yield* inHalves(present(parts), (some) => some.flatMap((field) => [field, ...argumentsOf(field)].map(remove)));
  }
};

/** Writes a declaration's value, or an alias's type, at each of its uses. */
const inlineDeclarations: Step = (module) =>
  eachPiece(module, function* (block) {
    if (block.kind !== "sequence") return;
    const items = present(block.parts);
    for (const [position, declaration] of items.entries()) {
      const value = declaration.kind === "declaration" ? present(declaration.parts).at(-1) : undefined;
      if (!value || value.name === ":") continue;
      const scope = block === module ? items.toSpliced(position, 1) : items.slice(position + 1);
      const uses = piecesOf(sequence(scope)).filter(({ kind, name }) => kind === "use" && name === declaration.name);
      const standIn = value.kind === "optional" ? value.parts[0] : value;
      // At module scope, a declaration that is not valid may be defined in terms of itself.
      if (uses.some((use) => piecesOf(standIn).includes(use))) continue;
      yield [remove(declaration), ...uses.map((use): Edit => [use, standIn])];
    }
  });

/** Writes an assignment's value where its block later names the same place, which shortens a chain of variables. */
const forwardAssignments: Step = (module) =>
  eachPiece(module, function* (block) {
    if (block.kind !== "sequence") return;
    const items = present(block.parts);
    for (const [position, assignment] of items.entries()) {
      if (assignment.kind !== "statement" || assignment.name !== "assignment") continue;
      const [target, , value] = assignment.parts.map(current);
      const [place, inValue] = [textOf(target), new Set(piecesOf(value))];
      const reads = piecesOf(sequence(items.slice(position + 1))).filter(
        (piece) => piece.kind === target.kind && piece.name === target.name && textOf(piece) === place,
      );
      // Inlining shares pieces, and one must not come to stand inside itself.
      if (reads.length === 0 || reads.some((read) => inValue.has(read))) continue;
      yield [remove(assignment), ...reads.map((read): Edit => [read, value])];
    }
  });

/** Moves the body of a function that is called once to just before the statement that calls it. */
const inlineFunctions: Step = function* (module) {
  for (const fn of functionsOf(module)) {
    const [call, ...others] = callsByName(module).get(fn.name) ?? [];
    if (!call || others.length > 0 || piecesOf(fn).includes(call)) continue;
    const holdsCall = (piece: Piece): boolean => piecesOf(piece, ({ kind }) => kind !== "sequence").includes(call);
    const statement = piecesOf(module).find((piece) => isStatement(piece) && holdsCall(piece));
    if (!statement) continue;
    const args = present(listOf(call).parts);
    const lets = present(listOf(fn).parts).map(({ name }, i) => letDeclaration(name, args[i] ?? NOTHING));
    const body = present(bodyOf(fn).parts);
    const result = body.at(-1)?.kind === "return" ? present((body.pop() as Piece).parts)[0] : undefined;
    const rest: Piece = { ...statement };
    if (result && (yield [remove(fn), [call, result.parts[0]], [statement, sequence([...lets, ...body, rest])]]))
      continue;
    yield [remove(fn), [statement, sequence([...lets, ...body])]];
  }
};

/** Those that remove most for the fewest tries come first. */
export const COARSE_STEPS: readonly Step[] = [
  removeUnused,
  emptyFunctions,
  removeUnused,
  removeStatements,
  removeUnused,
];

export const FINE_STEPS: readonly Step[] = [
  unwrapStatements,
  simplifyExpressions,
  removeStatements,
  removeUnused,
  removeFields,
  removeOptionalParts,
  inlineFunctions,
  inlineDeclarations,
  forwardAssignments,
];
