import type {
  Block,
  DiagnosticFilter,
  Expression,
  If,
  Instruction,
  Loop,
  Statement,
  Store,
  Switch,
  Sym,
} from "@nanoshade/ir";
import { Has, i32, make, Scalars, sameNode, storedType, voidType, walk } from "@nanoshade/ir";
import { NO_SPAN } from "@nanoshade/pipeline";
import { ExpressionPrinter } from "./expressions.ts";
import { isSpellable } from "./types.ts";

const COMPOUND_OPERATORS = new Set(["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"]);

const RUN_OF_LINES = 256;

export const filterText = ({ severity, rule }: DiagnosticFilter): string => `diagnostic(${severity}, ${rule})`;

export const filterAttributes = ({ op }: Block): string =>
  op?.map((filter) => `@${filterText(filter)} `).join("") ?? "";

/** The condition that a loop tests before each trip, if it starts as `breakUnless` makes it. */
function entryCondition({ args: [body] }: Loop): Expression | undefined {
  const first = body.args[0];
  if (first?.kind !== "if" || body.op) return undefined;
  const [condition, accept, reject] = first.args;
  return accept.args.length === 0 && reject.args.length === 1 && reject.args[0].kind === "break"
    ? condition
    : undefined;
}

/** Indentation stops at 64 levels, or the text would grow with the square of the depth. */
const MAX_INDENT = /* @__PURE__ */ " ".repeat(128);

const isUpdate = (statement: Statement): boolean => statement.kind === "store" || statement.kind === "evaluate";

/** Prints statements, a line at a time. It recovers `else if`, `for`, `while` and compound assignment. */
export class StatementPrinter extends ExpressionPrinter {
  readonly lines: string[] = [];
  protected indent = "";
  /** How many of `lines` are runs of lines that have been joined. */
  private joined = 0;

  line(text: string): void {
    this.lines.push(this.indent + this.room.take(text));
  }

  /** A line is a tree of small strings until it is joined, and many such trees are slow to keep. */
  protected joinLines(): void {
    const { lines, joined } = this;
    if (lines.length - joined > RUN_OF_LINES) this.joined = lines.push(lines.splice(joined).join("\n"));
  }

  protected declare(symbol: Sym): string {
    return this.names.declare(symbol, symbol.name, symbol.span !== NO_SPAN);
  }

  /** Starts an indented scope, and returns what `close` needs to end it. */
  protected open(heading: string): string {
    this.line(heading);
    const outer = this.indent;
    this.indent = MAX_INDENT.slice(0, outer.length + 2);
    this.names.enterScope();
    return outer;
  }

  protected close(outer: string, ending: string | undefined): void {
    this.names.leaveScope();
    this.indent = outer;
    if (ending) this.line(ending);
  }

  protected statements({ args }: Block, from = 0): void {
    for (let i = from; i < args.length; i++) {
      this.statement(args[i]);
      this.joinLines();
    }
  }

  /** A variable that starts at zero. */
  protected variable(symbol: Sym): string {
    const type = storedType(symbol.type);
    const rest = isSpellable(type) ? `: ${this.type(type)}` : ` = ${this.expression(make.zero(type))}`;
    return `var ${this.declare(symbol)}${rest}`;
  }

  /** A statement that fits in the header of a `for` loop, without its semicolon. */
  protected simple(node: Statement | Instruction): string {
    switch (node.kind) {
      case "let":
      case "var": {
        if (!node.args[0]) return this.variable(node.op);
        // The name is not in scope in its own initializer.
        const initializer = this.expression(node.args[0], "makes-concrete");
        return `${node.kind === "let" ? "let " : "var "}${this.declare(node.op)} = ${initializer}`;
      }
      case "const": {
        const value = this.value(node.op.value, node.op.name.type, false);
        return `const ${this.declare(node.op.name)} = ${value}`;
      }
      case "store":
        return this.assignment(node);
      case "evaluate": {
        const [value] = node.args;
        const standsAlone =
          value.kind === "call" || value.type === voidType || (value.kind === "builtin" && value.op.row.mayIgnore);
        return (standsAlone ? "" : "_ = ") + this.expression(value, "keeps-abstract");
      }
      case "return":
        return node.args[0] ? `return ${this.expression(node.args[0])}` : "return";
      case "exit":
        return `exit ${this.names.of(node.op)}`;
      case "break-if":
        return `break if ${this.expression(node.args[0])}`;
      case "discard":
        return node.op ? `discard /* ${node.op} */` : node.kind;
      default:
        return node.kind;
    }
  }

