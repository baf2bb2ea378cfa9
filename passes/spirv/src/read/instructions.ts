import { valueNamed } from "@nanoshade/spirv-format";
import { ARITHMETIC, liftFromTable, meanings } from "./arithmetic.ts";
import { COMPOSITES } from "./composites.ts";
import { EXTENDED } from "./extended.ts";
import { IMAGE_ACTS, IMAGES } from "./images.ts";
import type { Act, Lift } from "./lifter.ts";
import { MEMORY, MEMORY_ACTS } from "./memory.ts";
import { inSubgroup, liftReduction, SUBGROUPS } from "./subgroups.ts";
import { ATOMICS, liftAtomic, SYNCHRONIZATION_ACTS } from "./synchronization.ts";

/** How to lift each instruction, by opcode. */
export interface Instructions {
  readonly lifts: readonly (Lift | undefined)[];
  readonly acts: readonly (Act | undefined)[];
  readonly extended: readonly (Lift | undefined)[];
}

const GROUP = "GroupNonUniform";
const GLSL = "glsl.";

function byOpcode<Row>(kind: "Op" | "Glsl", rows: Readonly<Record<string, Row>>): Row[] {
  const opcodeOf = (name: string): number => valueNamed(kind, name) as number;
  const table = new Array<Row>(Math.max(...Object.keys(rows).map(opcodeOf)) + 1);
  for (const [name, row] of Object.entries(rows)) table[opcodeOf(name)] = row;
  return table;
}

function gather(): Instructions {
  const core: Record<string, Lift> = {};
  const extended: Record<string, Lift> = {};
  for (const [name, meaning] of meanings()) {
    const { isConst, row } = meaning.builtin;
    if (name.startsWith(GLSL)) extended[name.slice(GLSL.length)] = liftFromTable(meaning);
    else if (row.collective === "subgroup") core[name] = inSubgroup(liftReduction(meaning));
    else if (row.atomic && row.atomic !== "store") core[name] = liftAtomic(meaning);
    else if (isConst || row.derivative) core[name] = liftFromTable(meaning);
  }
  for (const [name, lift] of Object.entries(SUBGROUPS)) core[GROUP + name] = inSubgroup(lift);
  const CopyObject: Lift = (r) => r.value(0);
  return {
    lifts: byOpcode("Op", { ...core, ...ARITHMETIC, ...COMPOSITES, ...MEMORY, ...IMAGES, ...ATOMICS, CopyObject }),
    acts: byOpcode("Op", { ...MEMORY_ACTS, ...IMAGE_ACTS, ...SYNCHRONIZATION_ACTS }),
    extended: byOpcode("Glsl", { ...extended, ...EXTENDED }),
  };
}

let gathered: Instructions | undefined;

export function instructions(): Instructions {
  gathered ??= gather();
  return gathered;
}
