import {
  type Atom,
  type BasicBlock,
  define,
  type Exit,
  type Expression,
  fold,
  type GraphFunction,
  type Instruction,
  make,
  mapShared,
  type Node,
  ORDERED,
  type Phi,
  Sym,
  sameValue,
  withArgs,
  withBlocks,
  withContents,
  withValue,
} from "@nanoshade/ir";

export const isAtom = (node: Node): node is Atom => node.kind === "value" || node.kind === "constant";

export function hasOnlyAtoms({ args }: Node): boolean {
  for (let i = 0; i < args.length; i++) if (!isAtom(args[i])) return false;
  return true;
}

/** A constant can hold another many times over, and would then be far larger written out than the code that makes it. */
const MAX_CONSTANT_BYTES = 4096;

export const folded = (node: Expression): Expression =>
  node.kind === "construct" && node.type.size > MAX_CONSTANT_BYTES ? node : fold(node);

export function sameAtom(a: Expression, b: Expression): boolean {
  if (a.kind !== "constant" || b.kind !== "constant") return a.kind === "value" && a.op === b.op;
  return a.type === b.type && sameValue(a.op.value, b.op.value);
}

/** Each rule returns a replacement, or nothing to keep what it was given. Operands have been rewritten already. */
export interface ValueRules {
  /** All the blocks, each after those that dominate it. Their own order unless given. */
  readonly order?: readonly number[];
  /** Called first for each block. */
  enter?(site: Site): void;
  phi?(phi: Phi, site: Site): Atom | undefined;
  /** Called for every expression that has operands, and again for what it returns. */
  value?(node: Expression, site: Site): Expression | undefined;
  /** `null` removes the instruction. */
  instruction?(node: Instruction, site: Site): Instruction | null | undefined;
  /** Called last for each block. */
  exit?(exit: Exit, site: Site): Exit | undefined;
}

/** Where a rule is being applied, and what is known there. */
export class Site {
  block = 0;
  private readonly rules: ValueRules;
  private readonly replacements = new Map<Sym, Atom>();
  private readonly definitions = new Map<Sym, Expression>();
  private instructions: Instruction[] = [];

  constructor(rules: ValueRules) {
    this.rules = rules;
  }

  /** The operation that gives a `let` its value, if it can be repeated anywhere. Otherwise the expression itself. */
  definitionOf(node: Expression): Expression {
    return (node.kind === "value" && this.definitions.get(node.op)) || node;
  }

  /** What an operand of a phi has become so far. */
  current(atom: Atom): Atom {
    return (atom.kind === "value" && this.replacements.get(atom.op)) || atom;
  }

  /** Evaluates an expression ahead of the instruction that is being rewritten. */
  name(expression: Expression): Atom {
    const value = this.simplified(folded(expression));
    if (isAtom(value)) return value;
    const symbol = new Sym("let", "", value.type);
    this.emit(define(symbol, value));
    return make.use(symbol, value.span) as Atom;
  }

  /** Adds an instruction ahead of the one that is being rewritten. A `let` that only copies gives way to its value. */
  emit(instruction: Instruction): void {
    if (instruction.kind === "let") {
      const value = instruction.args[0];
      if (isAtom(value)) {
        this.replacements.set(instruction.op, value);
        return;
      }
      if (!(value.has & ORDERED) && hasOnlyAtoms(value)) this.definitions.set(instruction.op, value);
    }
    this.instructions.push(instruction);
  }

  rewrite(fn: GraphFunction): GraphFunction {
    const blocks = fn.blocks.slice();
    for (let i = 0; i < blocks.length; i++) {
      this.block = this.rules.order?.[i] ?? i;
      blocks[this.block] = this.rewriteBlock(blocks[this.block]);
    }
    // A phi can name a value that is defined further on.
    return withBlocks(fn, this.replacements.size === 0 ? blocks : blocks.map((block) => this.withCurrentPhis(block)));
  }

  private rewriteBlock(block: BasicBlock): BasicBlock {
    const { rules } = this;
    this.instructions = [];
    rules.enter?.(this);
    const phis = rules.phi && block.phis.length > 0 ? block.phis.filter((phi) => this.keeps(phi)) : block.phis;
    for (let i = 0; i < block.instructions.length; i++) {
      const instruction = this.withOperands(block.instructions[i]);
      const result = rules.instruction?.(instruction, this);
      if (result !== null) this.emit(result ?? instruction);
    }
    const exit = withValue(block.exit, block.exit.value && this.visit(block.exit.value));
    const finalExit = rules.exit?.(exit, this) ?? exit;
    return withContents(block, this.instructions, finalExit, phis);
  }

  private keeps(phi: Phi): boolean {
    const value = this.rules.phi?.(phi, this);
    if (value) this.replacements.set(phi.symbol, value);
    return !value;
  }

  private withCurrentPhis(block: BasicBlock): BasicBlock {
    const phis = mapShared(block.phis, (phi) => {
      const incoming = mapShared(phi.incoming, (operand) => {
        const value = this.current(operand.value);
        return value === operand.value ? operand : { from: operand.from, value };
      });
      return incoming === phi.incoming ? phi : { symbol: phi.symbol, incoming };
    });
    return withContents(block, block.instructions, block.exit, phis);
  }

  private visit(node: Expression): Expression {
    if (node.kind === "value") return this.replacements.get(node.op) ?? node;
    return node.args.length === 0 ? node : this.simplified(this.withOperands(node));
  }

  private withOperands<N extends Expression | Instruction>(node: N): N {
    let args: Expression[] | undefined;
    for (let i = 0; i < node.args.length; i++) {
      const arg = this.visit(node.args[i] as Expression);
      if (arg === node.args[i]) continue;
      args ??= node.args.slice();
      args[i] = arg;
    }
    return args ? withArgs(node, args) : node;
  }

  private simplified(original: Expression): Expression {
    let node = original;
    while (node.args.length > 0) {
      const result = this.rules.value?.(node, this);
      if (result === undefined || result === node) break;
      node = folded(result);
    }
    return node;
  }
}

/** Rewrites a function from its entry on, so that each rule sees what the definitions of its operands have become. */
export const rewriteValues = (fn: GraphFunction, rules: ValueRules): GraphFunction => new Site(rules).rewrite(fn);
