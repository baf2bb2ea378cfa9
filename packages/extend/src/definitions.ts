/** What a user writes to add a construct to a language. */
import type { BindingSlot, Block, Builder, Expression, ScalarType, Stage, Statement, Tree, Type } from "@nanoshade/ir";
import type { Fact } from "@nanoshade/pipeline";
import type { Attribute } from "./attribute.ts";

/** A pointer, in any address space, to memory that is only read, or that is written and may also be read. */
export type Access = { readonly reads: Type } | { readonly writes: Type };

/** The type of an operand: a value, or a pointer and what is done through it. */
export type OperandType = Type | Access;

/** A storage buffer that a construct uses without the shader naming it. */
export type Buffer = Access & BindingSlot;

/** The same at every type, or else worked out for each of a definition's `types`. */
export type Generic<Value> = Value | ((type: Type) => Value);

/** What a construct does that its operands and buffers do not show. */
export interface Effects {
  /** It acts in some other way, as `discard` does, so it is never moved, merged or dropped. */
  readonly acts?: boolean;
  /** Invocations must reach it together, as they must this kind of builtin. */
  readonly collective?: "barrier" | "derivative" | "subgroup";
  /** What it gives or writes may differ between invocations whose operands do not. */
  readonly varies?: boolean;
  /** The stages that may use it. */
  readonly stages?: readonly Stage[];
}

/** Where in its shader a construct stands. Both are 0 if it has no place there. */
export interface Site {
  readonly line: number;
  readonly column: number;
}

/** Writes what takes the place of a construct. Its operands have been evaluated, so each may be used any number of times. */
export type Lowering<Operands, Result> = (operands: Operands, b: Builder, site: Site) => Result;

/** What a rule gives in place of a statement. It may give nothing, and add statements through the builder. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function that ends in a call to the builder must fit
export type Replacement = Statement | readonly Statement[] | void;

/** What every definition has. */
export interface Heading {
  readonly name: string;
  /** The name of the pass that removes it, for errors. It is `lower-` and the name, unless given. */
  readonly removedBy?: string;
  /** What its lowering may bring beyond plain WGSL: other constructs, and facts such as "labelled-exit". */
  readonly introduces?: readonly (string | Fact<never>)[];
}

interface Signed<Name extends string> extends Heading {
  /** It has one overload for each of these, which `operands` and `result` are given if they are functions. */
  readonly types?: readonly Type[];
  /** In the order in which they are written and evaluated. */
  readonly operands?: Generic<Readonly<Record<Name, OperandType>>>;
  /** Says what is wrong with well-typed operands, if anything is. That is an error in the shader. */
  readonly check?: (operands: Readonly<Record<NoInfer<Name>, Expression>>) => string | undefined;
}

interface Acting<Name extends string, BufferName extends string> extends Signed<Name> {
  readonly buffers?: Readonly<Record<BufferName, Buffer>>;
  readonly effects?: Effects;
}

/** The operands of a construct by name, with a pointer to each of its buffers, and its `body` if it has a block. */
export type Operands<Name extends string, HasBlock extends boolean = false> = Readonly<Record<Name, Expression>> &
  (HasBlock extends true ? { readonly body: Block } : unknown);

/** What `defineStatement` takes. */
export interface StatementDefinition<Name extends string, BufferName extends string, HasBlock extends boolean>
  extends Acting<Name, BufferName> {
  /** It is written `name a, b;`. Without this or `block`, it is written `name(a, b);`. */
  readonly keyword?: boolean;
  /** It is written `name a, b { … }`. The block may run any number of times, and no jump may leave it. */
  readonly block?: HasBlock;
  readonly meaning: Lowering<NoInfer<Operands<Name | BufferName, HasBlock>>, Replacement>;
}

/** What `defineExpression` takes. */
export interface ExpressionDefinition<Name extends string, BufferName extends string> extends Acting<Name, BufferName> {
  readonly result: Generic<Type>;
  readonly meaning: Lowering<NoInfer<Operands<Name | BufferName>>, Expression>;
}

/** What `defineBuiltin` takes. Its operands are scalars, or vectors of the size of its result. */
export interface BuiltinDefinition<Name extends string> extends Signed<Name> {
  readonly result: Generic<Type>;
  /** Computes one component, which is then rounded or wrapped to the result's type. A bool operand is 0 or 1. */
  readonly kernel: (operands: Readonly<Record<NoInfer<Name>, number>>, scalar: ScalarType) => number | boolean;
}

/** What an attribute can stand on. A variable is a `var`, in a function or at module scope. */
export type Place = "loop" | "if" | "switch" | "function" | "variable";

/** The arguments of an attribute, by name. A bool is 0 or 1. */
export type Arguments<Name extends string> = Readonly<Record<Name, number>>;

/** What `defineAttribute` takes. */
export interface AttributeDefinition<Name extends string, On extends Place> extends Heading {
  readonly on: readonly On[];
  /** Each is a const-expression of this type. */
  readonly operands?: Readonly<Record<Name, ScalarType>>;
  /** Values for the last operands, which may then be left out. */
  readonly defaults?: Partial<Arguments<NoInfer<Name>>>;
  /** Says what is wrong with its arguments, if anything is. That is an error in the shader. */
  readonly check?: (operands: Arguments<NoInfer<Name>>) => string | undefined;
  /** Back ends ignore it, and any pass may drop it. */
  readonly hint?: boolean;
  /** Rewrites a module to do what the attribute says. Without it, a shader does the same as if it were not there. */
  readonly meaning?: (tree: Tree, attribute: Attribute<NoInfer<Name>, NoInfer<On>>) => Tree;
}
