/** Checked by `tsc`: each `@ts-expect-error` fails the check if the line under it compiles. */
import { type Context, definePass, pipeline, repeatUntilUnchanged, wgslToSpirv } from "nanoshade";
import { graphLanguage, type Tree } from "nanoshade/ir";
import { emitSpirv, emitWgsl, hoistLocals, linearize, lowerShortCircuit, parse, typecheck } from "nanoshade/passes";
import { expectTypeOf } from "vitest";

const onGraph = definePass({ name: "on-graph", from: graphLanguage, run: (graph) => graph });

expectTypeOf(pipeline(parse, typecheck, lowerShortCircuit, emitWgsl).run("").output).toEqualTypeOf<string>();
expectTypeOf(pipeline(parse, typecheck, repeatUntilUnchanged(hoistLocals)).run("").output).toEqualTypeOf<Tree>();
expectTypeOf(wgslToSpirv.insertAfter(linearize, onGraph).run("").output).toEqualTypeOf<Uint32Array>();
wgslToSpirv.insertBefore(linearize, hoistLocals).remove(lowerShortCircuit).replace(hoistLocals, lowerShortCircuit);

// @ts-expect-error: Syntax is not WGSL text
pipeline(typecheck, parse);
// @ts-expect-error: a Tree pass cannot follow one that gives Graph
pipeline(parse, typecheck, linearize, hoistLocals, emitSpirv);
// @ts-expect-error: emit-spirv takes Graph
pipeline(parse, typecheck, emitSpirv);
// @ts-expect-error: there is Graph after linearize
wgslToSpirv.insertAfter(linearize, hoistLocals);
// @ts-expect-error: there is Tree before linearize
wgslToSpirv.insertBefore(linearize, onGraph);
// @ts-expect-error: a replacement must go between the same languages
wgslToSpirv.replace(linearize, hoistLocals);
// @ts-expect-error: without it, the languages would not line up
wgslToSpirv.remove(linearize);
// @ts-expect-error: its output could not be its input
repeatUntilUnchanged(linearize);
// @ts-expect-error: this pipeline takes a Tree
pipeline(hoistLocals, emitWgsl).run("");

const withOption = definePass({ name: "x", run: (tree: Tree, _: Context<{ readonly level?: number }>) => tree });
wgslToSpirv.insertAfter(typecheck, withOption).run("", { level: 1, spirvVersion: "1.5", verify: true });
// @ts-expect-error: no pass of this pipeline has that option
wgslToSpirv.run("", { level: 1 });
