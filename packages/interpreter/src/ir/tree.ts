import type { Block, Expression, If, Loop, Statement, Switch, Sym, TreeFunction } from "@nanoshade/ir";
import { RunError } from "../outcome.ts";
import { EntryPointCompiler } from "./entry-point.ts";

export class TreeCompiler extends EntryPointCompiler<TreeFunction> {
  /** Where `break` and `continue` go from here. */
  private targets = { break: -1, continue: -1 };
  private readonly exits = new Map<Sym, number>();

  protected body({ body }: TreeFunction): void {
    this.block(body);
    this.return(undefined);
  }

  private block({ args }: Block): void {
    for (const statement of args) this.statement(statement);
  }

  protected statement(statement: Statement): void {
    const { asm } = this;
    switch (statement.kind) {
      case "block":
        this.block(statement);
        break;
      case "const":
        break;
      case "var": {
        const place = this.variable(statement.op);
        if (statement.args[0]) this.assign(place, statement.args[0], statement.span);
        else asm.clear(place.offset, place.layout.scalars, "zero");
        break;
      }
      case "if":
        this.if(statement);
        break;
      case "switch":
        this.switch(statement);
        break;
      case "loop":
        this.loop(statement);
        break;
      case "break":
      case "continue":
        asm.jump(this.targets[statement.kind]);
        break;
      case "break-if": {
        const onward = asm.label();
        asm.branch(this.branchingOn("if", statement.args[0]), this.targets.break, onward);
        asm.mark(onward);
        break;
      }
      case "labelled": {
        const end = asm.label();
        this.exits.set(statement.op, end);
        this.block(statement.args[0]);
        asm.mark(end);
        break;
      }
      case "exit":
        asm.jump(this.exits.get(statement.op) as number);
        break;
      case "return":
        this.return(statement.args[0]);
        break;
      case "extended":
        throw new RunError("unsupported", `'${statement.args[0].op.name}' has not been replaced by its meaning`);
      default:
        this.instruction(statement);
    }
  }

  /** Emits what an `if` or a `switch` chooses by. */
  protected branchingOn(_keyword: string, expression: Expression): number {
    return this.condition(expression);
  }

  private if({ args: [condition, ifTrue, ifFalse] }: If): void {
    const { asm } = this;
    const end = asm.label();
    const [first, second] = [ifTrue, ifFalse].map(({ args }) => (args.length > 0 ? asm.label() : end));
    asm.branch(this.branchingOn("if", condition), first, second);
    if (first !== end) asm.mark(first);
    this.block(ifTrue);
    if (first !== end && second !== end) asm.jump(end);
    if (second !== end) asm.mark(second);
    this.block(ifFalse);
    asm.mark(end);
  }

  private switch({ args: [selector, ...cases] }: Switch): void {
    const { asm, targets } = this;
    const end = asm.label();
    // The default comes first, as it does in Graph, so that a subgroup takes the cases in the same order.
    const ordered = cases.toSorted((a, b) => Number(b.op.includes("default")) - Number(a.op.includes("default")));
    const labels = ordered.map(() => asm.label());
    const table = new Map<number, number>();
    for (const [i, { op }] of ordered.entries())
      for (const value of op) if (value !== "default") table.set(value | 0, labels[i]);
    asm.switch(this.branchingOn("switch", selector), table, labels[0]);
    this.targets = { ...targets, break: end };
    for (const [i, { args }] of ordered.entries()) {
      asm.mark(labels[i]);
      this.block(args[0]);
      asm.jump(end);
    }
    this.targets = targets;
    asm.mark(end);
  }

  private loop({ args: [body, continuing], span }: Loop): void {
    const { asm, targets } = this;
    const head = asm.label();
    const own = { break: asm.label(), continue: asm.label() };
    this.targets = own;
    asm.mark(head);
    this.block(body);
    asm.mark(own.continue);
    this.block(continuing);
    asm.origin = span;
    asm.jump(head);
    asm.mark(own.break);
    this.targets = targets;
  }
}
