/** An entry point, with the memory that only it uses. */

import { arrayOf, atomicOf, type BuiltinValueName, f32, i32, type Stage, type Type, u32 } from "@nanoshade/ir";
import { times } from "../random.ts";
import { declareOpaqueBuffer } from "./buffer-views.ts";
import { TRACE } from "./calls.ts";
import { COMMUTATIVE_ATOMICS } from "./cooperation.ts";
import type { Draft } from "./draft.ts";
import { INEXACT_OPERATIONS } from "./exact-floats.ts";
import { bufferMembers, declareBuffer, declareVariable } from "./globals.ts";
import { declareHelper } from "./helpers.ts";
import type { Launch, Site } from "./site.ts";
import { declareParameters, declareResult, type Parameters } from "./stage-io.ts";
import { startOf } from "./start.ts";
import { braced, observeDeclared, statements } from "./statements.ts";
import { declareStorageTexture } from "./textures.ts";
import { anyType, declareStruct } from "./types.ts";

/** The most workgroups that generated inputs ask for. */
export const MOST_WORKGROUPS = 2;

const OPTIONAL_BUILTINS: Readonly<Record<Stage, readonly BuiltinValueName[]>> = {
  compute: ["local_invocation_id", "global_invocation_id", "workgroup_id", "num_workgroups", "global_invocation_index"],
  vertex: ["vertex_index", "instance_index"],
  fragment: ["position", "front_facing", "sample_index", "sample_mask"],
};

/** Who runs an entry point. */
interface Crew {
  readonly attributes: string;
  /** The most invocations in all, and the number in a workgroup as an expression. */
  readonly count: number;
  readonly lanes?: string;
  readonly team?: Launch["team"];
  readonly builtins: readonly BuiltinValueName[];
  /** The statements that tell each invocation its number. */
  readonly prologue?: (builtins: Parameters["builtins"]) => string;
  readonly hasSubgroups?: boolean;
}

function declareTeam(draft: Draft): NonNullable<Launch["team"]> {
  const team = { slot: draft.name("slot"), lane: draft.name("lane") };
  draft.declare(`var<private> ${team.slot}: u32;`);
  draft.declare(`var<private> ${team.lane}: u32;`);
  return team;
}

function computeCrew(draft: Draft): Crew {
  const { random } = draft;
  const hasSubgroups = draft.wants("subgroups", 0.1);
  if (!hasSubgroups && !draft.wants("workgroupMemory", 0.3)) {
    return { attributes: "@compute @workgroup_size(1)", count: 1, builtins: [] };
  }
  const builtins: BuiltinValueName[] = ["local_invocation_index", "workgroup_index"];
  builtins.push(...OPTIONAL_BUILTINS.compute.filter(() => random.chance(0.3)));
  if (hasSubgroups) {
    draft.extensions.add("subgroups");
    const more = ["subgroup_invocation_id", "subgroup_size", "subgroup_id", "num_subgroups"] as const;
    builtins.push(...more.filter(() => random.chance(0.3)));
  }
  const sizes = random.pick(hasSubgroups ? [[4], [4], [8]] : [[2], [3], [4], [2, 2], [1, 3], [2, 1, 2]]);
  const most = sizes.reduce((a, b) => a * b);
  let [size, lanes] = [sizes.join(", "), `${most}u`];
  if (!hasSubgroups && sizes.length === 1 && draft.wants("overrides", 0.35)) {
    lanes = size = draft.name("o");
    draft.declare(`override ${size} = ${most}u;`);
  }
  const team = declareTeam(draft);
  const prologue: Crew["prologue"] = ({ local_invocation_index, workgroup_index }) =>
    `${team.lane} = ${local_invocation_index};\n${team.slot} = ${workgroup_index} * ${most} + ${team.lane};`;
  const attributes = `@compute @workgroup_size(${size})`;
  return { attributes, count: most * MOST_WORKGROUPS, lanes, team, builtins, prologue, hasSubgroups };
}

function drawingCrew(draft: Draft, stage: "vertex" | "fragment"): Crew {
  const builtins = OPTIONAL_BUILTINS[stage].filter((name) => draft.random.chance(name === "position" ? 0.8 : 0.4));
  if (stage === "vertex" || draft.random.chance(0.6)) return { attributes: `@${stage}`, count: 0, builtins };
  const team = declareTeam(draft);
  const prologue: Crew["prologue"] = ({ position }) =>
    `${team.slot} = u32(${position}.x) % 2 + u32(${position}.y) % 2 * 2;`;
  return { attributes: "@fragment", count: 4, team, builtins: [...builtins, "position"], prologue };
}

