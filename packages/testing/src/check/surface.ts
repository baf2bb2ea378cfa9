/** What a host can see of a program without running it, as a list that can be compared with another. */

import type { Slot } from "@nanoshade/interpreter";
import {
  depthModeOf,
  type Expression,
  type FunctionHeader,
  type Global,
  type InterfacePart,
  isBuffer,
  isPerSample,
  type Module,
  type PointerType,
  type StageIo,
  type Type,
} from "@nanoshade/ir";

export interface Item {
  readonly part: InterfacePart;
  /** Names it for a reader, in the terms by which a host finds it. */
  readonly key: string;
  /** One that is left out is not known. */
  readonly fields: Readonly<Record<string, string | undefined>>;
  /** For an input, an output or a workgroup size: the key of its entry point. */
  readonly owner?: string;
  readonly global?: Global;
}

/** How to turn the names and slots of a program into those that it should have after a pass. */
export interface Moves {
  readonly slot: (slot: Slot) => Slot;
  readonly name: (kind: "entry-point" | "override", name: string) => string;
}

export const UNMOVED: Moves = { slot: (slot) => slot, name: (_, name) => name };

export const bindingKey = ({ group, binding }: Slot): string => `the resource at @group(${group}) @binding(${binding})`;

/** Structures are flattened and atomics are plain, since a host sees only where the numbers lie. */
function partsOf(type: Type, offset: number): string[] {
  if (type.kind === "struct") return type.members.flatMap((member) => partsOf(member.type, offset + member.offset));
  if (type.kind === "atomic") return partsOf(type.element, offset);
  const name =
    type.kind === "array" && !isBuffer(type as Type)
      ? `${type.count || "any number"} of (${layoutOf(type.element)}) every ${type.stride} bytes`
      : type.name;
  return [offset > 0 ? `${name} at byte ${offset}` : name];
}

const layoutOf = (type: Type): string => partsOf(type, 0).join(", ");

function globalItems(global: Global, moves: Moves): Item[] {
  const { space, access, element } = global.symbol.type as PointerType;
  const { group, binding = 0 } = global;
  const size = space === "handle" ? undefined : `${element.size} bytes`;
  const fields = { "address space": space, access, type: layoutOf(element), size };
  if (space === "immediate") return [{ part: "bindings", key: "the immediate data", fields, global }];
  return group === undefined
    ? []
    : [{ part: "bindings", key: bindingKey(moves.slot({ group, binding })), fields, global }];
}

interface Port {
  readonly type: Type;
  readonly io: StageIo;
}

function portsOf(type: Type, io: StageIo | undefined): Port[] {
  if (type.kind !== "struct") return io ? [{ type, io }] : [];
  return type.members.flatMap((member, i) => {
    const inherited = io?.location === undefined ? io : { ...io, location: io.location + i };
    const own = Object.entries(io?.members?.[i] ?? member.io ?? {}).filter(([, value]) => value !== undefined);
    return portsOf(member.type, { ...inherited, members: undefined, ...Object.fromEntries(own) });
  });
}

function interpolationOf({ type, io }: Port): string {
  const isInteger = (type.kind === "scalar" || type.kind === "vector") && type.scalar.family !== "float";
  const { interpolation = isInteger ? "flat" : "perspective" } = io;
  return `(${interpolation}, ${io.sampling ?? (interpolation === "flat" ? "first" : "center")})`;
}

function portItems(port: Port, part: "inputs" | "outputs", stage: string, owner: string): Item[] {
  const { builtin = port.io.foreign, location, blendSource, component, invariant, depthMode } = port.io;
  // A built-in input asks nothing of a host, unless it makes the shader run for each sample.
  if (builtin && part === "inputs" && !isPerSample(port.io)) return [];
  const source = blendSource === undefined ? "" : ` @blend_src(${blendSource})`;
  const place = builtin
    ? `@builtin(${builtin})`
    : `@location(${location})${source}${component ? `, component ${component},` : ""}`;
  const isInterpolated = !builtin && stage === (part === "inputs" ? "fragment" : "vertex");
  const fields = builtin
    ? { "@invariant": invariant ? "present" : "absent", "depth mode": depthMode ?? "any" }
    : { type: port.type.name, "@interpolate": isInterpolated ? interpolationOf(port) : undefined };
  return [{ part, key: `the ${part.slice(0, -1)} ${place} of ${owner}`, fields, owner }];
}

const sizeOf = (size: Expression): string => (size.kind === "constant" ? `${size.op.value}` : "an override");

function entryPointItems(fn: FunctionHeader, globals: readonly Global[], moves: Moves): Item[] {
  if (!fn.entryPoint) return [];
  const { stage, workgroupSize, subgroupSize, interface: variables = [] } = fn.entryPoint;
  const owner = `the entry point '${moves.name("entry-point", fn.name)}'`;
  const inSpace = (wanted: string): Port[] =>
    globals.flatMap(({ symbol, io }) => {
      const { space, element } = symbol.type as PointerType;
      return space === wanted && variables.includes(symbol) ? portsOf(element, io) : [];
    });
  const inputs = [...fn.parameters.flatMap(({ symbol, io }) => portsOf(symbol.type, io)), ...inSpace("input")];
  const depthMode = depthModeOf(fn.entryPoint);
  const outputs = [...portsOf(fn.symbol.type, fn.resultIo), ...inSpace("output")].map((port) =>
    depthMode && port.io.builtin === "frag_depth" ? { ...port, io: { ...port.io, depthMode } } : port,
  );
  const sizes = {
    "@workgroup_size": `(${[0, 1, 2].map((axis) => (workgroupSize?.[axis] ? sizeOf(workgroupSize[axis]) : 1)).join(", ")})`,
    "@subgroup_size": subgroupSize ? sizeOf(subgroupSize) : "absent",
  };
  return [
    { part: "entry-points", key: owner, fields: { stage } },
    ...(stage === "compute" ? [{ part: "workgroup-size" as const, key: owner, fields: sizes, owner }] : []),
    ...inputs.flatMap((port) => portItems(port, "inputs", stage, owner)),
    ...outputs.flatMap((port) => portItems(port, "outputs", stage, owner)),
  ];
}

export function surfaceOf({ functions, globals, overrides }: Module<FunctionHeader>, moves: Moves): Item[] {
  const settable = overrides
    .filter(({ derived }) => !derived)
    .map(({ symbol, name, id, initializer }): Item => {
      const key = id === undefined ? `the override '${moves.name("override", name)}'` : `the override @id(${id})`;
      // A default that is worked out from others is compared by running the program.
      const value = initializer?.kind === "constant" ? `${initializer.op.value}` : undefined;
      const fields = { type: symbol.type.name, default: initializer ? "present" : "absent", "default value": value };
      return { part: "overrides", key, fields };
    });
  return [
    ...functions.flatMap((fn) => entryPointItems(fn, globals, moves)),
    ...globals.flatMap((global) => globalItems(global, moves)),
    ...settable,
  ];
}
