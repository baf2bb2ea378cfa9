import {
  type Const,
  EVERY_NODE,
  type Expression,
  functionOf,
  type Global,
  globalOf,
  mapFunctions,
  mapShared,
  type Node,
  nodeWith,
  type Parameter,
  type PointerType,
  partType,
  type Rules,
  resolveOverload,
  rewrite,
  type StageIo,
  type Sym,
  sameType,
  scalarOf,
  storedType,
  type Tree,
  type TreeFunction,
  type Type,
  type Value,
  valueType,
  voidType,
  withBody,
  withScalar,
} from "@nanoshade/ir";
import { type KeysOf, requireBooleans, requireKnownKeys } from "@nanoshade/pipeline";
import { Converter, isAggregateConversion } from "./conversions.ts";
import { replaceGlobals } from "./move-globals.ts";
import { Mover } from "./mover.ts";
import { TypeMap } from "./type-map.ts";

/** What `retype` takes beside its rules. */
export interface RetypeOptions {
  /** Leaves the types of resources, and of the inputs and outputs of entry points, and converts what passes through them. */
  readonly keepInterface?: boolean;
}

const RETYPE_OPTIONS: KeysOf<RetypeOptions> = { keepInterface: true };

const isInternal = ({ space }: PointerType): boolean =>
  space === "function" || space === "private" || space === "workgroup";

/** Every value comes out with the new form of its type, and is converted wherever its user needs another. */
class Retyper extends Mover {
  private readonly symbols: Map<Sym, Sym>;
  private readonly types: TypeMap;
  private readonly keepInterface: boolean;
  private readonly converter = new Converter();
  /** The parameters of each function so far, by its old symbol. */
  private readonly parameters = new Map<Sym, readonly Parameter[]>();
  private result: Type = voidType;

  constructor(types: TypeMap, keepInterface: boolean, symbols = new Map<Sym, Sym>()) {
    super(symbols, EVERY_NODE);
    this.symbols = symbols;
    this.types = types;
    this.keepInterface = keepInterface;
  }

  module(tree: Tree): Tree {
    const constants = mapShared(tree.constants, (constant) => {
      const { name: symbol, value } = this.named(constant.symbol, constant.value);
      return symbol === constant.symbol ? constant : { ...constant, symbol, value };
    });
    const replacements = new Map<Sym, Global[]>();
    for (const global of tree.globals) {
      const symbol = global.io?.builtin ? global.symbol : this.declare(global.symbol);
      const given = global.initializer && this.visit(global.initializer);
      const initializer = given && this.converter.convert(given, storedType(symbol.type));
      if (symbol !== global.symbol || initializer !== global.initializer)
        replacements.set(global.symbol, [globalOf(symbol, { ...global, initializer })]);
    }
    const retyped = mapFunctions(tree, (fn) => this.function(fn));
    const structs = mapShared(tree.structs, (struct) => {
      const mapped = this.keepInterface ? struct : this.types.of(struct);
      return mapped.kind === "struct" ? mapped : struct;
    });
    if (retyped === tree && replacements.size === 0 && constants === tree.constants && structs === tree.structs)
      return tree;
    return this.converter.spellOut({
      ...replaceGlobals(retyped, replacements),
      structs: [...new Set(structs)],
      constants,
    });
  }

  private function(fn: TreeFunction): TreeFunction {
    const isKept = (io: StageIo | undefined): boolean => !!(io?.builtin || (fn.entryPoint && this.keepInterface));
    const symbol = isKept(fn.resultIo) ? fn.symbol : this.declare(fn.symbol);
    const parameters = mapShared(fn.parameters, (parameter) => {
      const declared = isKept(parameter.io) ? parameter.symbol : this.declare(parameter.symbol);
      return declared === parameter.symbol ? parameter : { ...parameter, symbol: declared };
    });
    const locals = mapShared(fn.locals, (local) => this.declare(local));
    this.parameters.set(fn.symbol, parameters);
    this.result = symbol.type;
    const body = this.visit(fn.body);
    if (symbol === fn.symbol && parameters === fn.parameters && locals === fn.locals) return withBody(fn, body);
    return functionOf({ ...fn, symbol, parameters, locals }, body);
  }

  private typeFor(type: Type): Type {
    return this.keepInterface && type.kind === "pointer" && !isInternal(type) ? type : this.types.of(type);
  }

  private declare(symbol: Sym, type = this.typeFor(symbol.type)): Sym {
    if (sameType(type, symbol.type)) return symbol;
    const declared = symbol.with({ type });
    this.symbols.set(symbol, declared);
    return declared;
  }

