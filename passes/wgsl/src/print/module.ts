import type { Declaration, EntryPoint, FunctionHeader, Global, Module, Override, Sym } from "@nanoshade/ir";
import {
  BUILTIN_VALUES,
  ENABLE_EXTENSIONS,
  type PointerType,
  type StageIo,
  type StructType,
  voidType,
} from "@nanoshade/ir";
import { Room } from "./room.ts";
import { filterText, StatementPrinter } from "./statements.ts";
import { Tables } from "./tables.ts";
import { type Attempt, addStructs, isSpellable } from "./types.ts";

export interface Printed {
  readonly text: string;
  /** The printed name of a declaration at module scope, which may not be the one that it asked for. */
  nameOf(symbol: Sym): string;
}

/** Prints all of a module but the bodies of its functions, which differ between Tree and Graph. */
export abstract class ModulePrinter<Fn extends FunctionHeader> extends StatementPrinter {
  protected abstract body(fn: Fn): void;

  protected abstract attributesOf(fn: Fn): string;

  print(module: Module<Fn>, structs: readonly StructType[]): string {
    const { names } = this;
    // Entry points and overrides are named through the API, so they choose first.
    for (const { symbol, name, entryPoint } of module.functions) if (entryPoint) names.declare(symbol, name, false);
    for (const list of [module.overrides, module.globals, module.constants]) {
      for (const { symbol, name } of list) names.declare(symbol, name, false);
    }
    for (const { symbol, name, entryPoint } of module.functions) if (!entryPoint) names.declare(symbol, name, false);
    for (const struct of structs) names.declare(struct, struct.name, false);
    for (const { symbol, name } of this.tables.added) names.declare(symbol, name, false);

    this.aliases();
    this.section([...module.constants, ...this.tables.added], (constant) =>
      this.line(`const ${names.of(constant.symbol)} = ${this.definition(constant)};`),
    );
    this.section(module.overrides, (override) => this.override(override));
    for (const struct of structs) {
      this.struct(struct);
      this.lines.push("");
    }
    this.section(module.globals, (global) => this.global(global));
    for (const fn of module.functions) {
      this.function(fn);
      this.lines.push("");
    }

    let directives = "";
    for (const name of this.extensions.size > 0 ? ENABLE_EXTENSIONS : [])
      if (this.extensions.has(name)) directives += `enable ${name};\n`;
    for (const filter of module.filters) directives += `${filterText(filter)};\n`;
    if (directives !== "") this.lines.unshift(directives);
    return this.lines.join("\n");
  }

  /** Declares names for types. All else at module scope has its name by now, so it shows if one hides their spelling. */
  protected aliases(): void {}

  private section<Item extends Declaration>(items: readonly Item[], print: (item: Item) => void): void {
    for (const item of items) {
      this.room.moveTo(item.symbol.span);
      print(item);
      this.joinLines();
    }
    if (items.length > 0) this.lines.push("");
  }

  private io(io: StageIo | undefined): string {
    if (!io) return "";
    let text = "";
    if (io.builtin) {
      const { extension } = BUILTIN_VALUES[io.builtin];
      if (extension) this.extensions.add(extension);
      text += `@builtin(${io.builtin}${io.depthMode ? `, ${io.depthMode}` : ""}) `;
    }
    if (io.location !== undefined) text += `@location(${integer(io.location)}) `;
    if (io.blendSource !== undefined) {
      this.extensions.add("dual_source_blending");
      text += `@blend_src(${io.blendSource}) `;
    }
    if (io.interpolation) text += `@interpolate(${io.interpolation}${io.sampling ? `, ${io.sampling}` : ""}) `;
    return io.invariant ? `${text}@invariant ` : text;
  }

  private struct(struct: StructType): void {
    this.line(`struct ${this.names.of(struct)} {`);
    for (let position = 0; position < struct.members.length; position++) {
      const { type, align, size, io } = struct.members[position];
      const layout = (align ? `@align(${integer(align)}) ` : "") + (size ? `@size(${integer(size)}) ` : "");
      this.line(`  ${this.io(io)}${layout}${this.memberName(struct, position)}: ${this.type(type)},`);
      this.joinLines();
    }
    this.line("}");
  }

