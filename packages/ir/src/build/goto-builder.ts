import { GraphBuilder, Label } from "../graph/builder.ts";
import type { Exit, GraphFunction } from "../graph/graph.ts";
import { reversePostorder } from "../graph/loops.ts";
import { reorderBlocks } from "../graph/reorder.ts";
import type { Sym } from "../symbol.ts";
import * as make from "../tree/make.ts";
import type { Expression, Statement, Store } from "../tree/node.ts";
import { bool, i32, u32 } from "../types/numeric.ts";
import { type Type, voidType } from "../types/type.ts";
import { CodeBuilder, type LocalOptions, localSymbol } from "./code-builder.ts";
import { BuildError, check, checkExpression } from "./misuse.ts";

/**
 * Builds the body of a function as blocks and jumps. Get one from `GraphModuleBuilder`. What a `let` holds lasts to
 * the end of its block, or for good if that is the first. Registers carry everything else from block to block.
 */
export class GotoBuilder extends CodeBuilder {
  private readonly graph = new GraphBuilder();
  private readonly entry = new Label();
  private readonly names = new Map<Label, string>();
  private readonly registers: Sym[] = [];
  /** The values that last until the next label is placed. */
  private readonly passing: Sym[] = [];
  private isInFirstBlock = true;
  private ifs = 0;

  /** A variable that lasts for the whole call, and starts at zero. Gives a pointer, for `load`, `store` and `access`. */
  register(type: Type, name = "r", options: LocalOptions = {}): Expression {
    this.zero(type);
    const symbol = localSymbol(name, type, options);
    this.registers.push(symbol);
    this.visible.add(symbol);
    return this.use(symbol);
  }

  /** A new register, which is set here. */
  override variable(initializer: Expression, name = "v", options?: LocalOptions): Expression {
    checkExpression(initializer, "an initializer");
    const register = this.register(initializer.type, name, options);
    this.store(register, initializer);
    return register;
  }

  override temporary(initializer: Expression, name = "t"): Expression {
    return this.variable(initializer, name);
  }

  /** A block that can be jumped to, before or after it is placed. The name is for messages. */
  label(name = `label${this.names.size}`): Label {
    const label = new Label();
    this.names.set(label, name);
    return label;
  }

  /** Starts a block. If the one before has not ended, it falls into this one. */
  place(label: Label): void {
    check(label.position < 0, `'${this.nameOf(label)}' is placed twice`);
    check(this.ifs === 0, `'${this.nameOf(label)}' is placed inside an if`);
    this.graph.jump(label);
    this.graph.place(label);
    this.isInFirstBlock = false;
    this.forgetFrom(0);
  }

  jump(target: Label): void {
    this.end("jump", undefined, [target]);
  }

  /** Without `whenFalse`, the code that follows runs if the condition is false. */
  branch(condition: Expression, whenTrue: Label, whenFalse?: Label): void {
    this.expect(condition, [bool], "a condition");
    const next = whenFalse ?? this.label();
    this.end("branch", condition, [whenTrue, next]);
    if (whenFalse) return;
    this.graph.place(next);
    this.isInFirstBlock = false;
  }

  /** An indirect branch, over a known set of targets. Without `otherwise`, the selector must be one of those listed. */
  branchIndirect(selector: Expression, targets: Iterable<readonly [number, Label]>, otherwise?: Label): void {
    this.expect(selector, [i32, u32], "a selector");
    const cases = [...targets];
    const keys = cases.map(([key]) => key);
    this.checkSelectors(selector, keys);
    const fallback = otherwise ?? cases.at(-1)?.[1];
    check(fallback, "an indirect branch has no target");
    const block = this.graph.current;
    this.end("switch", selector, [fallback, ...cases.map(([, label]) => label)]);
    (block as Label).selectors = keys;
  }

  /** Discards the fragment, and ends the invocation. */
  kill(): void {
    this.limitStages({ stages: ["fragment"], cause: "'kill'" });
    this.end("kill");
  }

  /** Promises that no run gets here. */
  unreachable(): void {
    this.end("unreachable");
  }

  /** Runs some instructions under a condition. They may end in a jump. */
  override if(condition: Expression, accept: () => void, reject?: () => void): void {
    const [whenTrue, whenFalse, after] = [this.label(), this.label(), this.label()];
    const { length } = this.passing;
    this.branch(condition, whenTrue, whenFalse);
    this.isInFirstBlock = false;
    this.ifs++;
    for (const [label, arm] of [
      [whenTrue, accept],
      [whenFalse, reject],
    ] as const) {
      this.graph.place(label);
      arm?.();
      this.graph.jump(after);
      this.forgetFrom(length);
    }
    this.ifs--;
    this.graph.place(after);
  }

  override block(): never {
    throw new BuildError("goto-style code has no nested blocks or loops: use labels");
  }

  override emit(statement: Statement): void {
    this.checkStatement(statement);
    if (statement.kind === "return") {
      this.end("return", statement.args[0]);
      return;
    }
    const { kind } = statement;
    check(
      kind === "let" || kind === "store" || kind === "evaluate" || kind === "discard",
      `a block cannot hold a '${kind}'`,
    );
    this.checkOpen();
    this.graph.add(statement);
    if (kind !== "let") return;
    this.visible.add(statement.op);
    if (!this.isInFirstBlock) this.passing.push(statement.op);
  }

  /** For the module's builder. */
  build(write: () => void): GraphFunction {
    const { graph, header, entry } = this;
    graph.place(entry);
    write();
    const last = graph.current;
    graph.end("return");
    this.isFinished = true;
    for (const [label, name] of this.names) {
      check(label.position >= 0 || label.predecessors.length === 0, `'${name}' is jumped to, but never placed`);
    }
    const zeroing = this.registers.map((symbol) => {
      const pointer = make.use(symbol);
      return make.store(pointer, make.zero(make.load(pointer).type)) as Store;
    });
    entry.instructions = [...zeroing, ...entry.instructions];
    const blocks = graph.finish();
    const order = reversePostorder(blocks);
    const fallsOff = last && header.symbol.type !== voidType && order.includes(last.position);
    check(!fallsOff, `'${header.name}' can end with no return`);
    return { ...header, locals: this.registers, blocks: reorderBlocks(blocks, order) };
  }

  private nameOf(label: Label): string {
    const name = this.names.get(label);
    check(name !== undefined, "a label belongs to another function");
    return name;
  }

  private checkOpen(): void {
    check(this.graph.current, "the block has ended: place a label first");
  }

  private end(exit: Exit["kind"], value?: Expression, targets: readonly Label[] = make.NO_ARGS): void {
    this.checkOpen();
    for (const target of targets) this.nameOf(target);
    this.graph.end(exit, value, targets);
  }

  private forgetFrom(position: number): void {
    for (const symbol of this.passing.splice(position)) this.visible.delete(symbol);
  }
}
