/** Puts what was checked together as a Tree. */

import {
  callsOf,
  type EntryPoint,
  functionOf,
  type Global,
  globalOf,
  globalsOf,
  make,
  type Sym,
  stageIo,
  type Tree,
  type TreeFunction,
  withBody,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { type Handle, type InterfaceVariable, stageInterface } from "../interface.ts";
import { builtinVariable } from "./builtin-variables.ts";
import type { Checker, Shared } from "./checker.ts";
import { reachedFrom } from "./functions.ts";
import { opaqueOf, type Resource, viewsOf } from "./handles.ts";
import { markPrecise } from "./mark-precise.ts";
import { checkFragmentOutputs } from "./stage-variables.ts";

function handleOf({ name, type, views, declare }: Resource, used: ReadonlySet<Sym>): Handle {
  const opaque = opaqueOf(type);
  // One that nothing uses is still declared, so that its binding is not given to another.
  const symbols = views.size > 0 ? [...views.values()] : viewsOf(opaque).flatMap((view) => declare?.(view) ?? []);
  return {
    name,
    typeName: type.name,
    symbols,
    isUsed: symbols.some((symbol) => used.has(symbol)),
  };
}

function applyInvariantAll(c: Checker): void {
  const pragma = c.syntax.pragmas.find(({ text }) => text === "STDGL invariant ( all )");
  if (pragma && c.stage === "fragment" && c.isEs && c.version > 100)
    throw new SourceError(
      "qualifier",
      `in ${c.dialect}, a fragment shader cannot make all its outputs invariant`,
      pragma.span,
    );
  if (pragma && c.stage === "vertex")
    for (const { storage, qualifiers } of c.shared) if (storage === "out") qualifiers.add("invariant");
}

/** The functions that `main` reaches. It comes last, and starts by giving globals their values. */
function reachedFunctions(c: Checker): TreeFunction[] {
  const main = c.functions.find(({ symbol, hasBody }) => symbol.name === "main" && hasBody);
  if (!main) throw new SourceError("entry-point", "the shader has no function 'void main()'", c.syntax.end);
  reachedFrom(c.functions);
  const caller = c.functions.find(({ calls }) => calls.has(main));
  if (caller) throw new SourceError("cycle", "'main' cannot be called", caller.calls.get(main));
  const reached = reachedFrom([c.current, main]);
  const refusal = reached.find((fn) => fn.refusal)?.refusal;
  if (refusal) throw refusal;
  const functions = reached.flatMap(({ definition }) => definition ?? []);
  const entry = functions.pop() as TreeFunction;
  functions.push(withBody(entry, make.prepended(c.startup, entry.body)));
  // A comparer comes after those that it calls.
  const called = new Set(c.comparers.length > 0 ? functions.flatMap(callsOf) : []);
  for (const comparer of c.comparers.toReversed())
    if (called.has(comparer.symbol)) for (const callee of callsOf(comparer)) called.add(callee);
  return [...c.comparers.filter(({ symbol }) => called.has(symbol)), ...functions];
}

export function assemble(c: Checker): Tree {
  const { stage, version, workgroupSize, modes } = c;
  const functions = reachedFunctions(c);
  if (stage === "fragment") checkFragmentOutputs(c);
  if (stage === "compute" && !workgroupSize && c.isEs)
    throw new SourceError(
      "entry-point",
      "a compute shader needs a size, as in 'layout(local_size_x = 64) in;'",
      c.syntax.end,
    );
  // Every vertex shader has a position, even one that leaves it undefined.
  if (stage === "vertex") builtinVariable(c, "gl_Position", c.syntax.end);
  applyInvariantAll(c);

  const used = new Set(functions.flatMap((fn) => [...globalsOf(fn)]));
  const isNeeded = ({ name, symbol, qualifiers }: Shared): boolean =>
    !name.startsWith("gl_") || used.has(symbol as Sym) || name === "gl_Position" || qualifiers.size > 0;
  const globals: Global[] = [];
  const variables = c.shared.filter(isNeeded).map(({ resources, io, ...shared }): InterfaceVariable => {
    const { symbol, qualifiers } = shared;
    const handles = resources.map((resource) => handleOf(resource, used));
    if (symbol)
      globals.push(globalOf(symbol, {}, io && stageIo({ ...io, invariant: qualifiers.has("invariant") || undefined })));
    for (const { symbols } of handles) for (const each of symbols) globals.push(globalOf(each, {}));
    return { ...shared, handles };
  });
  const entryPoint: EntryPoint = {
    stage,
    workgroupSize: stage === "compute" ? (workgroupSize ?? [c.u32(1)]) : undefined,
    interface: globals.flatMap(({ symbol, io }) => (io ? [symbol] : [])),
    modes: modes.length > 0 ? modes : undefined,
  };
  const main = functions.pop() as TreeFunction;
  const tree: Tree = {
    language: "tree",
    source: c.syntax.source,
    filters: [],
    structs: c.structs,
    constants: c.constants,
    overrides: c.overrides,
    globals: [...globals, ...c.globals],
    functions: [...functions, functionOf({ ...main, entryPoint }, main.body)],
  };
  return stageInterface.put(c.precise.size > 0 ? markPrecise(tree, c.precise) : tree, {
    version,
    stage,
    variables,
    fields: c.fields,
    hasDrawBuffers: c.syntax.extensions.has("GL_EXT_draw_buffers"),
  });
}
