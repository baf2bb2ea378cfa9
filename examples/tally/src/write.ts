import { definePass, SourceError, type Span } from "nanoshade";
import {
  bool,
  type Expression,
  type Global,
  type PointerType,
  type Statement,
  type Sym,
  type TreeFunction,
  u32,
} from "nanoshade/ir";
import { complement } from "./expand-complement.ts";
import { isKeyword, isOperator, tallyText } from "./syntax.ts";

function refuse(what: string, span: Span): never {
  throw new SourceError("inexpressible", `Tally cannot express ${what}`, span);
}

class Writer {
  private readonly names = new Map<Sym, string>();
  private readonly taken = new Set<string>();

  buffer({ symbol, name, group, binding }: Global): string {
    const { space, access, element } = symbol.type as PointerType;
    if (space !== "storage" || element !== u32) refuse("a variable that is not one u32 in storage", symbol.span);
    return `${access === "read" ? "input" : "output"} ${this.declare(symbol, name)} ${group} ${binding}`;
  }

  kernel({ symbol, name, entryPoint, parameters, locals, body }: TreeFunction): string[] {
    const isSingle = entryPoint?.workgroupSize?.every((size) => size.kind === "constant" && size.op.value === 1);
    if (!isSingle || parameters.length + locals.length > 0)
      refuse("a function that is not a plain kernel", symbol.span);
    const statements = body.args.at(-1)?.kind === "return" ? body.args.slice(0, -1) : body.args;
    return ["", `kernel ${name}`, ...statements.flatMap((statement) => this.statement(statement))];
  }

  private declare(symbol: Sym, wanted: string): string {
    let name = wanted.replace(/[\s#]|^(?=\d)|^$/g, "_");
    while (isKeyword(name) || this.taken.has(name)) name += this.taken.size;
    this.taken.add(name);
    this.names.set(symbol, name);
    return name;
  }

  private statement(node: Statement): string | string[] {
    if (node.kind === "block") return node.args.flatMap((statement) => this.statement(statement));
    if (node.kind === "let") return `${this.words(node.args[0])} let ${this.declare(node.op, node.op.name)}`;
    if (node.kind === "store") return `${this.words(node.args[1])} store ${this.nameOf(node.args[0])}`;
    return refuse(`'${node.kind}'`, node.span);
  }

  private nameOf(node: Expression): string {
    const isNamed = node.kind === "variable" || node.kind === "value";
    return (isNamed && this.names.get(node.op)) || refuse(`this use of '${node.kind}'`, node.span);
  }

  private words(node: Expression): string {
    if (node.kind === "constant" && node.type === bool) return node.op.value ? "true" : "false";
    if (node.type !== u32 && node.type !== bool) refuse(`a value of type ${node.type.name}`, node.span);
    if (node.kind === "constant") return String(node.op.value);
    if (node.kind !== "builtin") return this.nameOf(node.kind === "load" ? node.args[0] : node);
    if (!isOperator(node.op.name)) refuse(`'${node.op.name}'`, node.span);
    return [...node.args.map((arg) => this.words(arg)), node.op.name].join(" ");
  }
}

/**
 * Writes what Tally can say, and refuses the rest by name.
 *
 * Before: `b = a + 1u;`
 * After:  `a 1 + store b`
 */
export const writeTally = definePass({
  name: "write-tally",
  summary: "Writes Tally",
  to: tallyText,
  requires: [complement],
  run({ overrides, globals, functions }) {
    if (overrides.length > 0) refuse("an override", overrides[0].symbol.span);
    const writer = new Writer();
    return `${[...globals.map((global) => writer.buffer(global)), ...functions.flatMap((fn) => writer.kernel(fn))].join("\n")}\n`;
  },
});
