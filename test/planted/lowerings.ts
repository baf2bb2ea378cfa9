/** Copies of the lowerings, each with one mistake that a person might make. Each is named after its mistake. */

import {
  conversionRange,
  type Expression,
  Has,
  type IndexableType,
  make,
  mapFunctions,
  partCount,
  type Rules,
  rewrite,
  rewriteBlock,
  type Statement,
  type Sym,
  scalarOf,
  storedType,
  type Tree,
  u32,
  withArgs,
} from "@nanoshade/ir";
import { definePass, type Pass, type PassDefinition, pipeline } from "nanoshade";
import { FACTS } from "nanoshade/ir";
import { lowerEntryPointIo, zeroWorkgroupMemory } from "nanoshade/passes";

const copy = (name: string, run: PassDefinition<Tree, Tree, unknown>["run"]): Pass<Tree> =>
  definePass({ name, introduces: ["local-declaration"], run });

const rewriting = (name: string, rules: Rules): Pass<Tree> => copy(name, rewrite(rules));

const shortCircuits = [
  rewriting("eager-logical-operator", {
    logical: ({ op, args: [left, right] }, b) => b.op(op === "&&" ? "&" : "|", b.pin(left), b.visit(right)),
  }),
  rewriting("or-lowered-as-and", {
    logical({ args: [left, right] }, b) {
      const result = b.temporary(left);
      b.if(b.load(result), () => b.store(result, b.visit(right)));
      return b.load(result);
    },
  }),
  rewriting("left-side-evaluated-twice", {
    logical({ op, args: [left, right] }, b) {
      const result = b.temporary(left);
      b.if(op === "&&" ? left : b.not(left), () => b.store(result, b.visit(right)));
      return b.load(result);
    },
  }),
];

/** Hoists as `hoist-locals` does, but for what it does about a variable that has no initializer. */
function hoisting(name: string, zeroesOnEntry: boolean): Pass<Tree> {
  return copy(name, (tree) =>
    mapFunctions(tree, (fn) => {
      const locals = [...fn.locals];
      const prologue: Statement[] = [];
      const body = rewriteBlock(fn.body, {
        var({ op: variable, args: [initializer] }, b) {
          locals.push(variable);
          if (initializer) b.store(b.use(variable), initializer);
          else if (zeroesOnEntry) prologue.push(make.store(b.use(variable), b.zero(storedType(variable.type))));
          return [];
        },
      });
      return body === fn.body ? fn : { ...fn, locals, body: withArgs(body, [...prologue, ...body.args]) };
    }),
  );
}

const guards = [
  rewriting("division-guard-dropped", {
    only: FACTS["division-needs-guard"],
    builtin: ({ op, args }, b) => b.op(op.unguarded, ...args),
  }),
  rewriting("division-by-zero-gives-zero", {
    only: FACTS["division-needs-guard"],
    builtin({ op, type, args }, b) {
      const [dividend, divisor] = b.pinAll(args.map((arg) => b.splat(arg, type)));
      return b.op("select", b.op(op, dividend, divisor), 0, b.op("==", divisor, 0));
    },
  }),
  rewriting("divisor-evaluated-first", {
    only: FACTS["division-needs-guard"],
    builtin({ op, args: [dividend, divisor] }, b) {
      const pinned = b.pin(divisor);
      return b.op(op, dividend, pinned);
    },
  }),
  rewriting("shift-count-clamped-not-masked", {
    only: FACTS["shift-needs-guard"],
    builtin: ({ op, args: [value, places] }, b) => b.op(op.unguarded, value, b.op("min", places, 31)),
  }),
  rewriting("index-clamped-to-the-length", {
    only: Has.GuardedIndex,
    index({ args: [base, index] }, b) {
      const { count } = storedType(base.type) as IndexableType;
      return count > 0 ? b.index(base, b.op("min", b.convert(index, u32), count), "unguarded") : undefined;
    },
  }),
  rewriting("negative-index-not-clamped", {
    only: Has.GuardedIndex,
    index({ args: [base, index] }, b) {
      const { count } = storedType(base.type) as IndexableType;
      return count > 0 ? b.index(base, b.op("min", index, count - 1), "unguarded") : undefined;
    },
  }),
  rewriting("conversion-has-no-upper-bound", {
    only: FACTS["conversion-needs-guard"],
    convert({ type, args: [value] }, b) {
      const [low] = conversionRange(scalarOf(value.type), scalarOf(type));
      return b.convert(b.op("max", value, low), scalarOf(type), "unguarded");
    },
  }),
  rewriting("bit-count-ignores-the-offset", {
    only: FACTS["bit-range-needs-guard"],
    builtin({ op, args }, b) {
      const [offset, count] = args.slice(-2);
      return b.op(op.unguarded, ...args.slice(0, -2), b.op("min", offset, 32), b.op("min", count, 32));
    },
  }),
  rewriting("clamp-applies-its-bounds-in-the-other-order", {
    only: FACTS["bounds-order-needs-guard"],
    builtin({ op, args }, b) {
      if (op.name !== "clamp") return undefined;
      const [value, low, high] = b.pinAll(args);
      return b.op("max", b.op("min", value, high), low);
    },
  }),
  rewriting("texel-guard-dropped", {
    only: FACTS["texel-needs-guard"],
    builtin: ({ op, args }, b) => (op.name === "textureLoad" ? b.op(op.unguarded, ...args) : undefined),
  }),
];

const memory = [
  hoisting("hoisted-variable-zeroed-only-once", true),
  hoisting("hoisted-variable-never-zeroed", false),
  definePass({
    name: "pointer-index-evaluated-at-each-use",
    introduces: ["pointer-argument"],
    run(tree) {
      const pointers = new Map<Sym, Expression>();
      return rewrite({
        only: Has.PointerLet,
        let({ op: symbol, args: [pointer] }) {
          pointers.set(symbol, pointer);
          return [];
        },
        value: ({ op: symbol }) => pointers.get(symbol),
      })(tree);
    },
  }),
  rewriting("last-part-of-a-composite-not-stored", {
    only: FACTS["buffer-composite"],
    store({ args }, b) {
      const [pointer, value] = b.pinAll(args);
      for (let i = 0; i < partCount(value.type) - 1; i++) b.store(b.part(pointer, i), b.part(value, i));
      return [];
    },
  }),
  definePass({
    name: "workgroup-memory-never-cleared",
    requires: zeroWorkgroupMemory.requires,
    run: (tree) => ({ ...tree, globals: pipeline(zeroWorkgroupMemory).run(tree).output.globals }),
  }),
];

const others = [
  rewriting("leading-zeros-counted-as-signed", {
    only: Has.Builtin | Has.Division,
    builtin: ({ op, args: [x] }, b) =>
      op.name === "countLeadingZeros" ? b.op("-", 31, b.op("firstLeadingBit", x)) : undefined,
  }),
  rewriting("discard-dropped", { discard: () => [] }),
  definePass({
    ...lowerEntryPointIo,
    name: "outputs-numbered-in-order",
    run(tree, context) {
      const lowered = lowerEntryPointIo.transform(tree, context);
      let next = 0;
      const globals = lowered.globals.map((global) =>
        global.io?.location !== undefined && global.symbol.type.name.startsWith("ptr<output")
          ? { ...global, io: { ...global.io, location: next++ } }
          : global,
      );
      return { ...lowered, globals };
    },
  }),
];

export const BROKEN_LOWERINGS: readonly Pass<Tree>[] = [...shortCircuits, ...guards, ...memory, ...others];