  private named(symbol: Sym, value: Value): Const["op"] {
    const name = this.declare(symbol);
    return { name, value: this.converter.constant(value, symbol.type, name.type) };
  }

  protected override follow(original: Node, args: readonly Expression[]): Node {
    const followed = this.operation(original, args);
    if (original.type.kind === "void" || original.type.kind === "pointer") return followed;
    return this.converter.convert(followed as Expression, this.types.of(original.type));
  }

  /** The node with the type that its new operands give it. */
  private operation(original: Node, args: readonly Expression[]): Node {
    const { converter } = this;
    const [first] = args;
    switch (original.kind) {
      case "constant": {
        const name = original.op.name && this.symbols.get(original.op.name);
        const converted = name && converter.convert(original, name.type);
        return converted?.kind === "constant" ? nodeWith(converted, { op: { ...converted.op, name } }) : original;
      }
      case "const": {
        const op = this.named(original.op.name, original.op.value);
        return op.name === original.op.name ? original : nodeWith(original, { op });
      }
      case "let":
        return changed(original, original.type, args, this.declare(original.op, first.type));
      case "var": {
        const symbol = this.declare(original.op);
        return changed(
          original,
          original.type,
          this.as(args, () => storedType(symbol.type)),
          symbol,
        );
      }
      case "store":
        return changed(
          original,
          original.type,
          this.as(args, () => valueType(storedType(first.type))),
        );
      case "return":
        return changed(
          original,
          original.type,
          this.as(args, () => this.result),
        );
      case "call": {
        const callee = this.symbols.get(original.op) ?? original.op;
        const parameters = this.parameters.get(original.op) as readonly Parameter[];
        return changed(
          original,
          callee.type,
          this.as(args, (i) => parameters[i].symbol.type),
          callee,
        );
      }
      case "construct": {
        const type = this.types.of(original.type);
        return changed(original, type, type.kind === "vector" ? args : this.as(args, (i) => partType(type, i)));
      }
      case "convert": {
        const type = this.types.of(original.type);
        return first.type === type && first !== original.args[0] ? first : changed(original, type, args);
      }
      case "swizzle":
        return changed(original, withScalar(original.type, scalarOf(first.type)), args);
      case "member":
      case "index": {
        // Only the part that is wanted need be converted.
        const base = isAggregateConversion(first) ? (first.args[0] as Expression) : first;
        return super.follow(
          original,
          mapShared(this.asBefore(original, args, 1), (arg) => (arg === first ? base : arg)),
        );
      }
      case "builtin": {
        const overload = args === original.args ? undefined : resolveOverload(original.op, args);
        return overload
          ? changed(original, overload.result, args)
          : changed(original, original.type, this.asBefore(original, args));
      }
      case "evaluate":
        return changed(original, original.type, args);
      default:
        return super.follow(original, this.asBefore(original, args));
    }
  }

  private as(args: readonly Expression[], typeAt: (position: number) => Type): readonly Expression[] {
    let position = 0;
    return mapShared(args, (arg) => this.converter.convert(arg, typeAt(position++)));
  }

  /** The operands, from position `from` on, in the types that they had. */
  private asBefore(original: Node, args: readonly Expression[], from = 0): readonly Expression[] {
    return args === original.args ? args : this.as(args, (i) => (i < from ? args[i] : original.args[i]).type);
  }
}

function changed(original: Node, type: Type, args: readonly Node[], op = original.op): Node {
  const isSame = type === original.type && args === original.args && op === original.op;
  return isSame ? original : nodeWith<Node>(original, { type, args, op });
}

/**
 * Puts the type that `change` gives in place of each one for which it gives any: in variables, parameters, results,
 * constants and operations, and inside vectors, matrices, arrays and structures. Overrides, built-in values and
 * operations that have no form for the new types keep the old ones, and values are converted on the way in and out.
 * Where the shapes differ too much for that, `rules` must mend the operation. They run last, if any type changed.
 */
export function retype(
  tree: Tree,
  change: (type: Type) => Type | undefined,
  rules: Rules = {},
  options: RetypeOptions = {},
): Tree {
  const mend = rewrite(rules);
  requireKnownKeys(options, RETYPE_OPTIONS, "retype");
  const { keepInterface = false } = options;
  requireBooleans({ keepInterface });
  const retyped = new Retyper(new TypeMap(change), keepInterface).module(tree);
  return retyped === tree ? tree : mend(retyped);
}
