import type { Expression, Statement, Tree, TreeFunction } from "@nanoshade/ir";
import { ensure, make, voidType } from "@nanoshade/ir";
import { NO_SPAN } from "@nanoshade/pipeline";
import type { Flat, FlatFunction, FlatItem } from "./flat.ts";

/** An `if`, an `else` or a `loop` that has not been closed. */
interface Open {
  readonly kind: FlatItem["kind"];
  readonly outer: Statement[];
  readonly condition?: Expression;
  readonly accept?: Statement[];
}

const newBreak = (): Statement => make.statement("break", undefined, make.NO_ARGS, NO_SPAN);

function ifElse(condition: Expression, accept: readonly Statement[], reject: readonly Statement[]): Statement {
  return make.statement("if", undefined, [condition, make.block(accept), make.block(reject)], condition.span);
}

function nestFunction({ items, ...header }: FlatFunction): TreeFunction {
  const open: Open[] = [];
  let out: Statement[] = [];
  const close = (closer: string, ...kinds: string[]): Open => {
    const last = open.pop();
    ensure(last && kinds.includes(last.kind), `in '${header.name}', '${closer}' has no '${kinds[0]}' to close`);
    return last;
  };
  const result = header.symbol.type;
  for (const item of items) {
    const inner = out;
    if (item.kind === "block") for (const instruction of item.instructions) out.push(instruction);
    else if (item.kind === "if" || item.kind === "loop" || item.kind === "else") {
      open.push(
        item.kind === "else" ? { ...close("else", "if"), kind: "else", accept: inner } : { ...item, outer: out },
      );
      out = [];
    } else if (item.kind === "end-if") {
      const { outer, condition, accept } = close("end-if", "if", "else");
      out = outer;
      out.push(ifElse(condition as Expression, accept ?? inner, accept ? inner : []));
    } else if (item.kind === "repeat") {
      out = close("repeat", "loop").outer;
      if (item.condition) inner.push(make.breakUnless(item.condition));
      out.push(make.statement("loop", undefined, [make.block(inner), make.EMPTY_BLOCK], NO_SPAN));
    } else if (item.kind === "break") out.push(item.condition ? ifElse(item.condition, [newBreak()], []) : newBreak());
    else {
      const value = item.kind === "return" ? item.value : result === voidType ? undefined : make.zero(result);
      out.push(make.statement("return", undefined, value ? [value] : make.NO_ARGS, NO_SPAN));
    }
  }
  ensure(open.length === 0, `in '${header.name}', '${open.at(-1)?.kind}' is never closed`);
  ensure(out.at(-1)?.kind === "return", `'${header.name}' does not end in 'return' or 'unreachable'`);
  return { ...header, body: make.block(out) };
}

/** The Tree that a Flat module means. Throws if its markers do not pair up. */
export function nestItems(flat: Flat): Tree {
  return { ...flat, language: "tree", functions: flat.functions.map(nestFunction) };
}
