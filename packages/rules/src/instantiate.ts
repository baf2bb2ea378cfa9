import {
  type Builder,
  Copier,
  type Expression,
  mayFailEarly,
  type Node,
  nodeWith,
  type Statement,
  type Sym,
} from "@nanoshade/ir";
import { deferEarlyFailure } from "@nanoshade/wgsl";

/** What stands in a checked snippet for each of its holes, and what is to take its place. */
export interface Fillings {
  readonly operands: ReadonlyMap<Sym, Expression>;
  readonly statements?: ReadonlyMap<Statement, readonly Statement[]>;
}

/** An operand that has become a constant, or an override, may make WGSL reject an operation that it had accepted. */
export function keptValid(expression: Expression, b: Builder): Expression {
  return mayFailEarly(expression) ? deferEarlyFailure(expression, b) : expression;
}

/** Makes a shader's code out of a checked snippet: fills its holes, and moves its spans to where the builder is. */
export class Instantiator extends Copier {
  private readonly b: Builder;
  private readonly fillings: Fillings;
  private readonly ownConstants = new Set<Sym | undefined>();

  constructor(b: Builder, fillings: Fillings) {
    super();
    this.b = b;
    this.fillings = fillings;
  }

  override fresh(symbol: Sym): Sym {
    return super.fresh(symbol, symbol.with({ span: this.b.span }));
  }

  protected override skips(): boolean {
    return false;
  }

  protected override copied(original: Node): Node {
    const { span } = this.b;
    const operand = this.fillings.operands.get(original.op as Sym);
    if (operand) return operand;
    if (original.kind === "block")
      return nodeWith(original, { args: original.args.flatMap((each) => this.statement(each)) });
    if (original.kind === "constant" && this.ownConstants.has(original.op.name))
      return nodeWith(original, { op: { value: original.op.value, name: undefined }, span });
    const copy = nodeWith(super.copied(original), { span });
    if (copy.kind === "call") return this.b.call(copy.op, copy.args);
    return copy.type.kind === "void" ? copy : keptValid(copy as Expression, this.b);
  }

  private statement(original: Statement): Statement | readonly Statement[] {
    if (original.kind !== "const") return this.fillings.statements?.get(original) ?? this.copy(original);
    this.ownConstants.add(original.op.name);
    return [];
  }
}
