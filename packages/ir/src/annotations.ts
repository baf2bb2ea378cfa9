/** Values that anyone can attach to a program. Passes carry them along without knowing what they mean. */
import type { Added } from "./constructs.ts";
import type { FunctionHeader, Module } from "./module.ts";
import { Sym } from "./symbol.ts";
import { type Node, nodeWith } from "./tree/node.ts";

/** What can carry annotations. A variable, a parameter or an override has them on its symbol. */
export type Annotatable = Node | Sym | FunctionHeader | Module<FunctionHeader>;

interface Entry {
  readonly annotation: Annotation<unknown>;
  readonly value: unknown;
}

/** All that one owner carries, in the order in which it was put on. It is a class so that `edit` makes no draft of it. */
export class Annotations {
  readonly entries: readonly Entry[];

  constructor(entries: readonly Entry[]) {
    this.entries = entries;
  }

  /** Whether one is an attribute that no back end may ignore. */
  get needLowering(): boolean {
    return this.entries.some(({ annotation }) => (annotation as Added).partOf);
  }
}

/** An owner with nothing on it has `undefined`, which costs nothing to make, copy or ask about. */
const annotationsFrom = (entries: readonly Entry[]): Annotations | undefined =>
  entries.length > 0 ? new Annotations(entries) : undefined;

const entriesOf = ({ annotations }: Annotatable): readonly Entry[] => annotations?.entries ?? [];

const isNode = (owner: unknown): owner is Node => "args" in Object(owner);

function withEntries<Owner extends Annotatable>(owner: Owner, entries: readonly Entry[]): Owner {
  const annotations = annotationsFrom(entries);
  if (owner instanceof Sym) return owner.with({ annotations }) as Owner;
  return isNode(owner) ? nodeWith(owner, { annotations }) : { ...owner, annotations };
}

const isAnnotatable = (owner: unknown): boolean =>
  owner instanceof Sym || isNode(owner) || "parameters" in Object(owner) || "functions" in Object(owner);

/** One kind of annotation, whose values have the type `Value`. Two are the same only if they are one object. */
export class Annotation<Value> {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  /** How it is written, if it is an attribute. */
  spell?(value: Value): string;

  /** The value that the owner has for this annotation, if it has one. */
  get(owner: Annotatable): Value | undefined {
    return owner.annotations?.entries.find(({ annotation }) => annotation === this)?.value as Value | undefined;
  }

  /** A copy of the owner that has this value. The copy of a symbol is another symbol: see `mapSymbols`. */
  put<Owner extends Annotatable>(owner: Owner, value: Value): Owner {
    if (value === undefined) throw new TypeError(`the annotation '${this.name}' needs a value`);
    const others = this.othersOn(owner);
    return Object.is(this.get(owner), value) ? owner : withEntries(owner, [...others, { annotation: this, value }]);
  }

  /** A copy of the owner without this annotation, or the owner itself if it has none. */
  remove<Owner extends Annotatable>(owner: Owner): Owner {
    const others = this.othersOn(owner);
    return this.get(owner) === undefined ? owner : withEntries(owner, others);
  }

  private othersOn(owner: Annotatable): Entry[] {
    if (!isAnnotatable(owner)) {
      const hint = "symbol" in Object(owner) ? ": annotate this declaration's symbol" : "";
      throw new TypeError(`the annotation '${this.name}' goes on a node, a symbol, a function or a module${hint}`);
    }
    return entriesOf(owner).filter(({ annotation }) => annotation !== this);
  }
}

/** Makes a kind of annotation. Without a `Value` it is a plain mark, whose value is `true`. */
export function defineAnnotation<Value = true>(name: string): Annotation<Value> {
  if (typeof name !== "string" || name === "") throw new TypeError("an annotation needs a name");
  return new Annotation(name);
}

/** For what takes the place of several owners: the annotations of them all, each with its first value. */
export function mergedAnnotations(owners: readonly Annotatable[]): Annotations | undefined {
  const all = owners.flatMap(entriesOf);
  return annotationsFrom(
    all.filter((entry, i) => i === all.findIndex(({ annotation }) => annotation === entry.annotation)),
  );
}
