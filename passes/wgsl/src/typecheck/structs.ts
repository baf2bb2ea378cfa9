import { isBuffer, isRuntimeArray, LIMITS, type Member, type StructType, structOf, Trait } from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import {
  type AttributeName,
  attributeNamed,
  integerAttribute,
  invalidAttribute,
  requireAllowed,
} from "./attributes.ts";
import type { Checker } from "./checker.ts";
import { IO_ATTRIBUTES, readStageIo } from "./io-attributes.ts";
import { requireWithinLimits } from "./type-limits.ts";
import { checkType, invalidType } from "./types.ts";

const MEMBER_ATTRIBUTES: readonly AttributeName[] = [...IO_ATTRIBUTES, "blend_src", "align", "size"];

function checkMemberDeclaration(c: Checker, syntax: Syntax.TypedName, isLast: boolean): Omit<Member, "offset"> {
  const { text: name, span } = syntax.name;
  const type = checkType(c, syntax.type);
  // A buffer is held as an array of bytes, but can only be a whole variable.
  const isOpenArray = isRuntimeArray(type) && !isBuffer(type);
  if (!(type.traits & Trait.FixedSize) && !(isLast && isOpenArray)) {
    const problem = isOpenArray ? "a runtime-sized array must be the last member" : `a member cannot be ${type.name}`;
    throw invalidType(problem, syntax.type.span);
  }
  const { attributes } = syntax;
  requireAllowed(attributes, MEMBER_ATTRIBUTES, "a member");
  const align = integerAttribute(c, attributeNamed(attributes, "align"), type.align);
  if (align && !Number.isInteger(Math.log2(align)))
    throw invalidAttribute(`the '@align' of '${name}' must be a power of two`, span);
  const size = integerAttribute(c, attributeNamed(attributes, "size"), type.size);
  if (size && isRuntimeArray(type)) throw invalidAttribute("a runtime-sized array cannot have '@size'", span);
  return { name, type, size, align, io: readStageIo(c, attributes, type) };
}

function checkLocations({ members }: StructType, syntax: Syntax.Struct): void {
  const located = members.filter(({ io }) => io?.location !== undefined);
  if (located.some(({ io }) => io?.blendSource !== undefined)) {
    const slots = located.map(({ io }) => `${io?.location}:${io?.blendSource}`).sort();
    if (slots.join() === "0:0,0:1" && located[0].type === located[1].type) return;
    const rule = "exactly two members of one type, both at '@location(0)', with '@blend_src(0)' and '@blend_src(1)'";
    throw invalidAttribute(`dual-source blending needs ${rule}`, syntax.name.span);
  }
  const taken = new Set<number | undefined>();
  for (const member of located) {
    const location = member.io?.location;
    if (taken.has(location))
      throw invalidAttribute(
        `'@location(${location})' is used twice`,
        syntax.members[members.indexOf(member)].name.span,
      );
    taken.add(location);
  }
}

export function checkStruct(c: Checker, syntax: Syntax.Struct): StructType {
  const { name, members } = syntax;
  if (members.length > LIMITS.members)
    throw new SourceError("limit", `a structure can have at most ${LIMITS.members} members`, name.span);
  const names = new Set<string>();
  const fields = members.map((member, i) => {
    const { text, span } = member.name;
    if (names.has(text)) throw new SourceError("redeclared", `'${name.text}' already has a member '${text}'`, span);
    names.add(text);
    return checkMemberDeclaration(c, member, i === members.length - 1);
  });
  const type = requireWithinLimits(structOf(name.text, fields), name.span);
  checkLocations(type, syntax);
  return type;
}
