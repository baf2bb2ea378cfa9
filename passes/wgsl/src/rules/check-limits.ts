import {
  type Block,
  definePass,
  excessOf,
  Has,
  Inexpressible,
  LIMITS,
  mayBeTooLarge,
  type Node,
  type Sym,
  storedType,
  type Tree,
  type Type,
  walkWhere,
} from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";
import { firstUse } from "@nanoshade/transform";

/** As Chrome counts: one for a statement, one for a case and one for a block, but none for the block of an `else if`. */
const MAX_NESTING = 127;

/** How a type has too many members or elements. Padding can take past a limit what was read within it. */
function excessOfParts(type: Type, isInStorage: boolean): string | undefined {
  if (type.kind === "struct" && type.members.length > LIMITS.members)
    return `a structure of more than ${LIMITS.members} members`;
  const isTooLong = type.kind === "array" && type.count > LIMITS.arrayLength && !isInStorage;
  return isTooLong ? `an array of over ${LIMITS.arrayLength} elements outside a storage buffer` : undefined;
}

class LimitChecker {
  private readonly tree: Tree;
  /** The large types that have passed, each with whether that was only in a storage buffer. */
  private readonly passed = new Map<Type, boolean>();
  /** The function at hand, which is blamed for a node that has no place of its own. */
  span: Span = 0;

  constructor(tree: Tree) {
    this.tree = tree;
  }

  type(given: Type, blamed: Span | Sym, isInStorage = given.kind === "pointer" && given.space === "storage"): void {
    const type = storedType(given);
    if (!mayBeTooLarge(type) || this.passed.get(type) === false || (isInStorage && this.passed.has(type))) return;
    const excess = excessOf(type) ?? excessOfParts(type, isInStorage);
    if (excess) throw this.refusal(excess, typeof blamed === "number" ? blamed : firstUse(this.tree.functions, blamed));
    if (type.kind === "array") this.type(type.element, blamed, isInStorage);
    if (type.kind === "struct") for (const member of type.members) this.type(member.type, blamed, isInStorage);
    this.passed.set(type, isInStorage);
  }

  body(body: Block): void {
    this.nesting(body, 1);
    walkWhere(body, Has.Composite | Has.Switch, ({ kind, op, type, args, span }) => {
      if (kind === "switch" && args.length - 1 > LIMITS.selectors)
        throw this.refusal(`a switch of over ${LIMITS.selectors} cases`, span);
      if (kind !== "index") this.type(kind === "var" ? op.type : type, span);
    });
  }

  private nesting({ kind, args, span, height }: Node, nesting: number): void {
    if (nesting + height <= MAX_NESTING) return;
    if (nesting > MAX_NESTING) throw this.refusal(`statements that nest more than ${MAX_NESTING} deep`, span);
    for (let i = 0; i < args.length; i++) {
      const arg = args[i];
      const isElseIf = kind === "if" && i === 2 && arg.args.length === 1 && arg.args[0].kind === "if";
      if (arg.type.kind === "void" && kind !== "evaluate") this.nesting(arg, isElseIf ? nesting : nesting + 1);
      else if (arg.height > LIMITS.expressionDepth)
        throw this.refusal(`an expression that nests more than ${LIMITS.expressionDepth} deep`, arg.span);
    }
  }

  private refusal(feature: string, span: Span): Inexpressible {
    return new Inexpressible(this.tree, feature, span || this.span);
  }
}

/**
 * SPIR-V allows deeper nesting and longer arrays than browsers do. This changes nothing.
 *
 * Accepts: `var<private> a: array<u32, 65535>;`
 * Rejects: `var<private> a: array<u32, 65536>;`
 */
export const checkLimits = definePass({
  name: "check-limits",
  summary: "Refuses what nests too deeply, or is too large, for a browser",
  target: "WGSL",
  run(tree) {
    const checker = new LimitChecker(tree);
    for (const { symbol } of tree.globals) checker.type(symbol.type, symbol);
    for (const { symbol, parameters, locals, body } of tree.functions) {
      checker.span = symbol.span;
      checker.type(symbol.type, symbol.span);
      for (const local of locals) checker.type(local.type, symbol.span);
      for (const parameter of parameters) checker.type(parameter.symbol.type, symbol.span);
      if (parameters.length > LIMITS.parameters) {
        throw new Inexpressible(tree, `more than ${LIMITS.parameters} parameters and inputs`, symbol.span);
      }
      checker.body(body);
    }
    return tree;
  },
});
