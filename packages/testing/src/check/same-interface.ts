/** Holds each step of a pass to the interface that it was given. */

import { passes, renamings } from "@nanoshade/compiler";
import type { Program } from "@nanoshade/interpreter";
import { isProgram } from "@nanoshade/interpreter";
import {
  callGraphOf,
  expandConstructs,
  type Global,
  type Graph,
  globalsOf,
  type InterfacePart,
  type Sym,
  type Tree,
  Uses,
  walk,
} from "@nanoshade/ir";
import { CompileError, type RunResult } from "@nanoshade/pipeline";
import type { Fault, Transformation } from "./contract.ts";
import { type Departures, departuresOf } from "./departures.ts";
import { asPipeline } from "./lead-up.ts";
import type { Runnable } from "./runnable.ts";
import { bindingKey, type Item, type Moves, surfaceOf, UNMOVED } from "./surface.ts";

interface Side {
  readonly module: Tree | Graph;
  readonly isSpirv: boolean;
}

/** Nothing for SPIR-V that our reader refuses, or for a program that only the user can run. */
function moduleOf(program: Program | undefined): Tree | Graph | undefined {
  if (!(program instanceof Uint32Array)) return program && expandConstructs(program);
  try {
    return asPipeline(passes.readSpirv).run(program as never, {}).output as Graph;
  } catch (error) {
    if (error instanceof CompileError) return undefined;
    throw error;
  }
}

function movesOf(departures: readonly Departures[], result: RunResult<unknown>, after: readonly Item[]): Moves {
  return {
    slot: (slot) => departures.reduce((at, { rebinds }) => rebinds?.(at, result) ?? at, slot),
    name(kind, name) {
      const renaming = result.recorded(renamings).find((each) => each.kind === kind && each.from === name);
      // The ledger does not say at which step a name changed.
      return renaming && after.some(({ key }) => key.endsWith(` '${renaming.to}'`)) ? renaming.to : name;
    },
  };
}

function usedByEntryPoints(module: Tree | Graph): ReadonlySet<Sym> {
  if (module.language === "tree") {
    const entryPoints = module.functions.filter(({ entryPoint }) => entryPoint);
    return new Uses(module).reachableFrom(...entryPoints.map(({ symbol }) => symbol));
  }
  const calls = callGraphOf(module);
  return new Set([...calls.reachedFrom(calls.roots)].flatMap((fn) => [...globalsOf(fn)]));
}

/** A resource that no entry point uses is in no pipeline's layout, so a host cannot tell that it has gone. */
const isUnused = ({ global }: Item, { module }: Side): boolean =>
  global !== undefined && !usedByEntryPoints(module).has(global.symbol);

/** SPIR-V cannot say these, or says them in other terms. */
const UNSPOKEN_IN_SPIRV = new Set(["@subgroup_size", "default", "default value"]);

function changedField(
  before: Item,
  after: Item,
  free: ReadonlySet<InterfacePart>,
  isCrossing: boolean,
): string | undefined {
  // SPIR-V takes every flat value from the first vertex, which is one of the two that `either` allows.
  const spoken = (value: string): string => (isCrossing ? value.replace("either", "first") : value);
  for (const [field, old] of Object.entries(before.fields)) {
    const now = after.fields[field];
    if (old === undefined || now === undefined || spoken(old) === spoken(now)) continue;
    if (isCrossing && UNSPOKEN_IN_SPIRV.has(field)) continue;
    if (field === "type" && before.owner !== undefined && free.has("io-types")) continue;
    return `the ${field} of ${before.key} was ${old}, and is now ${now}`;
  }
  return undefined;
}

