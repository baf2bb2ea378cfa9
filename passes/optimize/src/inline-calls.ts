import {
  type Call,
  Copier,
  callGraphOf,
  definePass,
  type Expression,
  Has,
  isHandle,
  make,
  type Node,
  pointerTo,
  Rewriter,
  type Statement,
  Sym,
  type TreeFunction,
  voidType,
  withArgs,
} from "@nanoshade/ir";
import { planInlining } from "./support/inlining-plan.ts";

/** Copies a function's body for one call. A `return` becomes an exit from a labelled block. */
class BodyCopier extends Copier {
  readonly label = new Sym("label", "done", voidType);
  /** Where a `return` puts its value. */
  result: Expression | undefined = undefined;

  protected override copied(original: Node): Node {
    if (original.kind !== "block") return super.copied(original);
    return withArgs(
      original,
      original.args.flatMap((statement) => this.statement(statement)),
    );
  }

  private statement(statement: Statement): Statement | Statement[] {
    const { kind, args, span } = statement;
    if (kind !== "return") return kind === "const" ? [] : this.copy(statement);
    const exit = make.statement("exit", this.label, make.NO_ARGS, span);
    return args[0] ? [make.store(this.result as Expression, this.copy(args[0]), span), exit] : exit;
  }
}

/** Inlines into one function, from the outside in, so that a chain of calls is copied only once. */
class Inliner extends Rewriter {
  readonly locals: Sym[] = [];

  constructor(calleeOf: (call: Call) => TreeFunction | undefined) {
    const inlined = (call: Expression, b: Rewriter): Expression | null | undefined => {
      const callee = call.kind === "call" ? calleeOf(call) : undefined;
      return callee && (b as Inliner).expand(callee, (call as Call).args);
    };
    super({
      within: Has.Call,
      call: (call, b) => (call.type === voidType ? undefined : (inlined(call, b) ?? undefined)),
      evaluate: ({ args: [call] }, b) => (call.type === voidType && inlined(call, b) === null ? [] : undefined),
    });
  }

  /** Adds the statements of a call, and gives its value, or `null` if it has none. */
  private expand({ symbol, parameters, locals, body }: TreeFunction, args: readonly Expression[]): Expression | null {
    const bound = new Map<Sym, Expression>();
    const copier = new BodyCopier(bound);
    for (const [i, { symbol: parameter }] of parameters.entries()) {
      // A `let` keeps a constant from meeting the rules for const-expressions.
      const isValue = args[i].type.kind !== "pointer" && !isHandle(args[i].type);
      bound.set(parameter, isValue ? this.let(args[i], "") : this.pin(args[i]));
    }
    for (const local of locals) this.locals.push(copier.fresh(local));

    const last = body.args.at(-1);
    const returnsEarly = body.args.some((each) => each.has & Has.Return && (each !== last || each.kind !== "return"));
    if (!returnsEarly && !body.op && (last?.kind === "return" || symbol.type === voidType)) {
      const statements = last?.kind === "return" ? body.args.slice(0, -1) : body.args;
      for (const statement of this.visitBlock(copier.copy(make.block(statements))).args) this.emit(statement);
      const value = last?.kind === "return" ? last.args[0] : undefined;
      return value ? this.let(this.visit(copier.copy(value)), "") : null;
    }
    if (symbol.type !== voidType) {
      const result = new Sym("var", "", pointerTo(symbol.type, "function"));
      this.emit(make.statement("var", result, make.NO_ARGS, this.span));
      copier.result = this.use(result);
    }
    this.emit(make.statement("labelled", copier.label, [this.visitBlock(copier.copy(body))], this.span));
    return copier.result ? this.let(this.load(copier.result), "") : null;
  }
}

/**
 * Puts the body of a function in place of its calls, if it has only one or is small, which lets the other passes see
 * both sides. It works on Tree, where a `return` can become an exit from a labelled block. Growth is linear in the size
 * of the program, however many paths its call graph has. An inlined function is dropped, unless the module is a
 * library.
 *
 * Before: `fn half(x: f32) -> f32 { return x * 0.5; } … y = half(a + b);`
 * After:  `let v = a + b; let v_1 = v * 0.5; y = v_1;`
 */
export const inlineCalls = definePass({
  name: "inline-calls",
  summary: "Inlines functions that are small or are called once",
  requires: ["extended-structure"],
  introduces: ["local-declaration", "labelled-exit", "aliased-argument"],
  run(tree) {
    const inlined = planInlining(tree);
    if (inlined.size === 0) return tree;
    const calls = callGraphOf(tree);
    const roots = new Set(calls.roots);
    const kept = [...calls.reachedFrom(calls.roots)].filter((fn) => roots.has(fn) || !inlined.has(fn.symbol));
    const isKept = new Set(kept);
    const functions = tree.functions
      .filter((fn) => isKept.has(fn))
      .map((fn) => {
        const inliner = new Inliner(({ op }) => (inlined.has(op) ? calls.functionOf(op) : undefined));
        const body = inliner.visitBlock(fn.body);
        return body === fn.body ? fn : { ...fn, body, locals: [...fn.locals, ...inliner.locals] };
      });
    return { ...tree, functions };
  },
});
