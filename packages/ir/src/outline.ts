import { Builtin } from "./builtins/builtin.ts";
import type { FunctionHeader, Module } from "./module.ts";
import { Sym } from "./symbol.ts";
import type { Node } from "./tree/node.ts";
import { type StructType, type Type, TypeRecord, voidType } from "./types/type.ts";

/** Fields that say where a thing came from, or that follow from the others. */
const LEFT_OUT = ["source", "span", "has"];

const isNode = (value: object): value is Node => "height" in value && "args" in value;

/** Whether a field says nothing that its absence would not. */
const isBlank = (value: unknown): boolean =>
  value === undefined || typeof value === "function" || (Array.isArray(value) && value.length === 0);

const fieldsOf = (value: object): [string, unknown][] =>
  Object.entries(value).filter(([key, field]) => !LEFT_OUT.includes(key) && !isBlank(field));

class Outliner {
  /** Symbols, structures and nested constants are numbered as they are met, and described once, at the end. */
  private readonly labels = new Map<object, string>();
  readonly legend: string[] = [];

  /** A value over as many lines as it has statements and declarations. Each line after the first is indented. */
  lines(value: unknown, indent: string): string {
    const below = (head: string, part: unknown): string => `\n${indent}${head}${this.lines(part, `${indent}  `)}`;
    if (typeof value !== "object" || value === null) return this.inline(value);
    if (isNode(value) && value.type === voidType && value.args.some(({ type }) => type === voidType))
      return this.heading(value) + value.args.map((arg) => below("", arg)).join("");
    if (Array.isArray(value) && value.some((item) => typeof item === "object" && !Array.isArray(item)))
      return value.map((item) => below("- ", item)).join("");
    const fields = Object.getPrototypeOf(value) === Object.prototype && !isNode(value) ? fieldsOf(value) : [];
    if (!fields.some(([key, field]) => key === "body" || Array.isArray(field))) return this.inline(value);
    return fields.map(([key, field]) => below(`${key}: `, field)).join("");
  }

  private inline(value: unknown): string {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
    if (value instanceof Sym) return this.label(value, value.name, () => this.fields(value));
    if (value instanceof TypeRecord) return this.type(value.as());
    if (value instanceof Builtin) {
      const qualifiers = value.qualifiers ? this.fields(value.qualifiers) : "";
      return value.name + (value.guard === value.row.guard ? "" : " unguarded") + qualifiers;
    }
    if (isNode(value)) return `(${[this.heading(value), ...value.args.map((arg) => this.inline(arg))].join(" ")})`;
    if (!(Symbol.iterator in value)) return this.fields(value);
    const items = [...(value as Iterable<unknown>)];
    const list = (): string => `[${items.map((item) => this.inline(item)).join(", ")}]`;
    // One constant can hold another many times over.
    return items.some(Array.isArray) ? this.label(value, "table", list) : list();
  }

  private heading(node: Node): string {
    const { kind, type, op, args, height, ...rest } = node;
    const operation = op === undefined ? "" : ` ${this.inline(op)}`;
    const more = fieldsOf(rest).length > 0 ? ` ${this.fields(rest)}` : "";
    return (type === voidType ? kind : `${kind}:${this.type(type)}`) + operation + more;
  }

  private fields(value: object): string {
    const fields = fieldsOf(value).map(([key, field]) => `${key}: ${this.inline(field)}`);
    return `{${fields.join(", ")}}`;
  }

  private type(type: Type): string {
    if (type.kind === "struct") return this.label(type, type.name, () => this.struct(type));
    if (type.kind === "pointer") return `ptr<${type.space}, ${this.type(type.element)}, ${type.access}>`;
    if (type.kind === "array")
      return `array<${this.type(type.element)}, ${this.inline(type.sizedBy ?? type.count)}, stride ${type.stride}>`;
    const { name, size, align, traits, plain } = type;
    return plain ? name + this.fields({ size, align, traits }) : name;
  }

  private struct({ size, align, members }: StructType): string {
    return this.fields({ size, align, members });
  }

  private label(owner: object, name: string, describe: () => string): string {
    const known = this.labels.get(owner);
    if (known) return known;
    const label = `${name}#${this.labels.size}`;
    this.labels.set(owner, label);
    const description = describe();
    this.legend.push(`${label} = ${description}`);
    return label;
  }
}

/**
 * A module as an outline of its declarations and nodes, in no language's spelling. It has all that the module says but
 * its spans, so it tells programs apart. To show one to a person, use `printProgram`.
 */
export function outline(module: Module<FunctionHeader>): string {
  const outliner = new Outliner();
  const text = outliner.lines(module, "").trimStart().replaceAll(" \n", "\n");
  return [text, ...outliner.legend, ""].join("\n");
}
