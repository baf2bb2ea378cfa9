/** What operations and attributes share: each is a fact, and has a pass that removes it. */
import { allBuiltins, definePass, type FactName, GUARD_FACTS, type NodeFact, type Tree } from "@nanoshade/ir";
import { type Fact, type KeysOf, NO_SPAN, type Pass, SourceIndex, type Span } from "@nanoshade/pipeline";
import type { Heading, Site } from "./definitions.ts";

/** A statement, an expression, a builtin or an attribute that extends a language. It is also the fact that a program has one. */
export interface AddedConstruct extends NodeFact {
  readonly form: "statement" | "expression" | "builtin" | "attribute";
  readonly removedBy: string;
  /** What its lowering may bring beyond plain WGSL. */
  readonly introduces: readonly (string | Fact<never>)[];
  /** The pass that puts its meaning in its place, if that is a lowering. */
  readonly byMeaning: Pass<Tree> | undefined;
}

/** Tells a construct from any other fact. */
export const isConstructFact = (value: unknown): value is AddedConstruct =>
  typeof (value as AddedConstruct | undefined)?.form === "string" && "byMeaning" in (value as object);

export const HEADING_KEYS: KeysOf<Heading> = { name: true, removedBy: true, introduces: true };

export function requireName(name: unknown, owner: string): void {
  if (typeof name !== "string" || !/^\p{XID_Start}\p{XID_Continue}*$/u.test(name))
    throw new TypeError(`${owner} needs a 'name' that is an identifier, but was given ${JSON.stringify(name)}`);
}

/** Passes tell builtins apart by name. */
export function requireNewName(name: string): void {
  if (allBuiltins().some((builtin) => builtin.name === name))
    throw new TypeError(`there is a builtin '${name}' already: choose another name`);
}

/** What code that is written with a builder or a template may have. */
const PLAIN_FACTS: readonly FactName[] = [
  "short-circuit",
  "local-declaration",
  "pointer-let",
  "pointer-argument",
  "dynamic-value-index",
  "buffer-composite",
  ...GUARD_FACTS,
];

export function loweringPass(construct: AddedConstruct, run: Pass<Tree>["transform"]): Pass<Tree> {
  return definePass({
    name: construct.removedBy,
    summary: `Removes ${construct.description}`,
    removes: [construct],
    introduces: [...PLAIN_FACTS, ...construct.introduces],
    run,
  });
}

/** Gives the site of each span of a module. Lines are counted only if one is asked for. */
export function sitesIn({ source }: Pick<Tree, "source">): (span: Span) => Site {
  const sources = new SourceIndex(source);
  const locate = (span: Span): Site => (span !== NO_SPAN && sources.locate(span)) || { line: 0, column: 0 };
  return (span) => ({
    get line() {
      return locate(span).line;
    },
    get column() {
      return locate(span).column;
    },
  });
}
