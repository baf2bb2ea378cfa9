import { type StructType, sameType, type Type } from "./type.ts";

function structDifference(actual: StructType, expected: StructType): string {
  const { name, members } = actual;
  if (members.length !== expected.members.length)
    return `one ${name} has ${members.length} members, and the other ${expected.members.length}`;
  for (const [i, member] of members.entries()) {
    const other = expected.members[i];
    const subject = `'${name}.${member.name}'`;
    if (member.name !== other.name) return `${subject} is named '${other.name}' in the other`;
    if (!sameType(member.type, other.type)) return describeMismatch(subject, member.type, [other.type]);
    if (member.offset !== other.offset)
      return `${subject} is at byte ${member.offset}, and should be at ${other.offset}`;
  }
  return `two structures named ${name} were made, and a structure is the same only as itself`;
}

/** What tells apart two types that have one name. */
export function namesakeDifference(actual: Type, expected: Type): string {
  if (actual.kind === "struct" && expected.kind === "struct") return structDifference(actual, expected);
  if (actual.kind === "array" && expected.kind === "array" && actual.sizedBy !== expected.sizedBy)
    return "their lengths come from different overrides";
  if (actual.kind === "pointer" && expected.kind === "pointer" && actual.access !== expected.access)
    return `the access is ${actual.access}, and should be ${expected.access}`;
  return "element" in actual && "element" in expected && actual.element && expected.element
    ? namesakeDifference(actual.element, expected.element)
    : "they were made separately";
}

/** Says that something has none of the expected types, and why not if their names do not show it. */
export function describeMismatch(what: string, actual: Type, expected: readonly Type[]): string {
  const message = `${what} has type ${actual.name}, and should have ${expected.map(({ name }) => name).join(" or ")}`;
  const namesake = expected.find((type) => type.name === actual.name && !sameType(type, actual));
  return namesake ? `${message}: ${namesakeDifference(actual, namesake)}` : message;
}