/** Declares a storage buffer with an element for each invocation, and gives this invocation's own. */
function declareOwn(draft: Draft, { team, count }: Crew, name: string, type: Type): string {
  declareBuffer(draft, name, "storage, read_write", team ? arrayOf(type, count) : type);
  return team ? `${name}[${team.slot}]` : name;
}

const atomicMembers = (draft: Draft): Type[] =>
  draft.wants("atomics", 0.25) ? [atomicOf(u32), draft.random.pick([atomicOf(i32), arrayOf(atomicOf(i32), 2)])] : [];

function declareWorkgroupMemory(draft: Draft, { team, lanes }: Crew): Launch["tile"] {
  if (!team || !lanes) {
    const atomics = atomicMembers(draft);
    if (atomics.length > 0) declareVariable(draft, "workgroup", declareStruct(draft, [anyType(draft), ...atomics]));
    declareVariable(draft, "workgroup", anyType(draft));
    return undefined;
  }
  const tile = { name: draft.name("w"), element: anyType(draft), length: lanes };
  draft.declare(`var<workgroup> ${tile.name}: array<${draft.spell(tile.element)}, ${lanes}>;`);
  const text = `${tile.name}[${team.lane}]`;
  draft.scope.add({ text, type: tile.element, space: "workgroup", writable: true, root: tile });
  return tile;
}

function declareMemory(draft: Draft, stage: Stage, crew: Crew): Launch {
  const { random } = draft;
  const { team, hasSubgroups } = crew;
  if (crew.count === 0) return { stage };
  const type = declareStruct(draft, [...atomicMembers(draft), ...bufferMembers(draft, random.between(2, 4), !team)]);
  const text = declareOwn(draft, crew, draft.name("out"), type);
  draft.scope.add({ text, type, space: "storage", writable: true, root: {} });
  if (draft.wants("textures", 0.15)) declareStorageTexture(draft, !team);
  const hasWorkgroupMemory = stage === "compute" && draft.wants("workgroupMemory", team ? 0.85 : 0.3);
  const tile = hasWorkgroupMemory ? declareWorkgroupMemory(draft, crew) : undefined;
  const hasTotal = team && draft.wants("atomics", 0.4);
  const total = hasTotal ? { name: draft.name("total"), operation: random.pick(COMMUTATIVE_ATOMICS) } : undefined;
  if (total) declareBuffer(draft, total.name, "storage, read_write", atomicOf(u32));
  const inexactType = arrayOf(f32, INEXACT_OPERATIONS.length);
  const inexact = draft.portable ? declareOwn(draft, crew, draft.name("inexact"), inexactType) : undefined;
  const opaque = draft.wants("bufferViews", 0.12) ? declareOpaqueBuffer(draft, !team) : undefined;
  return { stage, team, tile, total, inexact, opaque, hasSubgroups };
}

export function declareEntryPoint(draft: Draft, name: string, stage: Stage, size: number): void {
  const { random, scope, textures } = draft;
  const textureCount = textures.length;
  scope.nested(() => {
    const crew = stage === "compute" ? computeCrew(draft) : drawingCrew(draft, stage);
    const launch = declareMemory(draft, stage, crew);
    if (draft.wants("calls", 0.7)) times(random.between(1, 2), () => declareHelper(draft, launch));
    const result = stage === "compute" ? undefined : declareResult(draft, stage);
    const published = result ? "" : `${declareOwn(draft, crew, draft.name("traces"), u32)} = ${TRACE};`;
    const leave = (site: Site): string => (result ? `return ${result.value(site)};` : `${published}\nreturn;`);
    const site = startOf(draft, { launch, forbidden: [], leave });
    const lasting = scope.visible.filter(({ writable, space }) => writable && space !== "storage");
    scope.nested(() => {
      const { list, builtins } = declareParameters(draft, stage, crew.builtins);
      const body = [crew.prologue?.(builtins) ?? "", ...statements(site, size)];
      body.push(...observeDeclared(site, [...scope.declared, ...lasting]), result ? leave(site) : published);
      draft.declare(`${crew.attributes} fn ${name}(${list})${result?.clause ?? ""} ${braced(body)}`);
    });
  });
  textures.length = textureCount;
}
