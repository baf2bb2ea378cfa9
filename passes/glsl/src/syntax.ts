/**
 * Syntax: one stage's GLSL as it was written, after the preprocessor. Names are not resolved, and parentheses are gone.
 *
 * The parser refuses the words, literals, operators and forms that the version lacks, such as `%` or an array constructor
 * in GLSL ES 1.00, and `{…}` as a value in any GLSL ES. It leaves to the checker whatever needs a name, a type or the
 * stage, the order and meaning of qualifiers, and which names may be declared.
 */

import type { Source, Span } from "@nanoshade/pipeline";

/** 100, 300 and 310 are GLSL ES. 450 and 460 are Vulkan's GLSL. */
export type Version = 100 | 300 | 310 | 450 | 460;

export const isEs = (version: Version): boolean => version < 450;

export interface Name {
  readonly text: string;
  readonly span: Span;
}

/** The sizes of an array, outermost first. `undefined` stands for `[]`. The list is empty for what is no array. */
export type ArraySizes = readonly (Expression | undefined)[];

/** Every expression has this one shape, which keeps reading them fast. */
export interface Expression {
  /**
   * | kind | `text` | `args` |
   * |---|---|---|
   * | `name` | the identifier | none |
   * | `call` | the name of the function or the type | the arguments, of which `f(void)` has none |
   * | `int`, `uint`, `float`, `bool` | the literal as written | none |
   * | `unary` | `+`, `-`, `!`, `~`, `++` or `--` | the operand |
   * | `postfix` | `++` or `--` | the operand |
   * | `binary` | the operator, `&&`, `\|\|` and `^^` included | the operands |
   * | `assign` | `=`, or a compound operator such as `+=` | the target, then the value |
   * | `conditional` | empty | the condition, then both values |
   * | `sequence` | empty | two or more operands of `,` |
   * | `member` | the member or swizzle | the base |
   * | `length` | empty | the base of `.length()` |
   * | `index` | empty | the base, then the index |
   * | `list` | empty | the items of `{…}`, which is only ever an initializer or an item |
   */
  readonly kind:
    | "name"
    | "call"
    | "int"
    | "uint"
    | "float"
    | "bool"
    | "unary"
    | "postfix"
    | "binary"
    | "assign"
    | "conditional"
    | "sequence"
    | "member"
    | "length"
    | "index"
    | "list";
  readonly text: string;
  readonly args: readonly Expression[];
  /** Of a literal. An `int` has wrapped to 32 signed bits, a `float` is not yet rounded to 32, and a `bool` is 0 or 1. */
  readonly value: number;
  /** Of the constructor of an array, as in `float[2](…)`. */
  readonly sizes: ArraySizes;
  readonly span: Span;
}

/** One item of `layout(…)`, as in `std140` or `location = 1`. In GLSL ES the value is a literal. */
export interface LayoutItem extends Name {
  readonly value: Expression | undefined;
}

/** A word such as `const`, `in`, `highp`, `flat`, `invariant`, `readonly` or `layout`. Only `layout` has items. */
export interface Qualifier extends Name {
  readonly items: readonly LayoutItem[];
}

export interface Qualified {
  /** In the order in which they were written. */
  readonly qualifiers: readonly Qualifier[];
}

/** A type, as in `vec3`, `Light[4]` or `struct Light { … }`. `text` is empty for a structure with no name. */
export interface TypeSpecifier extends Name {
  /** They are there only if a structure is defined in this place. */
  readonly members: readonly Declaration[] | undefined;
  readonly sizes: ArraySizes;
}

/** One name of a declaration. Its `sizes` are outside those of the type: `float[2] a[3]` is `float a[3][2]`. */
export interface Declarator {
  readonly name: Name;
  readonly sizes: ArraySizes;
  readonly initializer: Expression | undefined;
}

/** Variables or members, as in `uniform vec3 a, b[2];`. There are no declarators in `struct S { … };` or `int;`. */
export interface Declaration extends Qualified {
  readonly kind: "declaration";
  readonly type: TypeSpecifier;
  readonly declarators: readonly Declarator[];
  readonly span: Span;
}

/** `uniform Name { … } instance[2];`, and the same for `buffer`, `in` and `out`. */
export interface InterfaceBlock extends Qualified {
  readonly kind: "interface-block";
  readonly name: Name;
  readonly members: readonly Declaration[];
  readonly instance: Declarator | undefined;
  readonly span: Span;
}

/** Qualifiers with no type. They apply to `names`, as in `invariant a, b;`, or are defaults, as in `layout(std140) uniform;`. */
export interface Qualification extends Qualified {
  readonly kind: "qualification";
  readonly names: readonly Name[];
  readonly span: Span;
}

/** `precision highp float;` */
export interface DefaultPrecision {
  readonly kind: "precision";
  readonly precision: "lowp" | "mediump" | "highp";
  readonly type: TypeSpecifier;
  readonly span: Span;
}

export interface Parameter extends Qualified {
  readonly type: TypeSpecifier;
  readonly name: Name | undefined;
  /** Those after the name. */
  readonly sizes: ArraySizes;
  readonly span: Span;
}

/** A prototype has no body, and `f(void)` has no parameters. The qualifiers are those of the result. */
export interface Fn extends Qualified {
  readonly kind: "function";
  readonly returnType: TypeSpecifier;
  readonly name: Name;
  readonly parameters: readonly Parameter[];
  readonly body: Block | undefined;
  readonly span: Span;
}

export interface Block {
  readonly kind: "block";
  readonly statements: readonly Statement[];
  readonly span: Span;
}

export interface If {
  readonly kind: "if";
  readonly condition: Expression;
  readonly accept: Statement;
  readonly reject: Statement | undefined;
  readonly span: Span;
}

/** The labels are among the statements of the body. The parser lets them stand nowhere else, and no statement before the first. */
export interface Switch {
  readonly kind: "switch";
  readonly selector: Expression;
  readonly body: readonly (Statement | Label)[];
  readonly span: Span;
}

/** `case value:`, or `default:`, which has no value. */
export interface Label {
  readonly kind: "label";
  readonly value: Expression | undefined;
  readonly span: Span;
}

/** Only a `for` loop has an initializer or an update, or can lack a condition. */
export interface Loop {
  readonly kind: "for" | "while" | "do";
  readonly initializer: Statement | undefined;
  /** A declaration, as in `while (bool more = next())`, has one declarator, which has an initializer. */
  readonly condition: Expression | Declaration | undefined;
  readonly update: Expression | undefined;
  readonly body: Statement;
  readonly span: Span;
}

/** An `expression` always has a value, and a `return` may. `empty` is a lone `;`. */
export interface SimpleStatement {
  readonly kind: "expression" | "empty" | "return" | "break" | "continue" | "discard";
  readonly value: Expression | undefined;
  readonly span: Span;
}

export type Statement = Declaration | DefaultPrecision | Block | If | Switch | Loop | SimpleStatement;

export type GlobalDeclaration = Declaration | InterfaceBlock | Qualification | DefaultPrecision | Fn;

export interface Module {
  readonly language: "glsl-syntax";
  /** Every file that has been read so far, those of `#include` among them. */
  readonly source: Source;
  readonly version: Version;
  /** The extensions that `#extension` left switched on, by their full names. `require` counts as `enable`. */
  readonly extensions: ReadonlyMap<string, "enable" | "warn">;
  /** The tokens of each `#pragma`, with one space between them, as in `STDGL invariant ( all )`. */
  readonly pragmas: readonly Name[];
  readonly declarations: readonly GlobalDeclaration[];
  /** The last token, for what is missing from the whole shader. */
  readonly end: Span;
}