  private override({ symbol, id, initializer }: Override): void {
    const declaration = `override ${this.names.of(symbol)}: ${this.type(symbol.type)}`;
    this.line(
      `${id === undefined ? "" : `@id(${id}) `}${declaration}${initializer ? ` = ${this.expression(initializer)}` : ""};`,
    );
  }

  private global({ symbol, group, binding, initializer, io }: Global): void {
    const pointer = symbol.type as PointerType;
    const { space, element } = pointer;
    const slot = group === undefined ? "" : `@group(${integer(group)}) @binding(${integer(binding ?? 0)}) `;
    const keyword = space === "handle" ? "var" : `var<${this.names.predeclared(space)}${this.accessMode(pointer)}>`;
    const start = `${this.io(io)}${slot}${keyword} ${this.names.of(symbol)}`;
    const type = initializer && !isSpellable(element) ? "" : `: ${this.type(element)}`;
    this.line(`${start}${type}${initializer ? ` = ${this.expression(initializer)}` : ""};`);
  }

  private stageAttributes({ stage, workgroupSize, subgroupSize }: EntryPoint): string {
    let text = `@${stage}`;
    if (workgroupSize) text += ` @workgroup_size(${workgroupSize.map((size) => this.expression(size)).join(", ")})`;
    if (!subgroupSize) return text;
    this.extensions.add("subgroups").add("subgroup_size_control");
    return `${text} @subgroup_size(${this.expression(subgroupSize)})`;
  }

  private function(fn: Fn): void {
    this.room.moveTo(fn.symbol.span);
    if (fn.entryPoint) this.line(this.stageAttributes(fn.entryPoint));
    const name = this.names.of(fn.symbol);
    // Parameters are not in scope in the types of the signature.
    const types = fn.parameters.map(({ symbol }) => this.room.take(this.type(symbol.type)));
    const result = fn.symbol.type === voidType ? "" : ` -> ${this.io(fn.resultIo)}${this.type(fn.symbol.type)}`;
    const heading = this.lines.length;
    const outer = this.open("");
    const parameters = fn.parameters.map(({ symbol, io }, i) => `${this.io(io)}${this.declare(symbol)}: ${types[i]}`);
    const oneLine = parameters.join(", ");
    const isLong = parameters.length > 0 && name.length + oneLine.length + result.length > 100;
    const list = isLong ? `\n  ${parameters.join(",\n  ")},\n` : oneLine;
    this.lines[heading] = `${this.attributesOf(fn)}fn ${name}(${list})${this.room.take(result)} {`;
    for (const local of fn.locals) this.line(`${this.variable(local)};`);
    this.body(fn);
    this.close(outer, "}");
  }
}

/** An attribute's argument is read as an i32 unless it says otherwise. */
const integer = (value: number): string => (value < 2 ** 31 ? `${value}` : `${value}u`);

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

/** Prints until no name hides another, and no structure or table is undeclared. The first attempt nearly always does. */
export function printUntilSettled<Fn extends FunctionHeader, Printer extends ModulePrinter<Fn>>(
  module: Module<Fn>,
  create: (attempt: Attempt) => Printer,
  tables: Tables = new Tables(module.constants),
): { readonly text: string; readonly printer: Printer } {
  const structs = declaredStructs(module);
  const hiders = new Set<object>();
  const findings = (): number => structs.size + hiders.size + tables.added.length;
  for (;;) {
    const known = findings();
    tables.startPrinting();
    const printer = create({ structs, hiders, tables, room: new Room(module) });
    const text = printer.print(module, [...structs]);
    if (findings() === known) return { text, printer };
  }
}

export function printModule<Fn extends FunctionHeader>(
  module: Module<Fn>,
  Printer: new (attempt: Attempt) => ModulePrinter<Fn>,
): Printed {
  const { text, printer } = printUntilSettled(module, (attempt) => new Printer(attempt));
  return { text, nameOf: (symbol) => printer.names.of(symbol) };
}
