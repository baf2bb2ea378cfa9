/** The functions that entry points call. Each calls only earlier ones, so there is no recursion. */

import { type PointerType, pointerTo, type Type } from "@nanoshade/ir";
import { times } from "../random.ts";
import type { Draft } from "./draft.ts";
import { expression } from "./operands.ts";
import { addressablePart, throughPointer } from "./places.ts";
import { localName } from "./simple-statements.ts";
import type { Launch, Site } from "./site.ts";
import { startOf } from "./start.ts";
import { braced, observeDeclared, statements } from "./statements.ts";
import { anyType } from "./types.ts";

/** A pointer into a variable that callers have. One that it can write, the function must not also reach by name. */
function pointerParameter(site: Site, forbidden: object[]): PointerType {
  const { draft } = site;
  if (draft.random.chance(0.45)) return pointerTo(anyType(draft), "function");
  const variable = draft.random.pick(draft.scope.visible.filter(({ space, pointer }) => space && !pointer));
  const { space = "private", writable, root = {} } = variable;
  if (writable) forbidden.push(root);
  return pointerTo(addressablePart(site, variable.type), space, writable ? "read_write" : "read");
}

function parameterType(site: Site, forbidden: object[]): Type {
  const { draft } = site;
  if (draft.wants("pointers", 0.4)) return pointerParameter(site, forbidden);
  return draft.textures.length > 0 && draft.random.chance(0.3)
    ? draft.random.pick(draft.textures).type
    : anyType(draft);
}

function declareParameter(site: Site, type: Type): string {
  const { draft } = site;
  const isValue = type.kind !== "pointer" && type.kind !== "texture";
  const name = isValue ? localName(site) : draft.name("p");
  if (type.kind === "texture") draft.textures.push({ name, type });
  else if (type.kind !== "pointer") draft.scope.add({ text: name, type, shadowable: true });
  else {
    const target = { space: type.space, writable: type.access !== "read", root: {} };
    draft.scope.add(throughPointer(name, type.element, target));
  }
  return `${name}: ${draft.spell(type)}`;
}

export function declareHelper(draft: Draft, launch: Launch | undefined): void {
  const { random, scope, textures } = draft;
  const result = random.chance(0.75) ? anyType(draft) : undefined;
  const forbidden: object[] = [];
  const leave = (at: Site): string => (result ? `return ${expression(at, result, 2)};` : "return;");
  const site = startOf(draft, { launch, forbidden, leave });
  const parameters = times(random.below(4), () => parameterType(site, forbidden));
  const name = draft.name("f");
  const textureCount = textures.length;
  scope.nested(() => {
    scope.hide(({ root }) => root !== undefined && forbidden.includes(root));
    const list = parameters.map((type) => declareParameter(site, type)).join(", ");
    const body = statements(site, random.between(1, Math.ceil(draft.size / 3)));
    const ending = [...observeDeclared(site), result ? leave(site) : ""];
    draft.declare(`fn ${name}(${list})${result ? ` -> ${draft.spell(result)}` : ""} ${braced([...body, ...ending])}`);
  });
  textures.length = textureCount;
  draft.helpers.push({ name, parameters, result, routine: site.routine });
}
