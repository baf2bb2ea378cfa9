/** How the tables of the IR's own facts are written. */

import type { Fact, FactEntry } from "@nanoshade/pipeline";
import { SourceError } from "@nanoshade/pipeline";
import type { Global } from "../module.ts";
import { ownFeatures } from "../tree/features.ts";
import { IR_FAMILY, type NodeTest, type Program } from "./fact.ts";
import { featuresOf, hasNode } from "./has-node.ts";

type Row = FactEntry<Program>;
type Remover = string | undefined;

export const inProgram = (description: string, removedBy: Remover, holds: Row["holds"]): Row => ({
  description,
  removedBy,
  holds,
});

export function inNodes(
  description: string,
  removedBy: Remover,
  within: number,
  node: NodeTest["node"],
): Row & NodeTest {
  return { description, removedBy, holds: (program) => hasNode(program, within, node), within, node };
}

/** For the nodes that have a bit of their own, which need no search. */
export function withBit(description: string, removedBy: Remover, within: number): Row & NodeTest {
  const holds: Row["holds"] = ({ functions }) => {
    for (let i = 0; i < functions.length; i++) if (featuresOf(functions[i]) & within) return true;
    return false;
  };
  return { description, removedBy, holds, within, node: (node) => (ownFeatures(node) & within) !== 0 };
}

export const inGlobals = (description: string, removedBy: Remover, test: (global: Global) => unknown): Row =>
  inProgram(description, removedBy, ({ globals }) => {
    for (let i = 0; i < globals.length; i++) if (test(globals[i])) return true;
    return false;
  });

export const incidental = <Entry extends Row>(row: Entry): Entry => ({ ...row, incidental: true });

type Named<Table> = { readonly [Name in keyof Table]: Table[Name] & Pick<Fact<never>, "name" | "family"> };

/** Gives each row the name that it is listed under. */
export function named<Table extends Record<string, FactEntry<never>>>(table: Table): Named<Table> {
  const facts = Object.entries(table).map(([name, row]) => [name, { name, family: IR_FAMILY, ...row }]);
  return Object.fromEntries(facts);
}

export function isRejectedBy<Subject>(check: (subject: Subject) => unknown, subject: Subject): boolean {
  try {
    check(subject);
    return false;
  } catch (error) {
    if (error instanceof SourceError) return true;
    throw error;
  }
}
