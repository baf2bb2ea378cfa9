import type { Expression } from "@nanoshade/ir";
import {
  Allowance,
  Builder,
  type Constant,
  definePass,
  functionOf,
  Has,
  isComposite,
  make,
  moduleWith,
  partCount,
  partType,
  pointerTo,
  rewrite,
  Sym,
  sameType,
  storedType,
  type Tree,
  type TreeFunction,
  type Type,
  type Value,
  withArgs,
} from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";

/** A zero of more bytes than this is too long to write out. */
const MAX_WRITTEN_BYTES = 256;

const isLarge = ({ size }: Type): boolean => size > MAX_WRITTEN_BYTES;

/** A constant can hold another many times over, so those that were found to have none are kept in `cleared`. */
function holdsLargeZero(value: Value, type: Type, cleared: Set<Value>): boolean {
  if (!isLarge(type) || !isComposite(value) || cleared.has(value)) return false;
  if (value.length === 0 || value.some((part, i) => holdsLargeZero(part, partType(type, i), cleared))) return true;
  cleared.add(value);
  return false;
}

export const hasLargeZero = ({ op, type }: Constant): boolean =>
  isLarge(type) && holdsLargeZero(op.value, type, new Set());

class Zeros {
  /** Each comes after those that it calls. */
  readonly functions: TreeFunction[] = [];
  private readonly allowance: Allowance;

  constructor(tree: Tree) {
    this.allowance = new Allowance(tree, "writing out constants");
  }

  /** The same value, with a call in place of each large zero in it. */
  filled(constant: Constant, b: Builder): Expression {
    if (!hasLargeZero(constant)) return constant;
    const { type, op } = constant;
    const parts = op.value as readonly Value[];
    if (parts.length === 0) return b.call(this.functionFor(type, b.span), []);
    this.allowance.spend(parts.length, b.span);
    return b.construct(
      type,
      parts.map((part, i) => this.filled(make.constant(partType(type, i), part), b)),
    );
  }

  private functionFor(type: Type, span: Span): Sym {
    const known = this.functions.find(({ symbol }) => sameType(symbol.type, type));
    if (known) return known.symbol;
    const b = new Builder();
    b.span = span;
    const zeroPart = (position: number): Expression => this.filled(b.zero(partType(type, position)), b);
    const locals = type.kind === "array" ? [new Sym("var", "zeros", pointerTo(type, "function"))] : [];
    const body = b.block(() => {
      if (type.kind === "struct")
        return b.return(
          b.construct(
            type,
            type.members.map((_, i) => zeroPart(i)),
          ),
        );
      const zeros = b.use(locals[0]);
      b.forRange(b.u32(0), b.u32(partCount(type)), 1, (i) => b.store(b.index(zeros, i, "unguarded"), zeroPart(0)));
      b.return(b.load(zeros));
    });
    const symbol = new Sym("function", `zero_${type.kind === "struct" ? type.name : "array"}`, type, span);
    this.functions.push(functionOf({ symbol, name: symbol.name, parameters: [], locals }, body));
    return symbol;
  }
}

/**
 * GLSL has no short way to write the zero of an array, so a function fills a large one in a loop.
 *
 * Before: `var stack: array<u32, 500>;`
 * After:  `var stack = zero_array();`
 */
export const fillLargeZeros = definePass({
  name: "fill-large-zeros",
  summary: "Makes each large zero in a function, with a loop",
  introduces: ["local-declaration"],
  run(tree) {
    const zeros = new Zeros(tree);
    const filled = rewrite({
      only: Has.Composite,
      constant: (constant, b) => zeros.filled(constant, b),
      var(declaration, b) {
        const type = storedType(declaration.op.type);
        if (declaration.args.length > 0 || !isLarge(type)) return undefined;
        return withArgs(declaration, [zeros.filled(b.zero(type), b)]);
      },
    })(tree);
    return filled === tree ? tree : moduleWith(filled, { functions: [...zeros.functions, ...filled.functions] });
  },
});
