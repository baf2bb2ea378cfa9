import { changingInterface, definePass, f16, laidOutStruct, type PlacedMember, Trait, u32 } from "@nanoshade/ir";
import { MOVES_VARIABLES, mendLayout } from "@nanoshade/transform";

function leadingPadding(members: readonly PlacedMember[]): PlacedMember[] {
  const { offset } = members[0];
  let name = "padding";
  while (members.some((member) => member.name === name)) name += "_";
  return offset === 0 ? [] : [{ name, type: offset % 4 === 0 ? u32 : f16, offset: 0 }];
}

/**
 * In the natural layout, members follow one another from offset 0. A source's may be in any order, and push constants
 * often start late.
 *
 * Before: `struct S { @offset(80) b: f32, @offset(64) a: vec4f }`
 * After:  `struct S { @size(64) padding: u32, a: vec4f, b: f32 }`
 */
export const placeMembers = changingInterface(
  ["bindings"],
  definePass({
    name: "place-members",
    summary: "Sorts the members of a structure by offset, and pads its start",
    requires: [...MOVES_VARIABLES.requires, "row-major-matrix", "matrix-stride", "misaligned-part", "array-stride"],
    removes: ["misplaced-member", "foreign-layout"],
    introduces: MOVES_VARIABLES.introduces,
    run: mendLayout(Trait.HasMisplacedMember, (type, storageOf) => {
      if (type.kind !== "struct") return undefined;
      const parts = type.members.map((member) => storageOf(member.type));
      const members = type.members.map((member, i) => ({ ...member, type: parts[i]?.type ?? member.type }));
      const sorted = members.toSorted((a, b) => a.offset - b.offset);
      const placed = [...leadingPadding(sorted), ...sorted];
      const positions = new Map(placed.map((member, position) => [member, position]));
      return {
        type: laidOutStruct(type.name, placed),
        part: (pointer, { position = 0 }, b) => ({
          pointer: b.part(pointer, positions.get(members[position]) as number),
          storage: parts[position],
        }),
      };
    }),
  }),
);
