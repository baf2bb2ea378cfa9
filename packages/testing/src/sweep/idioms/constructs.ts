/** Small shaders around added operations, with the operands and the surroundings that a lowering can get wrong. */

import {
  type AddedConstruct,
  type OperandSlot,
  type Operation,
  operationsAmong,
  type Variant,
} from "@nanoshade/extend";
import { isConstructible, isHandle, isNumeric, Scalars, Trait, type Type, u32 } from "@nanoshade/ir";
import { type Random, times } from "../../random.ts";
import { storable } from "../modules.ts";
import { constantsOf } from "../numbers.ts";
import { wordFor } from "../operations.ts";
import type { Idiom } from "./notation.ts";

const SHADERS_FOR_AN_OPERATION = 120;
/** How often a pointer is written as the one before it was. */
const SHARE_OF_ALIASES = 0.3;
/** Each invocation has this many places for what it shows of each type, and its cells come after them. */
const SHOWN = 14;
const ROOM = SHOWN + 2;
const TEAM = 4;

/** `…` stands for statements. */
const SURROUNDINGS = [
  "…",
  "…",
  "if given_u32[0] % 2 == 0 { … }",
  "for (var trip = 0; trip < 2; trip++) { … }",
  "var trip = 0; loop { trip++; continuing { … break if trip == 2; } }",
  "switch given_u32[1] % 3 { case 0: {} default: { … } }",
];

const IN_A_BLOCK = [
  "_ = tick();",
  "var fresh: u32; fresh += tick(); ticks += fresh;",
  "for (var inner = 0; inner < 3; inner++) { if tick() % 2 == 0 { break; } }",
  "shared_u32[0] += 1; cells_u32[0] += 1; one_u32 += 1;",
];

/** A type that a buffer can hold, and that converts to and from this one. */
const keptAs = (type: Type): Type => (isNumeric(type) ? storable(type) : type);

const converted = (text: string, from: Type, to: Type): string => (from === to ? text : `${to.name}(${text})`);

class Writer {
  private readonly operations: readonly Operation[];
  private readonly random: Random;
  private readonly types = new Set<Type>([u32]);
  private readonly declarations = new Set<string>();
  private depth = 0;

  constructor(operations: readonly Operation[], random: Random) {
    this.operations = operations;
    this.random = random;
  }

  shader(operation: Operation, variant: Variant): string {
    const { random } = this;
    const uses = times(random.between(1, 2), () => this.statement(operation, variant)).join(" ");
    const body = random.pick(SURROUNDINGS).replace("…", uses);
    const types = [...this.types].map((type) => ({ type, word: wordFor(type) }));
    const starts = types.map(
      ({ type, word }) =>
        `var one_${word} = ${this.given(type)}; var cells_${word} = array(${this.given(type)}, ${this.given(type)}); ` +
        `shared_${word} = array(${this.given(type)}, ${this.given(type)});`,
    );
    const ends = types.flatMap(({ word }) =>
      ["one_#", "cells_#[0]", "cells_#[1]", "shared_#[0]", "shared_#[1]"].map(
        (cell) => `_ = show_${word}(${cell.replace("#", word)});`,
      ),
    );
    const size = operation.effects.collective ? TEAM : 1;
    return [
      ...types.flatMap(({ type }) => this.support(type)),
      ...this.declarations,
      "var<private> ticks: u32; var<private> lane: u32;",
      "fn tick() -> u32 { ticks = ticks * 3 + 1; return ticks; }",
      `@compute @workgroup_size(${size}) fn main(@builtin(local_invocation_index) index: u32) {`,
      `lane = index; ${starts.join(" ")}`,
      body,
      `${ends.join(" ")} _ = show_u32(ticks); }`,
    ].join("\n");
  }

  private support(type: Type): string[] {
    const [word, kept] = [wordFor(type), keptAs(type)];
    const shown = converted("value", type, kept);
    return [
      `@slot var<storage> given_${word}: array<${kept.name}, 8>;`,
      `@slot var<storage, read_write> shown_${word}: array<${kept.name}, ${TEAM * ROOM}>;`,
      `var<private> shared_${word}: array<${type.name}, 2>; var<private> count_${word}: u32;`,
      `fn show_${word}(value: ${type.name}) -> bool { shown_${word}[lane * ${ROOM} + count_${word} % ${SHOWN}] = ${shown}; count_${word}++; return true; }`,
      `fn next_${word}() -> ${type.name} { shared_${word}[0] = ${this.given(type, "tick() % 8")}; return ${this.given(type, "tick() % 7")}; }`,
    ];
  }

