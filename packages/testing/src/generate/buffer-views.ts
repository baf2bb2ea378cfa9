/** Opaque buffers, and the views through which they are read and written. */
import { i32, isConstructible, roundUp, type Type, u32 } from "@nanoshade/ir";
import type { Draft } from "./draft.ts";
import { expression, runtime } from "./operands.ts";
import { throughPointer } from "./places.ts";
import type { Site } from "./site.ts";
import { shareableType } from "./types.ts";

export interface OpaqueBuffer {
  readonly name: string;
  readonly space: "storage" | "uniform" | "workgroup";
  readonly writable: boolean;
  /** A view stays within this many bytes. */
  readonly bytes: number;
}

/** Only an invocation that runs alone may write, since views of two invocations could overlap. */
export function declareOpaqueBuffer(draft: Draft, mayWrite: boolean): OpaqueBuffer {
  const { random } = draft;
  const name = draft.name("raw");
  const writable = mayWrite && random.chance(0.8);
  const space = random.chance(0.7) ? "storage" : writable ? "workgroup" : "uniform";
  const bytes = random.pick([64, 96, 128]);
  const mode = space === "storage" && writable ? "storage, read_write" : space;
  draft.declare(`${space === "workgroup" ? "" : `${draft.slot()} `}var<${mode}> ${name}: buffer<${bytes}>;`);
  return { name, space, writable, bytes };
}

function viewOf(site: Site, { name, bytes }: OpaqueBuffer, type: Type): string {
  const { draft } = site;
  const { random } = draft;
  const spelt = draft.spell(type);
  const stride = roundUp(type.align, type.size);
  const places = Math.floor((bytes - stride) / type.align) + 1;
  // A runtime offset that is not aligned is rounded down.
  const offset = random.chance(0.5)
    ? `${random.below(places) * type.align}`
    : `${random.pick([u32, i32]).name}(${runtime(site, u32, 1)} % ${places * type.align})`;
  if (random.chance(0.6)) return `bufferView<${spelt}>(&${name}, ${offset})`;
  const count = random.between(1, Math.floor(bytes / stride));
  const array = random.chance(0.5)
    ? `bufferView<array<${spelt}>>(&${name}, 0)`
    : `bufferArrayView<array<${spelt}>>(&${name}, 0, ${count * stride})`;
  return `&(*${array})[${runtime(site, u32, 1)} % arrayLength(${array})]`;
}

/** Declares a pointer into the buffer, which later statements use as they do any other. */
export function viewDeclaration(site: Site): string | undefined {
  const { draft, routine } = site;
  const buffer = routine.launch?.opaque;
  const type = shareableType(draft);
  if (!buffer || routine.forbidden.includes(buffer) || !isConstructible(type)) return undefined;
  if (roundUp(type.align, type.size) > buffer.bytes) return undefined;
  routine.touched.add(buffer);
  const view = viewOf(site, buffer, type);
  const { pointer, text } = draft.scope.add(throughPointer(draft.name("p"), type, { ...buffer, root: buffer }));
  const write = buffer.writable && draft.random.chance(0.7) ? `\n${text} = ${expression(site, type, 2)};` : "";
  return `let ${pointer} = ${view};${write}`;
}
