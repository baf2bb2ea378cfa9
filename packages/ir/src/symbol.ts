import { NO_SPAN, type Span } from "@nanoshade/pipeline";
import type { Annotations } from "./annotations.ts";
import type { Sharing } from "./memory-model.ts";
import type { Type } from "./types/type.ts";

/**
 * - `global`, `var` and `temporary` are variables, and their type is a pointer to what they hold.
 *   A temporary is made by a pass and is only ever loaded and stored whole, so it needs no memory.
 * - `let`, `parameter`, `override` and `const` are values.
 * - A `function` has its return type, and a `label` has none.
 */
export type SymbolKind =
  "global" | "var" | "temporary" | "let" | "parameter" | "override" | "const" | "function" | "label";

/** The identity of something declared. Two symbols are the same only if they are one object, whatever their names. */
export class Sym {
  readonly kind: SymbolKind;
  /** A suggestion for output. A declaration at module scope carries the name that counts. */
  readonly name: string;
  readonly type: Type;
  readonly span: Span;
  /** For a variable or a parameter: what was said of the memory that it stands for. */
  readonly sharing: Sharing | undefined;
  readonly annotations: Annotations | undefined;

  constructor(
    kind: SymbolKind,
    name: string,
    type: Type,
    span: Span = NO_SPAN,
    sharing?: Sharing,
    annotations?: Annotations,
  ) {
    this.kind = kind;
    this.name = name;
    this.type = type;
    this.span = span;
    this.sharing = sharing;
    this.annotations = annotations;
  }

  /** A new symbol to take this one's place, or to stand for it in a copy. It keeps all that `changes` leaves out. */
  with(changes: Partial<Omit<Sym, "with">> = {}): Sym {
    const { kind = this.kind, name = this.name, type = this.type, span = this.span } = changes;
    const sharing = "sharing" in changes ? changes.sharing : this.sharing;
    return new Sym(kind, name, type, span, sharing, "annotations" in changes ? changes.annotations : this.annotations);
  }
}