  private assignment({ args: [pointer, value] }: Store): string {
    const target = this.reference(pointer);
    const isCompound =
      value.kind === "builtin" &&
      value.args.length === 2 &&
      value.args[0].kind === "load" &&
      sameNode(value.args[0].args[0], pointer) &&
      !(pointer.has & Has.Effect) &&
      COMPOUND_OPERATORS.has(value.op.name);
    if (!isCompound) return `${target} = ${this.expression(value)}`;
    const { name } = value.op;
    const step = value.args[1];
    const isStep = step.kind === "constant" && step.op.value === 1 && !step.op.name && value.type.kind === "scalar";
    const counts = isStep && value.type.bit & Scalars.integer && (name === "+" || name === "-");
    return counts
      ? `${pointer.kind === "value" ? `(${target})` : target}${name}${name}`
      : `${target} ${name}= ${this.rightOperand(value)}`;
  }

  private statement(node: Statement): void {
    this.room.moveTo(node.span);
    if (node.kind === "if") this.if(node, "");
    else if (node.kind === "loop") this.loop(node, undefined);
    else if (node.kind === "switch") this.switch(node);
    else if (node.kind === "block") this.nestedBlock(node);
    else if (node.kind === "labelled") this.braced(`${this.declare(node.op)}: `, node.args[0], "}");
    else this.line(`${this.simple(node)};`);
  }

  private braced(heading: string, block: Block, ending: string | undefined): void {
    const outer = this.open(`${heading}${filterAttributes(block)}{`);
    this.statements(block);
    this.close(outer, ending);
  }

  private nestedBlock(block: Block): void {
    const [first, second] = block.args;
    const declares = first?.kind === "var" || first?.kind === "let" || first?.kind === "const";
    const startsLoop = !block.op && block.args.length === 2 && second.kind === "loop" && (declares || isUpdate(first));
    if (startsLoop && entryCondition(second) && this.fitsForHeader(second, first.op)) this.loop(second, first);
    else this.braced("", block, "}");
  }

  private if({ args: [condition, accept, reject] }: If, prefix: string): void {
    this.braced(`${prefix}if ${this.expression(condition)} `, accept, reject.args.length === 0 ? "}" : undefined);
    const [only] = reject.args;
    if (reject.args.length === 1 && only.kind === "if" && !reject.op) this.if(only, "} else ");
    else if (only) this.braced("} else ", reject, "}");
  }

  private switch({ args: [selector, ...cases] }: Switch): void {
    const outer = this.open(`switch ${this.expression(selector, "makes-concrete")} {`);
    for (const { op, args } of cases) {
      const selectors = op.map((value) => (value === "default" || selector.type === i32 ? value : `${value}u`));
      this.braced(
        op.length === 1 && op[0] === "default" ? "default: " : `case ${selectors.join(", ")}: `,
        args[0],
        "}",
      );
    }
    this.close(outer, "}");
  }

  /** Whether the continuing block is at most one update, which uses nothing that the loop's body declares. */
  private fitsForHeader({ args: [body, continuing] }: Loop, declaredInHeader: unknown): boolean {
    if (continuing.args.length === 0) return true;
    if (continuing.args.length > 1 || continuing.op || body.op || !isUpdate(continuing.args[0])) return false;
    let fits = true;
    walk(continuing, ({ kind, op }) => {
      if (kind === "value" || kind === "variable") fits &&= op === declaredInHeader || this.names.isInScope(op);
    });
    return fits;
  }

  private loop(loop: Loop, initializer: Statement | undefined): void {
    const [body, continuing] = loop.args;
    const condition = entryCondition(loop);
    if (!condition || !this.fitsForHeader(loop, initializer?.op)) {
      const outer = this.open(`loop ${filterAttributes(body)}{`);
      this.statements(body);
      if (continuing.args.length > 0) this.braced("continuing ", continuing, "}");
      this.close(outer, "}");
      return;
    }
    this.names.enterScope();
    const start = initializer ? this.simple(initializer) : "";
    const test = this.expression(condition);
    const update = continuing.args.length > 0 ? ` ${this.simple(continuing.args[0])}` : "";
    const outer = this.open(start || update ? `for (${start}; ${test};${update}) {` : `while ${test} {`);
    this.statements(body, 1);
    this.close(outer, "}");
    this.names.leaveScope();
  }
}
