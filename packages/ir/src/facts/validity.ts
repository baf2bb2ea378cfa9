/**
 * What a pass declares if it may move an operation to where the rules of stages and uniformity do not allow it. Each
 * says only that a Tree may be rejected, and valid sources have them too.
 */

import type { FactEntry } from "@nanoshade/pipeline";
import type { Global, Tree } from "../module.ts";
import { collectivesInDoubt } from "../tree/collectives.ts";
import type { Node } from "../tree/node.ts";
import type { PointerType } from "../types/type.ts";
import { named } from "./rows.ts";

function isStageBoundVariable({ symbol }: Global): boolean {
  const { space, access, element } = symbol.type as PointerType;
  return (
    space === "workgroup" ||
    (element.kind === "texture" ? element.access : space === "storage" ? access : "read") !== "read"
  );
}

const isStageBound = (node: Node): boolean =>
  node.kind === "discard" ||
  (node.kind === "builtin" && node.op.row.stages !== undefined) ||
  (node.args as readonly Node[]).some(isStageBound);

export const VALIDITY_FACTS = named({
  "unproven-uniformity": {
    description: "a barrier, a derivative or a subgroup operation that may not be in uniform control flow",
    incidental: true,
    holds: (tree) => collectivesInDoubt(tree).length > 0,
  },
  "unchecked-stage": {
    description: "an operation or a variable that its stage may not allow",
    incidental: true,
    holds: ({ globals, functions }) =>
      globals.some(isStageBoundVariable) || functions.some(({ body }) => isStageBound(body)),
  },
} satisfies Record<string, FactEntry<Tree>>);
