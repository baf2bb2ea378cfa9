/** What Tree and Graph share: everything outside the bodies of functions. These are plain objects, fit for drafts. */

import type { Source, Span } from "@nanoshade/pipeline";
import type { Annotations } from "./annotations.ts";
import type { EntryPointMode } from "./execution-modes.ts";
import type { Stage, StageIo } from "./interface.ts";
import { mapShared } from "./lists.ts";
import type { Sym } from "./symbol.ts";
import type { Block, DiagnosticFilter, Expression } from "./tree/node.ts";
import type { StructType } from "./types/type.ts";
import type { Value } from "./values/value.ts";

/** Something that a module declares. */
export interface Declaration {
  readonly symbol: Sym;
  /** The name in the output. Change it to rename. */
  readonly name: string;
}

/** Its uses are already constants: it is kept so that printed text can name them. */
export interface ConstDeclaration extends Declaration {
  readonly value: Value;
  /** It was a specialization constant with this id, and took its default because the length of an array needs it. */
  readonly frozenId?: number;
}

/** A value that is fixed when a pipeline is created. */
export interface Override extends Declaration {
  readonly id?: number;
  /** Made of constants and earlier overrides. Without one, a value must be supplied. */
  readonly initializer?: Expression;
  /** It only names its initializer, and cannot be set from outside. */
  readonly derived?: boolean;
}

/** A variable at module scope. The symbol's pointer type gives its address space and access mode. */
export interface Global extends Declaration {
  readonly group?: number;
  readonly binding?: number;
  /** For a private variable, which is zero without one. Made of constants and overrides. */
  readonly initializer?: Expression;
  /** A workgroup variable starts at zero, unless this says that its entry points see to that themselves. */
  readonly uninitialized?: boolean;
  /** For a variable in the input or output space. */
  readonly io?: StageIo;
}

/** Makes a global. All that are made here have one shape at run time, which keeps passes over them fast. */
export function globalOf(symbol: Sym, fields: Partial<Omit<Global, "symbol">>, io = fields.io): Global {
  const { name = symbol.name, group, binding, initializer, uninitialized } = fields;
  return { symbol, name, group, binding, initializer, uninitialized, io };
}

/** A parameter of a function. That of an entry point says which input it is. */
export interface Parameter {
  readonly symbol: Sym;
  readonly io?: StageIo;
}

/** What makes a function an entry point. */
export interface EntryPoint {
  readonly stage: Stage;
  /** For a compute shader: one to three sizes, each made of constants and overrides. Those left out are 1. */
  readonly workgroupSize?: readonly Expression[];
  readonly subgroupSize?: Expression;
  /** Its variables in the input and output spaces, whether it uses them or not. */
  readonly interface?: readonly Sym[];
  readonly modes?: readonly EntryPointMode[];
}

/** All of a function but its body. */
export interface FunctionHeader extends Declaration {
  readonly parameters: readonly Parameter[];
  readonly resultIo?: StageIo;
  readonly entryPoint?: EntryPoint;
  /** Variables that last for the whole call. What they hold before the first store is not specified. */
  readonly locals: readonly Sym[];
  readonly annotations?: Annotations;
}

/** What a Tree and a Graph have in common. */
export interface Module<Fn extends FunctionHeader> {
  /** The text or the files that spans point into. */
  readonly source?: Source;
  /** For a module read from a binary, whose spans count words: names the instruction at a span, and its function. */
  readonly describe?: (span: Span) => string;
  readonly annotations?: Annotations;
  readonly filters: readonly DiagnosticFilter[];
  /** The structures that the author declared. One that a pass makes need not be listed. */
  readonly structs: readonly StructType[];
  readonly constants: readonly ConstDeclaration[];
  readonly overrides: readonly Override[];
  readonly globals: readonly Global[];
  /** Each comes after those that it calls. */
  readonly functions: readonly Fn[];
}

/** A function of a Tree. */
export interface TreeFunction extends FunctionHeader {
  readonly body: Block;
}

/** A module whose functions are typed, structured statements. */
export interface Tree extends Module<TreeFunction> {
  readonly language: "tree";
}

/** As `{ ...module, ...changes }`, but every result has one shape at run time, which keeps passes over it fast. */
export function moduleWith<M extends Module<FunctionHeader> & { readonly language?: string }>(
  module: M,
  changes: Partial<Pick<M, "filters" | "overrides" | "globals" | "functions">>,
): M {
  const { language, source, describe, annotations, structs, constants } = module;
  const {
    filters = module.filters,
    overrides = module.overrides,
    globals = module.globals,
    functions = module.functions,
  } = changes;
  return {
    language,
    source,
    describe,
    annotations,
    filters,
    structs,
    constants,
    overrides,
    globals,
    functions,
  } as M;
}

/** Makes a function. All that are made here have one shape at run time, as modules and globals do. */
export function functionOf(header: FunctionHeader, body: Block, locals = header.locals): TreeFunction {
  const { symbol, name, parameters, resultIo, entryPoint, annotations } = header;
  return { symbol, name, parameters, resultIo, entryPoint, locals, annotations, body };
}

/** Changes each function of a module. The module comes back the same if they all do. */
export function mapFunctions<M extends Module<FunctionHeader>>(
  module: M,
  change: (fn: M["functions"][number]) => M["functions"][number],
): M {
  const functions = mapShared(module.functions, change);
  return functions === module.functions ? module : moduleWith(module, { functions });
}

/** The function with another body, or the same object if that is the body that it has. */
export function withBody(fn: TreeFunction, body: Block): TreeFunction {
  return body === fn.body ? fn : functionOf(fn, body);
}

/** What an entry point's modes promise of the depth that it writes. An output can say the same. */
export const depthModeOf = ({ modes = [] }: EntryPoint): StageIo["depthMode"] =>
  modes.some(({ name }) => name === "DepthLess")
    ? "less"
    : modes.some(({ name }) => name === "DepthGreater")
      ? "greater"
      : undefined;
