import type { FunctionHeader, Module, StructType, Type } from "@nanoshade/ir";
import { Lines } from "./lines.ts";
import { declareModule, type NameRule, Names } from "./names.ts";
import { Room } from "./room.ts";
import { Tables } from "./tables.ts";

/** The state of one attempt to print a module. All that stands at module scope is already declared in `names`. */
export interface Printing {
  readonly names: Names;
  readonly lines: Lines;
  readonly room: Room;
  readonly tables: Tables;
  /** The structures to declare, each after its parts. Give `addStructs` each type that is spelled. */
  readonly structs: Set<StructType>;
}

/** What `printUntilSettled` takes beside the rule for names. Both serve a printer that shortens names. */
export interface PrintingOptions {
  /** Makes the names for one attempt, in place of `new Names(rule, hiders)`. */
  readonly names?: (hiders: Set<object>) => Names;
  /** Those of an earlier printing of the same module. */
  readonly tables?: Tables;
}

/** Adds the structures that a type needs, each after its parts. */
export function addStructs(structs: Set<StructType>, type: Type): void {
  if (type.kind === "pointer" || type.kind === "array") addStructs(structs, type.element);
  if (type.kind !== "struct" || type.resultOf || structs.has(type)) return;
  for (const member of type.members) addStructs(structs, member.type);
  structs.add(type);
}

/** The structures that a module lists, and those that its variables and signatures need, each after its parts. */
function declaredStructs({ structs: listed, globals, functions }: Module<FunctionHeader>): Set<StructType> {
  const structs = new Set(listed);
  for (const { symbol } of globals) addStructs(structs, symbol.type);
  for (const { symbol, parameters } of functions) {
    for (const parameter of parameters) addStructs(structs, parameter.symbol.type);
    addStructs(structs, symbol.type);
  }
  return structs;
}

/**
 * Calls `print` until no name hides another that is used, and no structure or table is undeclared, and gives its last
 * result. Only printing shows these, and the first attempt nearly always has none.
 */
export function printUntilSettled<Result>(
  module: Module<FunctionHeader>,
  rule: NameRule,
  print: (printing: Printing) => Result,
  options: PrintingOptions = {},
): Result {
  const tables = options.tables ?? new Tables(module.constants);
  const structs = declaredStructs(module);
  const hiders = new Set<object>();
  const findings = (): number => structs.size + hiders.size + tables.added.length;
  for (;;) {
    const known = findings();
    const names = options.names?.(hiders) ?? new Names(rule, hiders);
    declareModule(names, module);
    for (const struct of structs) names.declare(struct, struct.name, false);
    for (const { symbol, name } of tables.added) names.declare(symbol, name, false);
    tables.startPrinting();
    const room = new Room(module);
    const result = print({ names, lines: new Lines(room), room, tables, structs });
    if (findings() === known) return result;
  }
}