function difference(
  from: Side,
  to: Side,
  departures: readonly Departures[],
  result: RunResult<unknown>,
): string | undefined {
  if (departures.some(({ inputs, outputs }) => inputs || outputs)) return undefined;
  const isCrossing = from.isSpirv !== to.isSpirv;
  const free = new Set(departures.flatMap((each) => each.interface ?? []));
  // Running the program checks the resources, whose types SPIR-V gives in other terms.
  if (isCrossing) free.add("bindings");
  const keepsSlots = !free.has("bindings") && !departures.some(({ rebinds }) => rebinds);
  const lost =
    keepsSlots &&
    from.module.language === "tree" &&
    to.module.language === "tree" &&
    lostAnchor(from.module, to.module);
  if (lost) return lost + remedy("bindings");
  const after = surfaceOf(to.module, UNMOVED);
  const moves = movesOf(departures, result, after);
  const before = surfaceOf(from.module, moves);
  const added = departures.flatMap(({ adds = [] }) => adds.flatMap((slot) => [slot, moves.slot(slot)]).map(bindingKey));
  const alike = (item: Item, others: readonly Item[]): Item[] =>
    others.filter(({ part, key }) => part === item.part && key === item.key);
  const counts = ({ part, owner }: Item, others: readonly Item[]): boolean =>
    !free.has(part) && (owner === undefined || others.some(({ key }) => key === owner));
  for (const item of before) {
    if (!counts(item, after)) continue;
    // Entry points that are never used together may have different resources at one slot.
    const changes = alike(item, after).map((other) => changedField(item, other, free, isCrossing));
    // Our reader leaves out the inputs that SPIR-V does not use, and a run misses any other.
    if (changes.length === 0 && to.isSpirv && item.part === "inputs") continue;
    if (changes.includes(undefined) || isUnused(item, from)) continue;
    return `${changes[0] ?? `${item.key} is gone`}${remedy(item.part)}`;
  }
  // WGSL has no derived overrides, so each is printed as one with a default.
  const wasDerived = ({ part, fields }: Item): boolean =>
    part === "overrides" && fields.default === "present" && from.module.overrides.some(({ derived }) => derived);
  const extra = after.find(
    (item) =>
      counts(item, before) && alike(item, before).length === 0 && !added.includes(item.key) && !wasDerived(item),
  );
  return extra && `${extra.key} is new${remedy(extra.part)}`;
}

const remedy = (part: InterfacePart): string =>
  `. If that is meant, give 'departs' ${part === "bindings" ? "'rebinds', 'adds' or " : ""}{ interface: ["${part}"] }`;

/**
 * A pass may stop using a resource that no result needs. But `_ = resource` is there only to keep it in the layout that
 * WebGPU derives, so that use must stay.
 */
function lostAnchor(before: Tree, after: Tree): string | undefined {
  const anchored = new Set<Sym>();
  for (const { body } of before.functions) {
    walk(body, (node) => {
      if (node.kind !== "evaluate") return;
      const [value] = node.args;
      const named = value.kind === "load" ? value.args[0] : value;
      if (named.kind === "variable") anchored.add(named.op);
    });
  }
  const resources = before.globals.filter(({ symbol, group }) => group !== undefined && anchored.has(symbol));
  if (resources.length === 0) return undefined;
  const usedBy = (tree: Tree, entry: string): string[] | undefined => {
    const fn = tree.functions.find(({ name, entryPoint }) => entryPoint && name === entry);
    const used = fn && new Uses(tree).reachableFrom(fn.symbol);
    return used && tree.globals.filter(({ symbol }) => used.has(symbol)).map(keyOf);
  };
  const keyOf = ({ group = -1, binding = 0 }: Global): string => bindingKey({ group, binding });
  for (const { name } of before.functions.filter(({ entryPoint }) => entryPoint)) {
    const [old, now] = [before, after].map((tree) => usedBy(tree, name));
    const lost = resources.map(keyOf).find((key) => old?.includes(key) && now && !now.includes(key));
    if (lost) return `the entry point '${name}' no longer uses ${lost}, which leaves the layout that WebGPU derives`;
  }
  return undefined;
}

/** `own` are the departures in the options of the check. */
export function interfaceFault(
  before: Runnable,
  after: Runnable,
  { steps, result }: Transformation,
  own: readonly Departures[],
): Fault | undefined {
  const sideOf = (program: Program | undefined): Side | undefined => {
    const module = moduleOf(program);
    return module && { module, isSpirv: program instanceof Uint32Array };
  };
  const changes = steps.filter(({ input, output }) => input !== output);
  let from = sideOf(before.program);
  let declared: Departures[] = [];
  for (const step of changes) {
    const to = sideOf(step === changes.at(-1) ? after.program : isProgram(step.output) ? step.output : undefined);
    declared.push(...departuresOf(step.pass));
    if (!to) continue;
    const message = from && difference(from, to, [...declared, ...own], result);
    // The options do not say at which step their departures begin, so either reading will do.
    if (from && message && (changes.length === 1 || difference(from, to, declared, result))) {
      return { kind: "interface", pass: step.pass.name, message: `changes the interface: ${message}`, step };
    }
    [from, declared] = [to, []];
  }
  return undefined;
}
