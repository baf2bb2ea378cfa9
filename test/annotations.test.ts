/** Annotates everything in many programs, and looks at what each shipped pass does with it. */
import { eachStage } from "@nanoshade/ir";
import { spirv } from "@nanoshade/spirv";
import { wgsl } from "@nanoshade/wgsl";
import { compile, definePass, graphToTree, pipeline, pipelineFor } from "nanoshade";
import { basicBlock, defineAnnotation, mapFunctions, mapSymbols, nodeWith, Sym, walk } from "nanoshade/ir";
import * as passes from "nanoshade/passes";
import { generatedGraphs, generateWgsl } from "nanoshade/testing";
import { expect, test } from "vitest";
import { GUARANTEE_SOURCES } from "./support/guarantees.ts";
import { randomPair } from "./support/linking.ts";
import { OWN_SHADERS } from "./support/shaders.ts";
import { interfacePrograms, layoutPrograms } from "./support/spirv-programs.ts";

const mark = defineAnnotation("mark");
const isModule = (program) => program.language === "tree" || program.language === "graph";

/** Numbers each node and each symbol. With `moves`, the number is its span too, which shows what was made from it. */
function marked(module, moves) {
  let count = 2 ** 24;
  const spanOf = (owner) => (moves ? count + 1 : owner.span);
  const markNode = (node) => mark.put(nodeWith(node, { args: node.args.map(markNode), span: spanOf(node) }), ++count);
  const markBlock = (block) =>
    basicBlock({
      ...block,
      instructions: block.instructions.map(markNode),
      exit: { ...block.exit, value: block.exit.value && markNode(block.exit.value) },
    });
  const markFunction = (fn) =>
    mark.put({ ...fn, ...(fn.body ? { body: markNode(fn.body) } : { blocks: fn.blocks.map(markBlock) }) }, fn.name);
  const placed = moves ? { ...module, describe: undefined } : module;
  const withSymbols = mapSymbols(placed, (symbol) => mark.put(symbol.with({ span: spanOf(symbol) }), ++count));
  return mark.put(mapFunctions(withSymbols, markFunction), true);
}

function ownersIn(module) {
  const owners = [];
  mapSymbols(module, (symbol) => void owners.push(symbol));
  for (const { body, blocks } of module.functions) {
    const roots = body
      ? [body]
      : blocks.flatMap(({ instructions, exit }) => [...instructions, exit.value ?? []].flat());
    for (const root of roots) walk(root, (node) => void owners.push(node));
  }
  return owners;
}

function operationOf({ op }) {
  if (op instanceof Sym) return mark.get(op);
  return op?.unguarded ? `${op.name} ${op === op.unguarded}` : JSON.stringify(op?.value ?? op);
}

/** What tells that an owner was made from another: the same operation at the same place, or a symbol's place or name. */
function likenessOf(owner) {
  if (owner.args) return [`${owner.kind} ${operationOf(owner)} at ${owner.span}`];
  return [owner.span, owner.name].filter(Boolean);
}

/** What lost its mark, although the pass has it, or a copy of it, in its output. */
function lossesIn(input, output) {
  const after = ownersIn(output);
  const kept = new Set(after.map((owner) => mark.get(owner)));
  const gone = new Set(
    ownersIn(input)
      .filter((owner) => !kept.has(mark.get(owner)))
      .flatMap(likenessOf),
  );
  const names = new Set(input.functions.map(({ name }) => name));
  return [
    ...after
      .filter((owner) => !mark.get(owner) && likenessOf(owner).some((each) => gone.has(each)))
      .map((owner) => (owner.args ? owner.kind : `${owner.kind} symbol`)),
    ...output.functions
      .filter((fn) => (names.has(fn.name) || mark.get(fn.symbol)) && !mark.get(fn))
      .map(() => "function"),
    ...(mark.get(output) ? [] : ["module"]),
  ];
}

