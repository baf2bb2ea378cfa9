/** Syntax: WGSL as it was written. Names are not resolved, and types are just expressions. Parentheses are gone. */

import type { Source, Span } from "@nanoshade/pipeline";

/** Every expression has this one shape, which keeps reading them fast. */
export interface Expression {
  /**
   * | kind | `text` | `args` |
   * |---|---|---|
   * | `name` | the identifier | none |
   * | `call` | the callee's name | the arguments |
   * | `int`, `float`, `bool` | the literal as written | none |
   * | `unary`, `binary` | the operator | the operands |
   * | `member` | the member or swizzle | the base |
   * | `index` | empty | the base, then the index |
   */
  readonly kind: "name" | "call" | "int" | "float" | "bool" | "unary" | "binary" | "member" | "index";
  readonly text: string;
  readonly args: readonly Expression[];
  /** The template list of a name or a callee. */
  readonly template: readonly Expression[] | undefined;
  readonly span: Span;
}

export interface Name {
  readonly text: string;
  readonly span: Span;
}

/** A `diagnostic` attribute or directive has two names as arguments, and the second may hold a dot. */
export interface Attribute extends Name {
  readonly args: readonly Expression[];
}

export interface Attributed {
  readonly attributes: readonly Attribute[];
}

export interface TypedName extends Attributed {
  readonly name: Name;
  readonly type: Expression;
}

export interface Declaration extends Attributed {
  readonly kind: "var" | "let" | "const" | "override";
  readonly name: Name;
  /** The address space and access mode of a `var`. */
  readonly template: readonly Expression[] | undefined;
  readonly type: Expression | undefined;
  readonly initializer: Expression | undefined;
  readonly span: Span;
}

export interface Block extends Attributed {
  readonly kind: "block";
  readonly statements: readonly Statement[];
  readonly span: Span;
}

/** `operator` is `=`, a compound one such as `+=`, or `++` or `--`, which have no value. `_ = x` has no target. */
export interface Assignment {
  readonly kind: "assignment";
  readonly operator: string;
  readonly target: Expression | undefined;
  readonly value: Expression | undefined;
  readonly span: Span;
}

export interface If extends Attributed {
  readonly kind: "if";
  readonly condition: Expression;
  readonly accept: Block;
  readonly reject: Block | If | undefined;
  readonly span: Span;
}

export interface Case {
  /** `undefined` stands for `default`. */
  readonly selectors: readonly (Expression | undefined)[];
  readonly body: Block;
  readonly span: Span;
}

export interface Switch extends Attributed {
  readonly kind: "switch";
  readonly selector: Expression;
  readonly bodyAttributes: readonly Attribute[];
  readonly cases: readonly Case[];
  readonly span: Span;
}

export interface Loop extends Attributed {
  readonly kind: "loop";
  readonly body: Block;
  readonly continuing: Block | undefined;
  readonly span: Span;
}

/** A `while` loop is a `for` loop with only a condition. */
export interface For extends Attributed {
  readonly kind: "for";
  readonly initializer: Statement | undefined;
  readonly condition: Expression | undefined;
  readonly update: Statement | undefined;
  readonly body: Block;
  readonly span: Span;
}

export interface SimpleStatement {
  readonly kind: "call" | "return" | "break" | "break-if" | "continue" | "discard" | "const_assert";
  readonly value: Expression | undefined;
  readonly span: Span;
}

/** A statement that starts with a keyword which an extended language adds. WGSL itself has none. */
export interface Extended extends Name {
  readonly kind: "extended";
  readonly args: readonly Expression[];
  readonly body: Block | undefined;
}

export type Statement = Declaration | Block | Assignment | If | Switch | Loop | For | SimpleStatement | Extended;

export interface Struct {
  readonly kind: "struct";
  readonly name: Name;
  readonly members: readonly TypedName[];
}

export interface Alias {
  readonly kind: "alias";
  readonly name: Name;
  readonly type: Expression;
}

export interface Fn extends Attributed {
  readonly kind: "fn";
  readonly name: Name;
  readonly parameters: readonly TypedName[];
  readonly returnAttributes: readonly Attribute[];
  readonly returnType: Expression | undefined;
  readonly body: Block;
}

export type GlobalDeclaration = Declaration | Struct | Alias | Fn;

export interface Module {
  readonly language: "syntax";
  readonly source: Source;
  readonly enables: readonly Name[];
  readonly requires: readonly Name[];
  readonly diagnostics: readonly Attribute[];
  readonly declarations: readonly GlobalDeclaration[];
  readonly assertions: readonly Expression[];
}
