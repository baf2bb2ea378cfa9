/** Puts added constructs into a shader that has none, at places where it stays valid and still ends. */

import {
  type AddedConstruct,
  type Arguments,
  Attribute,
  type Operation,
  operationsAmong,
  type Variant,
} from "@nanoshade/extend";
import {
  type Annotatable,
  Behavior,
  type Builder,
  behaviorOf,
  type Expression,
  expandConstructs,
  FACTS,
  isConstructible,
  isNumeric,
  make,
  mapFunctions,
  type Node,
  type PointerType,
  rewrite,
  rootOf,
  type Statement,
  type Store,
  sameType,
  type Tree,
  type Type,
  walk,
} from "@nanoshade/ir";
import { CompileError, pipeline } from "@nanoshade/pipeline";
import { mapSymbols } from "@nanoshade/transform";
import { type Dialect, dialectOf } from "../dialect.ts";
import { type Random, times } from "../random.ts";
import { checked } from "../sweep/front-end.ts";
import { fitsSubset } from "./subset.ts";
import type { GeneratorOptions } from "./weights.ts";

/** The chance of a construct at each place. What comes out may be invalid, so each try after the first is more timid. */
const CHANCES = [0.6, 0.3, 0.1];

const SMALL_NUMBERS = [0, 1, 2, 2, 3, 3, 4, 4, 5, 8];
const TRIES_FOR_ARGUMENTS = 8;

function argumentsFor(attribute: Attribute, random: Random): Arguments<string> | undefined {
  const one = (): Arguments<string> =>
    Object.fromEntries(
      attribute.operands.map(({ name, type, default: usual }) => {
        const number = random.pick(SMALL_NUMBERS) % (type.family === "bool" ? 2 : Infinity);
        return [name, usual !== undefined && random.chance(0.4) ? usual : number];
      }),
    );
  return times(TRIES_FOR_ARGUMENTS, one).find((values) => !attribute.problemWith(values));
}

function withAttribute(tree: Tree, attribute: Attribute, chance: number, random: Random): Tree {
  const mark = <Owner extends Annotatable>(owner: Owner, place: string): Owner => {
    const isWanted = attribute.on.some((each) => each === place) && random.chance(chance) && !attribute.get(owner);
    const values = isWanted && argumentsFor(attribute, random);
    return values ? attribute.put(owner, values) : owner;
  };
  const onStatement = (statement: Statement): Statement => mark(statement, statement.kind);
  // The test of a `for` loop was not written as an `if`.
  const onIf = (statement: Statement): Statement =>
    statement.span === statement.args[0]?.span ? statement : onStatement(statement);
  const marked = rewrite({ loop: onStatement, switch: onStatement, if: onIf })(
    mapFunctions(tree, (fn) => mark(fn, "function")),
  );
  if (!attribute.on.includes("variable")) return marked;
  return mapSymbols(marked, (symbol) =>
    symbol.kind === "var" || symbol.kind === "global" ? mark(symbol, "variable") : symbol,
  );
}

class Placer {
  private readonly operation: Operation;
  private readonly buffers: object;
  private readonly random: Random;

  constructor(operation: Operation, buffers: object, random: Random) {
    this.operation = operation;
    this.buffers = buffers;
    this.random = random;
  }

  /** The store, of what a use has made of its value where the types allow. */
  around({ args: [target, stored] }: Store, b: Builder): Statement[] | undefined {
    const { operation, random } = this;
    const { type } = stored;
    const usable = operation.variants.filter(({ operands }) => operands.every((slot) => isConstructible(slot.type)));
    const touching = usable.filter((variant) =>
      [variant.result, ...variant.operands.map((slot) => slot.type)].includes(type),
    );
    if (usable.length === 0 || !isNumeric(type)) return undefined;
    const variant: Variant = random.pick(touching.length > 0 ? touching : usable);
    const [pointer, value] = b.pinAll([target, stored]);
    const args = variant.operands.map((slot) => {
      const operand = this.operand(slot.type, value, b);
      return slot.access ? b.variable(operand, "held") : operand;
    });
    if (operation.problemWith(args)) return [make.store(pointer, value)];
    const written = args.filter((_, i) => variant.operands[i].access === "writes" && variant.operands[i].type === type);
    const store = make.store(pointer, written.length > 0 ? b.load(random.pick(written)) : value);
    const named = Object.fromEntries(variant.operands.map(({ name }, i) => [name, args[i]]));
    const use = operation.make(b, { ...named, ...this.buffers, body: make.block([store]) });
    if (operation.hasBlock) return [use as Statement];
    if (operation.form === "statement") return [use as Statement, store];
    if (sameType(use.type, type)) return [make.store(pointer, use as Expression)];
    return [make.statement("evaluate", undefined, [use as Expression], b.span), store];
  }