  private given(type: Type, position = `${this.random.below(8)}`): string {
    const kept = keptAs(type);
    const read = `given_${wordFor(type)}[${position}]`;
    return kept === type ? read : `${type.name}(${read} % 2)`;
  }

  private statement(operation: Operation, variant: Variant): string {
    const { random } = this;
    const use = this.use(operation, variant);
    if (operation.hasBlock) return `${use} { ${this.block()} }`;
    if (operation.form === "statement") return `${use};`;
    const { result } = variant;
    this.types.add(result);
    const show = (value: string): string => `show_${wordFor(result)}(${value})`;
    return random.pick([
      `_ = ${show(use)};`,
      `_ = given_u32[2] % 2 == 0 && ${show(use)};`,
      `{ let three = array(${this.value(result)}, ${use}, ${this.value(result)}); ${times(3, (i) => `_ = ${show(`three[${i}]`)};`).join(" ")} }`,
    ]);
  }

  private block(): string {
    const { random } = this;
    const inner = random.pick(this.operations);
    this.depth++;
    const nested = this.depth < 2 && random.chance(0.4) ? this.statement(inner, random.pick(inner.variants)) : "";
    this.depth--;
    return `${random.pick(IN_A_BLOCK)} ${nested} { ${random.pick(IN_A_BLOCK)} }`;
  }

  private use({ name, isKeyword, hasBlock }: Operation, { operands }: Variant): string {
    const pointers = new Map<Type, string>();
    const pointer = ({ type }: OperandSlot): string => {
      if (!pointers.has(type) || this.random.chance(1 - SHARE_OF_ALIASES)) pointers.set(type, `&${this.place(type)}`);
      return pointers.get(type) as string;
    };
    const list = operands.map((slot) => {
      const operand = slot.access ? pointer(slot) : this.value(slot.type);
      // An integer may say how often the block runs.
      const counts = hasBlock && !slot.access && (slot.type.bit & Scalars.integer) !== 0;
      return counts ? `(${operand} & ${slot.type.name}(3))` : operand;
    });
    return isKeyword ? `${name} ${list.join(", ")}` : `${name}(${list.join(", ")})`;
  }

  private place(type: Type): string {
    const { random } = this;
    const word = wordFor(type);
    if (!isConstructible(type)) return this.resource("var<storage, read_write>", type);
    this.types.add(type);
    const position = random.pick(["0", "0", "1", "tick() % 2", "given_u32[3] % 2", "one_u32 % 2", "cells_u32[0] % 2"]);
    const inBuffer =
      type.traits & Trait.HostShareable ? [`shown_${word}[lane * ${ROOM} + ${SHOWN} + ${position}]`] : [];
    return random.pick([
      `one_${word}`,
      `cells_${word}[${position}]`,
      `cells_${word}[${position}]`,
      `shared_${word}[${position}]`,
      ...inBuffer,
    ]);
  }

  private resource(keyword: string, type: Type): string {
    this.declarations.add(`@slot ${keyword} the_${wordFor(type)}: ${type.name};`);
    return `the_${wordFor(type)}`;
  }

  private value(type: Type): string {
    const { random } = this;
    if (isHandle(type)) return this.resource("var", type);
    this.types.add(type);
    const giving = this.operations.flatMap((operation) =>
      operation.variants.filter(({ result }) => result === type).map((variant) => ({ operation, variant })),
    );
    if (giving.length > 0 && this.depth < 2 && random.chance(0.15)) {
      const { operation, variant } = random.pick(giving);
      this.depth++;
      const nested = this.use(operation, variant);
      this.depth--;
      return nested;
    }
    const constant = (): string => {
      if (!isNumeric(type) || type.kind === "matrix") return `${type.name}()`;
      const number =
        type.scalar.family === "bool" ? random.pick(["true", "false"]) : random.pick(constantsOf(type.scalar, []));
      return `${type.name}(${number})`;
    };
    return random.pick([() => this.given(type), constant, () => `next_${wordFor(type)}()`, () => this.place(type)])();
  }
}

export function idiomsOf(constructs: readonly AddedConstruct[], random: Random): Idiom[] {
  const operations = operationsAmong(constructs).filter(
    ({ variants }) => variants[0].builtin.row.stages?.includes("compute") !== false,
  );
  return operations.flatMap((operation) =>
    times(SHADERS_FOR_AN_OPERATION, (i): Idiom => {
      const variant = operation.variants[i % operation.variants.length];
      return { frame: "module", isClosed: true, text: new Writer(operations, random).shader(operation, variant) };
    }),
  );
}
