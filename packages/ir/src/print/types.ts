import { SourceError } from "@nanoshade/pipeline";
import { isBuffer } from "../buffer-view.ts";
import type { Extension } from "../interface.ts";
import { f16, f32, i32, scalarIndex, u32 } from "../types/numeric.ts";
import { type NumericType, type StructType, Trait, type Type } from "../types/type.ts";
import { Names } from "./names.ts";

/** `vec3` or `mat2x2`. */
export const generatorOf = (type: NumericType): string => type.name.slice(0, type.kind === "vector" ? 4 : 6);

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

/** Spells types, and notes what the module must declare and enable for them. */
export class TypePrinter {
  readonly names: Names;
  readonly extensions = new Set<Extension>();
  /** The structures to declare. Those met for the first time are added. */
  private readonly structs: Set<StructType>;

  constructor(structs: Set<StructType>, hiders: Set<object>) {
    this.names = new Names(hiders);
    this.structs = structs;
  }

  type(type: Type): string {
    const { names } = this;
    switch (type.kind) {
      case "scalar":
      case "vector":
      case "matrix":
        return type.kind === "vector" && type.scalar.family === "bool"
          ? `${names.predeclared(generatorOf(type))}<${this.type(type.scalar)}>`
          : names.predeclared(this.alias(type));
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
        const access = type.space === "storage" ? `, ${names.predeclared(type.access)}` : "";
        return `${names.predeclared("ptr")}<${names.predeclared(type.space)}, ${this.type(type.element)}${access}>`;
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

  private alias(type: NumericType): string {
    if (type.scalar === f16) this.extensions.add("f16");
    if (type.kind === "scalar") return type.name;
    const key = scalarIndex(type.bit) * 25 + type.count * 5 + type.element.count;
    ALIASES[key] ??= generatorOf(type) + SUFFIXES.get(type.scalar);
    return ALIASES[key];
  }
}
