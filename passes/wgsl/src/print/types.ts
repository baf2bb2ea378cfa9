import type { Extension } from "@nanoshade/ir";
import {
  f16,
  f32,
  i32,
  isBuffer,
  type NumericType,
  type PointerType,
  type StructType,
  scalarIndex,
  Trait,
  type Type,
  u32,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { Names } from "./names.ts";
import type { Room } from "./room.ts";
import type { Tables } from "./tables.ts";

/** `vec3` or `mat2x2`, whatever its layout. */
export const generatorOf = (type: NumericType): string =>
  (type.plain ?? type).name.slice(0, type.kind === "vector" ? 4 : 6);

const SUFFIXES = new Map([
  [i32, "i"],
  [u32, "u"],
  [f32, "f"],
  [f16, "h"],
]);

/** Such as `vec3f`, by scalar, columns and rows. It is filled as types are met. */
const ALIASES: (string | undefined)[] = new Array(7 * 25).fill(undefined);

/** Whether WGSL has a way to write the type. It has none for abstract types, or for the results of some builtins. */
export function isSpellable(type: Type): boolean {
  if (type.kind === "array" || type.kind === "pointer") return isSpellable(type.element);
  return !(type.traits & Trait.Abstract) && !(type.kind === "struct" && type.resultOf);
}

/** Adds the structures that a type needs, each after its parts. */
export function addStructs(structs: Set<StructType>, type: Type): void {
  if (type.kind === "pointer" || type.kind === "array") addStructs(structs, type.element);
  if (type.kind !== "struct" || type.resultOf || structs.has(type)) return;
  for (const member of type.members) addStructs(structs, member.type);
  structs.add(type);
}

/** What one attempt to print a module starts from. It adds what it finds to be missing, for the next. */
export interface Attempt {
  /** The structures to declare. */
  readonly structs: Set<StructType>;
  /** The declarations that need another name. */
  readonly hiders: Set<object>;
  readonly tables: Tables;
  readonly room: Room;
}

/** Spells types, and notes what the module must declare and enable for them. */
export class TypePrinter {
  readonly names: Names;
  readonly extensions = new Set<Extension>();
  readonly tables: Tables;
  protected readonly room: Room;
  private readonly structs: Set<StructType>;

  constructor({ structs, hiders, tables, room }: Attempt) {
    this.names = new Names(hiders);
    this.structs = structs;
    this.tables = tables;
    this.room = room;
  }

  type(type: Type): string {
    const { names } = this;
    switch (type.kind) {
      case "scalar":
      case "vector":
      case "matrix":
        return this.numeric(type);
      case "struct":
        if (type.resultOf)
          throw new SourceError("inexpressible", `WGSL cannot name the result type of '${type.resultOf}'`);
        addStructs(this.structs, type);
        return names.of(type);
      case "array": {
        const count = type.sizedBy ? names.of(type.sizedBy) : type.count;
        if (isBuffer(type)) return names.predeclared("buffer") + (count ? `<${count}>` : "");
        return `${names.predeclared("array")}<${this.type(type.element)}${count ? `, ${count}` : ""}>`;
      }
      case "atomic":
        return `${names.predeclared("atomic")}<${this.type(type.element)}>`;
      case "pointer": {
        return `${names.predeclared("ptr")}<${names.predeclared(type.space)}, ${this.type(type.element)}${this.accessMode(type)}>`;
      }
      case "texture": {
        const { shape, format, access, element } = type;
        const keyword = names.predeclared(shape.keyword);
        if (format) return `${keyword}<${names.predeclared(format)}, ${names.predeclared(access)}>`;
        return shape.class === "sampled" ? `${keyword}<${names.predeclared(element.name)}>` : keyword;
      }
      default:
        return names.predeclared(type.name);
    }
  }

  /** What follows a space or a type in a template list. `read` goes without saying, if something else has that name. */
  protected accessMode({ space, access }: PointerType): string {
    const isImplied = space !== "storage" || (access === "read" && this.names.isAtModuleScope(access));
    return isImplied ? "" : `, ${this.names.predeclared(access)}`;
  }

  /** The long form leaves a name such as `vec4f` to an entry point or an override that has it. */
  private numeric(type: NumericType): string {
    const { names } = this;
    const alias = type.kind === "vector" && type.scalar.family === "bool" ? undefined : this.alias(type);
    if (alias && (type.kind === "scalar" || !names.isAtModuleScope(alias))) return names.predeclared(alias);
    return `${names.predeclared(generatorOf(type))}<${this.type(type.scalar)}>`;
  }

  private alias(type: NumericType): string {
    if (type.scalar === f16) this.extensions.add("f16");
    if (type.kind === "scalar") return type.name;
    const key = scalarIndex(type.bit) * 25 + type.count * 5 + type.element.count;
    ALIASES[key] ??= generatorOf(type) + SUFFIXES.get(type.scalar);
    return ALIASES[key];
  }
}
