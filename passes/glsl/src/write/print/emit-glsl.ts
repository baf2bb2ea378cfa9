import { definePass, type Global, GUARD_FACTS, Inexpressible, LAYOUT_FACTS, type Tree } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { SourceError } from "@nanoshade/pipeline";
import { type Lines, type Names, type Printing, printedLines, printUntilSettled } from "@nanoshade/text";
import { isBetweenStages } from "@nanoshade/transform";
import { glslLanguage } from "../../languages.ts";
import { lackedCoreBuiltin, lackedForeignBuiltin } from "../lower/expand-builtins.ts";
import { unplacedContinuing } from "../lower/fold-continuing.ts";
import { type GlslOutputOptions, isForVulkan, negatesY } from "../options.ts";
import { type GlslHostContract, hostContracts } from "../result.ts";
import { CombinedSamplers } from "./combined-samplers.ts";
import { describeSampler, isFlat, uniformBlocksOf } from "./globals.ts";
import { moduleText } from "./module.ts";
import { GLSL_NAMES, GlslNames } from "./names.ts";
import type { Printer } from "./printer.ts";

function contractOf(p: Printer, options: GlslOutputOptions): GlslHostContract {
  const { stage, tree, isVulkan } = p;
  const takesFirstVertex = (global: Global): boolean =>
    global.io?.location !== undefined &&
    isBetweenStages(global, stage) &&
    isFlat(global) &&
    global.io.sampling !== "either";
  return {
    stage,
    uniformBlocks: uniformBlocksOf(p),
    samplers: p.samplers.all.map((combined) => describeSampler(p, combined)),
    reversesWinding: stage !== "compute" && negatesY(options),
    needsFirstVertex: !isVulkan && tree.globals.some(takesFirstVertex),
  };
}

/**
 * Writes GLSL, and records what the host must know. Names are kept unless GLSL forbids them or they would hide something
 * that is used.
 *
 * Before: `fn bright(c: vec3f) -> bool { return any(c > vec3f(1.0)); }`
 * After:  `bool bright(vec3 c) { return any(greaterThan(c, vec3(1.0))); }`
 */
export const emitGlsl = definePass({
  name: "emit-glsl",
  summary: "Writes GLSL text",
  to: glslLanguage,
  target: "GLSL",
  requires: [
    "labelled-exit",
    "pointer-let",
    "pointer-argument",
    "aliased-argument",
    "buffer-composite",
    ...GUARD_FACTS.filter((fact) => fact !== "texel-needs-guard"),
    ...LAYOUT_FACTS,
    "implicit-zeroing",
    "external-texture",
    "buffer-view",
    "entry-point-signature",
    "io-block",
    "io-composite",
    "io-component",
    "draw-base",
    "mixed-sign-atomic",
    "float-controls",
    "rounding-mode",
    "non-finite-initializer",
    unplacedContinuing,
    lackedCoreBuiltin,
    lackedForeignBuiltin,
  ],
  run(tree: Tree, context: Context<GlslOutputOptions>): string {
    const { options } = context;
    const entryPoint = tree.functions.find((fn) => fn.entryPoint)?.entryPoint;
    if (!entryPoint) throw new SourceError("entry-point", "GLSL needs an entry point, and the module has none");
    if (entryPoint.subgroupSize) throw new Inexpressible(tree, "a subgroup size", entryPoint.subgroupSize.span);
    const isVulkan = isForVulkan(options);
    const globals = new Map(tree.globals.map((global) => [global.symbol, global]));
    const samplers = new CombinedSamplers(isVulkan ? [] : tree.functions, globals);
    const shared = { tree, stage: entryPoint.stage, isVulkan, globals, samplers, rows: new Map() };
    const print = (printing: Printing): [string, Lines, GlslHostContract] => {
      const p: Printer = {
        ...printing,
        ...shared,
        constants: new Map(),
        extensions: new Set(),
        exchanges: new Set(),
        usedConstants: new Set(),
        usedStructs: new Map(),
      };
      return [moduleText(p, entryPoint), p.lines, contractOf(p, options)];
    };
    const names = (hiders: Set<object>): Names => new GlslNames(hiders);
    // A structure that nothing uses is not declared, and so should not take a name.
    const [text, lines, contract] = printUntilSettled({ ...tree, structs: [] }, GLSL_NAMES, print, { names });
    context.record(hostContracts, contract);
    context.record(printedLines, lines);
    return text;
  },
});
