import { Annotation } from "./annotations.ts";
import { Builtin } from "./builtins/builtin.ts";
import type { FunctionHeader, Module } from "./module.ts";
import { Sym } from "./symbol.ts";
import type { Node } from "./tree/node.ts";
import { type StructType, type Type, TypeRecord, voidType } from "./types/type.ts";

/** Fields that say where a thing came from, or that follow from the others. */
const isIncidental = (key: string): boolean => key === "source" || key === "span" || key === "has";

const isNode = (value: object): value is Node => "height" in value && "args" in value;

/** Whether a field says something that its absence would not. */
const isShown = (key: string, value: unknown): boolean =>
  value !== undefined &&
  typeof value !== "function" &&
  !(Array.isArray(value) && value.length === 0) &&
  !isIncidental(key);

/** Whether a value takes several lines: a statement that holds others, a list of objects, or what has such a part. */
function isNested(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  if (isNode(value)) return value.args.some(({ type }) => type === voidType) && value.kind !== "evaluate";
  if (Array.isArray(value)) return typeof value[0] === "object" && !Array.isArray(value[0]);
  return Object.getPrototypeOf(value) === Object.prototype && Object.values(value).some(isNested);
}

class Outliner {
  /** Symbols, structures and nested constants are numbered as they are met, and described once, at the end. */
  private readonly labels = new Map<object, string>();
  readonly legend: string[] = [];

  /** A value over as many lines as it has statements and declarations. Each line after the first is indented. */
  lines(value: unknown, indent: string): string {
    if (!isNested(value)) return this.inline(value);
    const below = (head: string, part: unknown): string => {
      const text = this.lines(part, `${indent}  `);
      return `\n${indent}${head}${head && (isNested(part) && !isNode(part) ? "" : " ")}${text}`;
    };
    let text = isNode(value) ? this.heading(value) : "";
    if (isNode(value)) for (const arg of value.args) text += below("", arg);
    else if (Array.isArray(value)) for (const item of value) text += below("-", item);
    else for (const [key, field] of Object.entries(value)) if (isShown(key, field)) text += below(`${key}:`, field);
    return text;
  }

  private inline(value: unknown): string {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
    if (value instanceof Sym) return this.label(value, value.name, () => this.fields(value));
    if (value instanceof TypeRecord) return this.type(value.as());
    if (value instanceof Annotation) return value.name;
    if (value instanceof Builtin) {
      const qualifiers = value.qualifiers ? this.fields(value.qualifiers) : "";
      return value.name + (value.guard === value.row.guard ? "" : " unguarded") + qualifiers;
    }
    if (isNode(value)) return this.node(value);
    if (!(Symbol.iterator in value)) return this.fields(value);
    const items = [...(value as Iterable<unknown>)];
    const list = (): string => `[${items.map((item) => this.inline(item)).join(", ")}]`;
    // One constant can hold another many times over.
    return items.some(Array.isArray) ? this.label(value, "table", list) : list();
  }

  private heading({ kind, type, op, annotations }: Node): string {
    const head = type === voidType ? kind : `${kind}:${this.type(type)}`;
    return head + (op === undefined ? "" : ` ${this.inline(op)}`) + (annotations ? ` ${this.inline(annotations)}` : "");
  }

  private node(node: Node): string {
    let text = `(${this.heading(node)}`;
    for (let i = 0; i < node.args.length; i++) text += ` ${this.node(node.args[i])}`;
    return `${text})`;
  }

  private fields(value: object): string {
    let text = "";
    for (const key in value) {
      const field: unknown = value[key as keyof object];
      if (isShown(key, field)) text += `${text && ", "}${key}: ${this.inline(field)}`;
    }
    return `{${text}}`;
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
  const text = outliner.lines(module, "").trimStart();
  return [text, ...outliner.legend, ""].join("\n");
}
