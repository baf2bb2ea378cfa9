import { type Fact, familyOf, type KeysOf, type Language, requireKnownKeys } from "@nanoshade/pipeline";
import type { Graph } from "../graph/graph.ts";
import type { Tree } from "../module.ts";
import { EVERY_NODE } from "../tree/features.ts";
import type { Node } from "../tree/node.ts";
import { hasNode } from "./has-node.ts";

export type Program = Tree | Graph;

/** The `family` of Tree, Graph, and any other language that the facts about them are asked of. */
export const IR_FAMILY = "IR";

/** What makes a node one of those that a `NodeFact` is about. */
export interface NodeTest {
  /** `Has` bits, one of which every such node has. Code without them is skipped. */
  readonly within: number;
  readonly node: (node: Node) => boolean;
}

/** The fact that some function has a node of a certain kind. A rewriter's `only` takes one. */
export interface NodeFact extends Fact<Program>, NodeTest {}

type Heading = Omit<Fact<never>, "family" | "holds">;

interface ProgramFactDefinition<Subject> extends Heading {
  /** The language that it is about: Tree and Graph, unless given. */
  readonly language?: Language<Subject>;
  readonly holds: (program: Subject) => boolean;
}

interface NodeFactDefinition extends Heading, Partial<Pick<NodeTest, "within">>, Pick<NodeTest, "node"> {}

type Definition = Heading & Partial<ProgramFactDefinition<Program> & NodeFactDefinition>;

const DEFINITION_KEYS: KeysOf<Definition> = {
  name: true,
  description: true,
  removedBy: true,
  partOf: true,
  incidental: true,
  language: true,
  holds: true,
  within: true,
  node: true,
};

/** Makes a fact for passes to require absent, remove or introduce: about a kind of node, or about a whole program. */
export function defineFact(definition: NodeFactDefinition): NodeFact;
export function defineFact<Subject = Program>(definition: ProgramFactDefinition<Subject>): Fact<Subject>;
export function defineFact(definition: Definition): Fact<Program> | NodeFact {
  requireKnownKeys(definition, DEFINITION_KEYS, "defineFact");
  const { name, description, removedBy, partOf, incidental, language, holds, within = EVERY_NODE, node } = definition;
  if (typeof name !== "string" || typeof description !== "string")
    throw new TypeError("a fact needs a name and a description");
  const family = language ? familyOf(language as Language<unknown>) : IR_FAMILY;
  const heading = { name, description, removedBy, partOf, incidental, family };
  if (typeof holds === "function" && !node && !("within" in definition)) return { ...heading, holds };
  if (typeof node !== "function" || holds || family !== IR_FAMILY)
    throw new TypeError(`the fact '${name}' needs either a 'holds' function, or a 'node' function for Tree and Graph`);
  // A misspelt bit is undefined, or zero once it has been combined.
  if ("within" in definition && (typeof definition.within !== "number" || within === 0))
    throw new TypeError(`the 'within' of the fact '${name}' must be made of 'Has' bits`);
  return { ...heading, within, node, holds: (program) => hasNode(program, within, node) };
}
