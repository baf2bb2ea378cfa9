import {
  arrayOf,
  Builder,
  bool,
  type Constant,
  type Expression,
  type Instruction,
  make,
  pointerTo,
  Sym,
  type Type,
  u32,
  type ValueOf,
} from "@nanoshade/ir";
import type { Random } from "../random.ts";

/** The length of the one buffer, whose first word is a hash of all that the program has noted. */
export const GRAPH_WORDS = 8;

/** After this many notes, every branch takes the shortest way out. */
const MAX_NOTES = 60;

/** What a block can use, latest first: the values, pointers and assigned variables of the blocks that dominate it. */
export interface Available {
  readonly item: Expression;
  readonly earlier: Available | undefined;
}

export interface Surroundings {
  readonly data: Expression;
  readonly notes: Expression;
  /** `fn note(value: u32) -> u32`, which adds to the hash and returns it. */
  readonly note: Sym;
  readonly locals: Sym[];
  readonly portable: boolean;
}

const QUAD = arrayOf(u32, 4);
const isNumber = ({ type }: Expression): boolean => type === u32;
const isTruth = ({ type }: Expression): boolean => type === bool;
const isPointer = ({ type }: Expression): boolean => type.kind === "pointer";

/** Writes the instructions of one block. */
export class Steps extends Builder {
  available: Available | undefined;
  private readonly random: Random;
  private readonly around: Surroundings;

  constructor(random: Random, around: Surroundings, available: Available | undefined) {
    super();
    this.random = random;
    this.around = around;
    this.available = available;
  }

  get instructions(): Instruction[] {
    return this.pending as Instruction[];
  }

  offer(item: Expression): void {
    this.available = { item, earlier: this.available };
  }

  symbol(type: Type): Sym {
    return new Sym("let", this.random.pick(["", "", "x"]), type);
  }

  atom(type: Type): Constant | ValueOf {
    const known = this.random.chance(0.8) && this.find(type === bool ? isTruth : isNumber);
    return (known as ValueOf) || this.constant(type, this.random.below(type === bool ? 2 : 9));
  }

  word(position: Expression): Expression {
    return this.index(this.around.data, position, "unguarded");
  }

  /** Adds a value to the hash, and counts towards the end of the run. */
  record(value: Expression): void {
    const hash = this.word(this.u32(0));
    this.store(hash, this.op("+", this.op("*", this.load(hash), 0x9e3779b1), value));
    this.store(this.around.notes, this.op("+", this.load(this.around.notes), 1));
  }

  number(depth = 1): Expression {
    const { random } = this;
    switch (random.weighted([5, 2, 1, depth * 3, depth])) {
      case 0:
        return this.atom(u32);
      case 1:
        return this.load(this.pointer());
      case 2:
        return this.call(this.around.note, [this.atom(u32)]);
      case 3:
        return this.op(random.pick(["+", "-", "*", "^"] as const), this.number(0), this.number(0));
      default:
        return this.op("select", this.number(0), this.number(0), this.atom(bool));
    }
  }

  /** One of some choices, at random until the run has gone on long enough, and from then on `last`. */
  choice(choices: readonly number[], last: number): Expression {
    const mixed = this.op("^", this.load(this.word(this.u32(0))), this.number(0));
    const bits = this.unguarded(">>", mixed, this.random.between(8, 16));
    const first = Math.min(...choices.slice(0, 64));
    const isRange = choices.every((choice, i) => choice === first + i);
    const any = isRange
      ? this.op("+", this.unguarded("%", bits, choices.length), first)
      : this.op("select", this.u32(last), this.u32(this.random.pick(choices)), this.op("==", this.op("&", bits, 1), 0));
    return this.op("select", this.u32(last), any, this.op("<", this.load(this.around.notes), MAX_NOTES));
  }

  /** Binds a value, so that it can be used again. */
  define(value: Expression): Expression {
    const symbol = this.symbol(value.type);
    this.emit(make.statement("let", symbol, [value], this.span));
    const use = this.use(symbol);
    this.offer(use);
    return use;
  }

  step(): void {
    const { random, around } = this;
    const unportable = around.portable ? 0 : 1;
    switch (random.weighted([6, 4, 2, 3, 2, 1, unportable * 2, unportable])) {
      case 0:
        this.define(this.number());
        break;
      case 1:
        this.record(this.number());
        break;
      case 2:
        this.define(this.op("<", this.op("&", this.number(), 7), this.number(0)));
        break;
      case 3:
        this.store(this.pointer(), this.number());
        break;
      case 4:
        this.assignNew(this.number());
        break;
      case 5:
        this.assignNew(this.construct(QUAD, [this.number(0), this.number(0), this.number(0), this.number(0)]));
        break;
      case 6:
        this.define(this.pointer());
        break;
      default:
        // Valid as long as the zero stays in its `let`.
        this.record(this.op("/", this.number(), this.define(this.u32(0))));
    }
  }

  private assignNew(value: Expression): void {
    const variable = new Sym("var", this.random.pick(["", "y"]), pointerTo(value.type, "function"));
    this.around.locals.push(variable);
    this.store(this.use(variable), value);
    this.offer(this.use(variable));
  }

  /** A pointer to a u32 that has been given a value. */
  private pointer(): Expression {
    const known = this.random.chance(0.7) && this.find(isPointer);
    const position = this.op("&", this.atom(u32), 3);
    if (!known) return this.word(this.op("+", position, GRAPH_WORDS - 4));
    return known.type === pointerTo(QUAD, "function") ? this.index(known, position, "unguarded") : known;
  }

  private find(suits: (item: Expression) => boolean): Expression | undefined {
    let cell = this.available;
    for (let looked = 0; cell && looked < 16; looked++, cell = cell.earlier) {
      if (suits(cell.item) && this.random.chance(0.5)) return cell.item;
    }
    return undefined;
  }
}