/** The passes that put a node of their own, of the same kind and at the same place, where one stood. */
const ACCESSES = ["load", "store", "bitcast"];
const REPLACES = {
  "guard-texels": ["evaluate"],
  "infer-atomics": ACCESSES,
  "lower-barriers": ["builtin", "evaluate"],
  "lower-buffer-views": ACCESSES,
  "lower-external-textures": ["builtin"],
  "nest-expressions": ["builtin"],
  "pad-array-elements": ACCESSES,
  "place-members": ACCESSES,
  "relax-float-controls": ["builtin"],
  "retry-atomics": ["bitcast", "builtin"],
  "retype-builtins": ACCESSES,
  "simplify-algebra": ["builtin"],
  "simplify-composites": ["construct", "member"],
  "spill-indexed-values": ["index"],
  "split-aggregates": ACCESSES,
  "split-buffer-accesses": ACCESSES,
  "split-io-blocks": ACCESSES,
  "split-misaligned-vectors": ACCESSES,
  "split-strided-matrices": ACCESSES,
  "transpose-row-major-matrices": ACCESSES,
};

const OPTIONS = { relax: true, flipY: true, zeroDrawBases: true };
const INPUTS_PER_PASS = 3;
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

/** Programs, each with a route that it takes. */
function journeys() {
  const texts = [...OWN_SHADERS.map(({ source }) => source), ...seeds(3).map((seed) => generateWgsl(seed))];
  const binaries = [
    ...texts.slice(-2).map((text) => compile(text, { to: "spirv" }).output),
    ...[layoutPrograms, interfacePrograms, ...Object.values(GUARANTEE_SOURCES)].flatMap((source) =>
      seeds(2).map((seed) => source.generate(seed).program),
    ),
  ];
  const along = (programs, way) =>
    [wgsl, spirv].flatMap((to) =>
      programs.map((program, i) => [pipelineFor({ ...way, to, optimize: i % 2 === 0 }), program]),
    );
  return [
    ...along(texts, { from: wgsl }),
    ...along(binaries, { from: spirv }),
    ...along(seeds(3).map(randomPair), { from: spirv, linked: true }),
  ];
}

test("each pass keeps the annotations of all that it does not replace", () => {
  const inputs = new Map(Object.values(passes).map((pass) => [pass, []]));
  const trace = ({ pass, input, output }) => {
    if (isModule(input) && isModule(output) && input !== output) inputs.get(pass)?.push(input);
  };
  for (const [route, program] of journeys()) route.run(program, { ...OPTIONS, trace });
  for (const seed of seeds(4)) graphToTree.run(generatedGraphs().generate(seed).program, { trace });
  const losses = new Set();
  for (const [pass, all] of inputs) {
    for (const input of all.slice(-INPUTS_PER_PASS).map((module) => marked(module, true))) {
      const { output } = pipeline(pass).run(input, OPTIONS);
      for (const loss of lossesIn(input, output))
        if (!REPLACES[pass.name]?.includes(loss)) losses.add(`${pass.name}: ${loss}`);
    }
  }
  expect([...losses]).toEqual([]);
  expect([...inputs.values()].filter((all) => all.length > 0).length).toBeGreaterThan(55);
});

test("a whole route keeps those of the module, its functions and its resources, and writes what it would without them", () => {
  for (const [route, program] of journeys()) {
    const reader = route.passes.find(({ to }) => /^(Tree|Graph)/.test(to.name));
    const names = new Set();
    const markModule = (module) => {
      for (const { name } of [...module.functions, ...module.globals]) names.add(name);
      return marked(module, false);
    };
    const markAll = definePass({
      name: "mark-all",
      from: reader.to,
      run: (read) =>
        isModule(read)
          ? markModule(read)
          : Object.fromEntries(eachStage(read).map(([stage, each]) => [stage, markModule(each)])),
    });
    let last = program;
    const { output } = route.insertAfter(reader, markAll).run(program, {
      ...OPTIONS,
      trace: ({ input }) => {
        last = input;
      },
    });
    expect(output).toEqual(route.run(program, OPTIONS).output);
    const functions = last.functions.filter(({ name, entryPoint }) => entryPoint || names.has(name));
    const globals = last.globals.filter(({ name, group }) => group !== undefined && names.has(name));
    const owners = [last, ...functions, ...[...functions, ...globals].map(({ symbol }) => symbol)];
    expect(owners.filter((owner) => !mark.get(owner)).map(({ name = "the module" }) => name)).toEqual([]);
  }
});
