import {
  Behavior,
  type Block,
  behaviorOf,
  bool,
  definePass,
  type Expression,
  globalOf,
  Has,
  type Loop,
  make,
  mapFunctions,
  moduleWith,
  pointerTo,
  rewrite,
  type Statement,
  Sym,
  type TreeFunction,
  voidType,
  withArgs,
  withBody,
} from "@nanoshade/ir";

/** The condition that a loop tests before each trip. */
function testOf({ args: [first] }: Block): Expression | undefined {
  return first?.kind === "if" && first.args[1].args.length === 0 && first.args[2].args[0]?.kind === "break"
    ? first.args[0]
    : undefined;
}

/** Whether it counts up or down to a bound that is the same for every fragment, as nearly every loop of a shader does. */
function isCounted({ args: [body, continuing] }: Loop): boolean {
  const test = testOf(body);
  if (test?.kind !== "builtin" || test.op.row.comparison?.lesser === undefined || continuing.args.length !== 1)
    return false;
  const [[counter, bound], [step]] = [test.args, continuing.args];
  const isStepped =
    step.kind === "store" &&
    step.args[0].kind === "variable" &&
    counter.kind === "load" &&
    counter.args[0].op === step.args[0].op;
  return isStepped && !(bound.has & (Has.Local | Has.Read | Has.StageIo));
}

/** A loop that was left only by `return` can now be left by `break` too. */
function withLastReturn(fn: TreeFunction): TreeFunction {
  const { body, symbol } = fn;
  if (symbol.type === voidType || !(behaviorOf(body) & Behavior.Next)) return fn;
  return withBody(
    fn,
    withArgs(body, [...body.args, make.statement("return", undefined, [make.zero(symbol.type)], symbol.span)]),
  );
}

/**
 * GLSL's `discard` ends an invocation. A Tree's lets it go on as a helper, which keeps its neighbours' derivatives sound, as
 * they are in browsers. But a helper could then stay for ever in a loop that it was never meant to reach.
 *
 * Before: `if n < 0 { discard; } while n != 0 { n--; }`
 * After:  `if n < 0 { discarded = true; discard; } while n != 0 { if discarded { break; } n--; }`
 */
export const leaveLoopsAfterDiscard = definePass({
  name: "leave-loops-after-discard",
  summary: "Makes a discarded invocation leave each loop that is not plainly counted",
  introduces: ["unproven-uniformity"],
  run(tree) {
    if (!tree.functions.some(({ body }) => body.has & Has.Discard)) return tree;
    const flag = new Sym("global", "discarded", pointerTo(bool, "private"));
    const leaving = rewrite({
      loop(loop, b) {
        if (isCounted(loop)) return undefined;
        const [body, continuing] = loop.args;
        const leave = b.block(() =>
          b.if(b.load(b.use(flag)), () => b.emit(make.statement("break", undefined, make.NO_ARGS, b.span))),
        );
        const statements: Statement[] = body.args.toSpliced(testOf(body) ? 1 : 0, 0, ...leave.args);
        return withArgs(loop, [withArgs(body, statements), continuing]);
      },
    })(tree);
    if (leaving === tree) return tree;
    const noting = rewrite({ discard: (discard, b) => [make.store(b.use(flag), b.constant(bool, 1)), discard] })(
      leaving,
    );
    return moduleWith(mapFunctions(noting, withLastReturn), { globals: [...tree.globals, globalOf(flag, {})] });
  },
});