  private operand(type: Type, value: Expression, b: Builder): Expression {
    const { operation, random } = this;
    if (!isNumeric(type)) return b.zero(type);
    const isBool = type.scalar.family === "bool";
    if (random.chance(0.25) || (type.kind === "matrix" && type !== value.type))
      return b.constant(type, random.pick(SMALL_NUMBERS) % (isBool ? 2 : Infinity));
    let part = value;
    while (part.type !== type && part.type.kind !== "scalar") part = b.part(part, 0);
    const operand = b.splat(b.convert(part, type.scalar), type);
    // An integer may say how often the block runs.
    return operation.hasBlock && !isBool && type.scalar.family !== "float" ? b.op("&", operand, 3) : operand;
  }
}

function withOperation(tree: Tree, operation: Operation, chance: number, random: Random): Tree {
  const { stages } = operation.variants[0].builtin.row;
  const writesBuffer = operation.buffers.some(({ access }) => access === "writes");
  const isBarred = tree.functions.some(({ entryPoint }) => {
    const stage = entryPoint?.stage;
    return stage && (stages?.includes(stage) === false || (writesBuffer && stage === "vertex"));
  });
  const isTaken = operation.buffers.some((slot) =>
    tree.globals.some(({ group, binding }) => group === slot.group && binding === slot.binding),
  );
  if (isBarred || isTaken) return tree;
  const { module, buffers } = operation.declareBuffers(tree);
  const placer = new Placer(operation, buffers, random);
  // What steers a loop is left alone, so that the shader still ends.
  const steering = new Set<unknown>();
  const noteSteering = (node: Node): void => {
    const leaves = node.kind === "break-if" || (node.kind === "if" && behaviorOf(node) !== Behavior.Next);
    if (leaves) walk(node.args[0], ({ op }) => steering.add(op));
  };
  for (const { body } of module.functions) walk(body, noteSteering);
  return rewrite({
    store(store, b) {
      const [pointer] = store.args;
      const isLocal = (pointer.type as PointerType).space !== "storage";
      const isFree = !isLocal || !steering.has(rootOf(pointer).op);
      return isFree && random.chance(isLocal ? chance / 3 : chance) ? placer.around(store, b) : undefined;
    },
  })(module);
}

/** A constant operand may have made something overflow. */
const written = (tree: Tree, { write }: Dialect): string | undefined =>
  FACTS["invalid-constant"].holds(tree) ? undefined : pipeline(write).run(tree).output;

/** The shader comes back as it is if the options name no construct, or if none finds a place in it. */
export function withConstructs(source: string, options: GeneratorOptions, random: Random): string {
  const dialect = dialectOf(options);
  const tree = dialect.constructs.length > 0 ? checked(source) : undefined;
  if (!tree || tree instanceof CompileError) return source;
  for (const chance of CHANCES) {
    const add = (into: Tree, construct: AddedConstruct): Tree =>
      construct instanceof Attribute
        ? withAttribute(into, construct, chance, random)
        : withOperation(into, operationsAmong([construct])[0], chance, random);
    const extended = dialect.constructs.reduce(add, tree);
    if (extended.functions === tree.functions) return source;
    const text = written(extended, dialect);
    const again = text === undefined ? undefined : checked(text, dialect);
    if (text === undefined || !again || again instanceof CompileError) continue;
    if (!options.subset || fitsSubset(expandConstructs(again), options.subset)) return text;
  }
  return source;
}
