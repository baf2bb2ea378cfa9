import type { Tree } from "../module.ts";
import type { Expression } from "../tree/node.ts";
import { isNumeric } from "../types/numeric.ts";
import type { StructType, Type } from "../types/type.ts";
import { isComposite, type Value } from "../values/value.ts";
import type { Place } from "./expressions.ts";
import { type Printed, printModule } from "./module.ts";
import { CountingNames, PlannedNames, shortNames } from "./short-names.ts";
import { TreePrinter } from "./tree.ts";

/** A type that may be worth an alias. */
interface Alias {
  readonly name: string;
  readonly type: Type;
}

/** `isFixed` says that the literal's place gives it its type, so it can be written as any abstract number. */
function shortLiteral(literal: string, isFixed: boolean): string {
  const [, sign, digits, suffix] = /^(-?)([\d.e+-]+)([iufh]?)$/.exec(literal) ?? [];
  if (!digits) return literal;
  const value = Number(digits);
  const isInteger = !/[.e]/.test(digits);
  // An index or a selector is read as an i32 if it has no suffix.
  if (isInteger) return isFixed && value < 2 ** 31 ? sign + digits : literal;
  const ending = isFixed ? "" : suffix;
  const mayBeInteger =
    (ending !== "" || isFixed) && Number.isInteger(value) && value < 2 ** 31 && !(sign && value === 0 && !ending);
  const [mantissa, exponent] = value.toExponential().split("e");
  const figures = mantissa.replace(".", "");
  const forms = [
    digits.replace(/^0\.(?=[\d]*[1-9])|(?<=\.)0$|\+/g, (part) => (part === "0." ? "." : "")),
    `${figures}e${Number(exponent) - figures.length + 1}`,
  ];
  if (mayBeInteger) forms.unshift(String(value));
  return sign + forms.reduce((best, form) => (form.length < best.length ? form : best)) + ending;
}

/** Drops every blank and mark that the grammar can do without. The text has no comments or strings to spare. */
function compact(text: string): string {
  return text
    .replace(/,(?=\s*[})])|:(?= (?:\{|@diagnostic))|(?<=var<storage), read(?=>)/g, "")
    .replace(/\s+/g, " ")
    .replace(/(?<=(\p{XID_Continue}) )(?=\p{XID_Continue})|(?<=- )(?=-)|(?<=\/ )(?=\*)/gu, "\n")
    .replaceAll(" ", "")
    .replaceAll("\n", " ");
}

/** Prints with the names of its `Names`, and the shortest literals. */
abstract class ShortPrinter extends TreePrinter {
  private insideConstructor = false;

  override expression(node: Expression, place: Place = "fixes-type"): string {
    const text = super.expression(node, place);
    return node.kind === "constant" && node.type.kind === "scalar" ? shortLiteral(text, place === "fixes-type") : text;
  }

  override value(value: Value, type: Type, bare: boolean): string {
    if (!isComposite(value)) return shortLiteral(super.value(value, type, bare), bare && this.insideConstructor);
    const { insideConstructor } = this;
    this.insideConstructor = true;
    const text = super.value(value, type, bare);
    this.insideConstructor = insideConstructor;
    return text;
  }
}

const mayAlias = (type: Type): boolean => isNumeric(type) || type.kind === "texture" || type.kind === "sampler";

/** The names of a structure's members, which need only differ from one another. */
function memberNamer(): (position: number) => string {
  const names: string[] = [];
  const more = shortNames(new Set());
  return (position) => {
    while (names.length <= position) names.push(more.next().value);
    return names[position];
  };
}

/**
 * Prints Tree as the shortest WGSL that this printer can find. Entry points and overrides keep their names, and so does
 * everything at module scope if there is no entry point. It prints twice: once to count, and once with short names.
 */
export function printMinified(tree: Tree): Printed {
  const aliases = new Map<string, Alias>();
  let counted: CountingNames | undefined;
  printModule(
    tree,
    class extends ShortPrinter {
      override readonly names: CountingNames;

      constructor(structs: Set<StructType>, hiders: Set<object>) {
        super(structs, hiders);
        counted = this.names = new CountingNames(hiders);
      }

      override type(type: Type): string {
        const name = super.type(type);
        if (!mayAlias(type)) return name;
        if (!aliases.has(name)) aliases.set(name, { name, type });
        this.names.note(aliases.get(name) as Alias);
        return name;
      }
    },
  );
  const { counts } = counted as CountingNames;
  const isLibrary = !tree.functions.some(({ entryPoint }) => entryPoint);
  const named = isLibrary
    ? [...tree.functions, ...tree.overrides, ...tree.globals, ...tree.constants]
    : [...tree.functions.filter(({ entryPoint }) => entryPoint), ...tree.overrides.filter(({ derived }) => !derived)];
  const kept = new Map<object, string>(named.map(({ symbol, name }) => [symbol, name]));
  if (isLibrary) for (const struct of tree.structs) kept.set(struct, struct.name);
  // An alias costs `alias ab=TYPE;`, and saves all but about two characters of each use.
  const worthwhile = isLibrary
    ? []
    : [...aliases.values()].filter(
        (alias) => (counts.get(alias) ?? 0) * (alias.name.length - 1.5) > alias.name.length + 10,
      );
  const plan = (counted as CountingNames).plan(kept, worthwhile);
  const aliasOf = new Map(worthwhile.map((alias) => [alias.type.name, alias]));
  const shortMember = memberNamer();

  const { text, nameOf } = printModule(
    tree,
    class extends ShortPrinter {
      override readonly names: PlannedNames;

      constructor(structs: Set<StructType>, hiders: Set<object>) {
        super(structs, hiders);
        this.names = new PlannedNames(hiders, plan);
      }

      override print(module: Tree, structs: readonly StructType[]): string {
        for (const alias of worthwhile)
          this.line(`alias ${this.names.declare(alias, alias.name)} = ${super.type(alias.type)};`);
        return super.print(module, structs);
      }

      override type(type: Type): string {
        const alias = mayAlias(type) && aliasOf.get(type.name);
        return alias && this.names.isInScope(alias) ? this.names.of(alias) : super.type(type);
      }

      protected override memberName(struct: StructType, position: number): string {
        return isLibrary || struct.resultOf ? super.memberName(struct, position) : shortMember(position);
      }
    },
  );
  return { text: compact(text), nameOf };
}
