/**
 * Random compute shaders in GLSL, which have no undefined behaviour. They are full of what a Tree has no one node for:
 * assignments within expressions, swizzled targets, `out` parameters, fall-through, and constructors of every shape.
 */
import { Random, times } from "../../packages/testing/src/random.ts";

export const INPUT_WORDS = 8;
export const OUTPUT_WORDS = 96;

export interface GlslShape {
  /** With 450 it also relies on implicit conversions. */
  readonly version: 310 | 450;
  /** Given these, it has them as literals where it would read its buffer, so that the checker folds what it can. */
  readonly inputs?: readonly number[];
}

interface Variable {
  readonly name: string;
  readonly type: string;
  readonly isWritable: boolean;
}

interface Fn {
  readonly name: string;
  readonly type: string;
  readonly parameters: readonly { readonly type: string; readonly direction: string }[];
}

const SCALARS = ["int", "uint", "float", "bool"];
const PREFIXES: Readonly<Record<string, string>> = { int: "i", uint: "u", float: "", bool: "b" };
const vectorOf = (scalar: string, count: number): string => (count === 1 ? scalar : `${PREFIXES[scalar]}vec${count}`);
const VECTORS = SCALARS.flatMap((scalar) => [2, 3, 4].map((count) => vectorOf(scalar, count)));
const MATRICES = ["mat2x2", "mat3x2", "mat2x3", "mat3x3"];
const NUMERIC = [...SCALARS, ...VECTORS, ...MATRICES];
const TYPES = [...SCALARS, ...SCALARS, "int", "int", ...NUMERIC, "S", "S", "int[3]", "int[3]"];
const MEMBERS = { n: "int", v: "vec3", list: "int[3]" };

const scalarOf = (type: string): string =>
  SCALARS.includes(type) ? type : (SCALARS.find((each) => PREFIXES[each] === type[0]) ?? "float");
const sizesOf = (type: string): number[] => (type.match(/\d/g) ?? ["1"]).map(Number);
const componentsIn = (type: string): number => sizesOf(type).reduce((a, b) => a * b);

/** The type and the suffix of each part. */
function partsOf(type: string): [string, string][] {
  if (type === "S") return Object.entries(MEMBERS).map(([name, member]) => [member, `.${name}`]);
  if (SCALARS.includes(type)) return [];
  const [count, rows = 1] = sizesOf(type);
  return times(count, (i) => [type === "int[3]" ? "int" : vectorOf(scalarOf(type), rows), `[${i}]`]);
}

class Generator {
  private readonly random: Random;
  private readonly shape: GlslShape;
  private variables: Variable[] = [];
  private readonly functions: Fn[] = [];
  private names = 0;
  private result = "void";
  private jumps: string[] = [];

  constructor(seed: number, shape: GlslShape) {
    this.random = new Random(seed);
    this.shape = shape;
  }

  private one(...choices: (false | undefined | (() => string | undefined))[]): string {
    for (;;) {
      const text = (this.random.pick(choices) || undefined)?.();
      if (text !== undefined) return text;
    }
  }

  private literal(type: string): string {
    const number = this.random.between(0, 9);
    if (!SCALARS.includes(type))
      return `${type}(${partsOf(type)
        .map(([part]) => this.literal(part))
        .join(", ")})`;
    return { int: `${number}`, uint: `${number}u`, float: (number / 2).toFixed(1), bool: `${number > 4}` }[
      type
    ] as string;
  }

  private index(count: number, depth: number): string {
    return depth > 0 && this.random.chance(0.5)
      ? `uint(${this.value("int", depth - 1)}) % ${count}u`
      : `${this.random.below(count)}`;
  }

  /** Ways from a value of one type to a part of another. */
  private paths(from: string, to: string, depth: number): (() => string)[] {
    const found: (() => string)[] = from === to ? [() => ""] : [];
    if (
      VECTORS.includes(from) &&
      [...SCALARS, ...VECTORS].includes(to) &&
      scalarOf(from) === scalarOf(to) &&
      componentsIn(to) <= componentsIn(from)
    ) {
      const letters = [..."xyzw".slice(0, componentsIn(from))];
      found.push(() => `.${this.random.shuffled(letters).slice(0, componentsIn(to)).join("")}`);
    }
    const parts = partsOf(from);
    for (const [part, suffix] of from === "S" ? parts : parts.slice(0, 1)) {
      for (const rest of this.paths(part, to, depth))
        found.push(() => (from === "S" ? suffix : `[${this.index(parts.length, depth)}]`) + rest());
    }
    return found;
  }

  private place(type: string, depth: number, isWritten: boolean): string | undefined {
    const ways = this.variables.flatMap(({ name, type: whole, isWritable }) =>
      isWritable || !isWritten ? this.paths(whole, type, depth).map((path) => () => name + path()) : [],
    );
    return ways.length > 0 ? this.random.pick(ways.slice(-12))() : undefined;
  }

  private assignment(type: string, depth: number): string | undefined {
    const target = this.place(type, depth, true);
    const isNumber = NUMERIC.includes(type) && scalarOf(type) !== "bool";
    return (
      target &&
      this.one(
        () => `${target} = ${this.converted(type, depth)}`,
        isNumber &&
          (() =>
            `${target} ${this.random.pick(["+=", "-="])} ${this.value(this.random.pick([type, scalarOf(type)]), depth)}`),
        isNumber && (() => this.random.pick([`${target}++`, `${target}--`, `++${target}`, `--${target}`])),
        isNumber &&
          scalarOf(type) !== "float" &&
          (() => `${target} ${this.random.pick(["*=", "^=", "|="])} ${this.value(type, depth)}`),
      )
    );
  }

  private call(candidates: readonly Fn[], depth: number): string | undefined {
    const fn = this.random.pick(candidates);
    // glslang reads a variable that is an argument only after the other arguments, against the specification.
    const args = fn?.parameters.map(({ type, direction }, i) =>
      direction === "in" ? this.value(type, i === 0 ? depth : 0) : this.place(type, i === 0 ? depth : 0, true),
    );
    return args && !args.includes(undefined) ? `${fn.name}(${args.join(", ")})` : undefined;
  }

  private construction(type: string, depth: number): string {
    if (!NUMERIC.includes(type))
      return `${type}(${partsOf(type)
        .map(([part]) => this.value(part, depth))
        .join(", ")})`;
    // A float that is negative or very large has no defined conversion to an integer.
    const isFromAny = scalarOf(type) === "float" || scalarOf(type) === "bool";
    const sources = NUMERIC.filter((each) => isFromAny || scalarOf(each) !== "float");
    const args: string[] = [];
    for (let missing = componentsIn(type); missing > 0; ) {
      const source = this.random.pick(sources);
      const isMatrixPair = MATRICES.includes(type) && MATRICES.includes(source);
      if (isMatrixPair && args.length > 0) continue;
      const value = this.value(source, depth);
      // A large integer would be rounded, which glslang does differently as it folds.
      args.push(
        scalarOf(type) === "float" && scalarOf(source).endsWith("int") ? `(${value} & ${scalarOf(source)}(15))` : value,
      );
      const isWhole = args.length === 1 && (isMatrixPair || (SCALARS.includes(source) && this.random.chance(0.3)));
      missing = isWhole ? 0 : missing - componentsIn(source);
    }
    return `${type}(${args.join(", ")})`;
  }

  private condition(type: string, depth: number): string {
    const pair = (each: string, between: string): string =>
      `(${this.value(each, depth)}${between}${this.value(each, depth)})`;
    const { random } = this;
    const ordered = vectorOf(random.pick(SCALARS.slice(0, 3)), componentsIn(type));
    if (type !== "bool")
      return random.chance(0.3)
        ? `not(${this.value(type, depth)})`
        : random.pick(["lessThan", "equal", "greaterThanEqual"]) + pair(ordered, ", ");
    return this.one(
      () => pair(random.pick(TYPES), random.pick([" == ", " != "])),
      () => pair(ordered, random.pick([" < ", " >= "])),
      () => pair("bool", random.pick([" && ", " || ", " ^^ "])),
      () => `${random.pick(["any", "all"])}(${this.value("bvec3", depth)})`,
    );
  }

  private arithmetic(type: string, depth: number): string {
    const { random } = this;
    const scalar = scalarOf(type);
    const [same, either] = [() => this.value(type, depth), () => this.value(random.pick([type, scalar]), depth)];
    const [columns, rows] = sizesOf(type);
    const isInteger = scalar !== "float";
    return this.one(
      () => `(${same()} ${random.pick(["+", "-"])} ${either()})`,
      () => `(${this.literal(scalar)} ${random.pick(["-", "*"])} ${same()})`,
      () => `(- ${same()})`,
      () => `(${same()} / ${scalar}(2))`,
      isInteger && (() => `(${same()} ${random.pick(["*", "&", "|", "^"])} ${either()})`),
      isInteger && (() => `(${same()} ${random.pick(["<<", ">>"])} (${this.value("int", depth)} & 7))`),
      isInteger && (() => `((${same()} & ${scalar}(255)) % ${scalar}(7))`),
      !rows && (() => `${random.pick(["min", "max"])}(${same()}, ${either()})`),
      !rows && (() => `mix(${same()}, ${same()}, ${this.value(vectorOf("bool", columns), depth)})`),
      !rows && !isInteger && (() => `mod(${same()}, 4.0)`),
      !rows && !isInteger && (() => `step(${either()}, ${same()})`),
      (type === "vec2" || type === "vec3") &&
        (() => `(${this.value(`mat2x${columns}`, depth)} * ${this.literal("vec2")})`),
      !!rows && (() => `matrixCompMult(${same()}, ${this.literal(type)})`),
      !!rows && (() => `transpose(${this.value(`mat${rows}x${columns}`, depth)})`),
      !!rows && (() => `outerProduct(${this.value(`vec${rows}`, depth)}, ${this.literal(`vec${columns}`)})`),
    );
  }

  private input(): string {
    const position = this.random.below(INPUT_WORDS);
    return this.shape.inputs ? `(${this.shape.inputs[position]})` : `data.inputs[${position}]`;
  }

  private value(type: string, limit: number): string {
    const depth = limit - 1;
    const parenthesized = (text: string | undefined): string | undefined => text && `(${text})`;
    const place = (): string | undefined => this.place(type, Math.max(0, depth), false);
    if (limit <= 0)
      return this.one(
        place,
        place,
        () => this.literal(type),
        NUMERIC.includes(type) && (() => `${type}(${this.input()})`),
      );
    const operation =
      NUMERIC.includes(type) &&
      (() => (scalarOf(type) === "bool" ? this.condition(type, depth) : this.arithmetic(type, depth)));
    return this.one(
      place,
      operation,
      operation,
      () => this.construction(type, depth),
      () => parenthesized(this.assignment(type, depth)),
      () =>
        this.call(
          this.functions.filter((fn) => fn.type === type),
          depth,
        ),
      () => `(${this.value("bool", depth)} ? ${this.value(type, depth)} : ${this.value(type, depth)})`,
      this.random.chance(0.3) && (() => `(${this.value("int", depth)}, ${this.value(type, depth)})`),
    );
  }

  /** A value for a place that converts it by itself, where the version can. */
  private converted(type: string, depth: number): string {
    if (!this.random.chance(0.2) || !/^(uint|float|u?vec\d)$/.test(type)) return this.value(type, depth);
    const value = `${this.value(vectorOf("int", componentsIn(type)), depth)} & 15`;
    return this.shape.version === 450 ? `(${value})` : `${type}(${value})`;
  }

  private declaration(): string {
    const type = this.random.pick(TYPES);
    const [name, value] = [`v${this.names++}`, this.converted(type, 2)];
    this.variables.push({ name, type, isWritable: true });
    return `${type} ${name} = ${value};`;
  }

  private block(depth: number, jumps: readonly string[] = [], counter?: string): string {
    const [variables, outer] = [this.variables, this.jumps];
    this.variables = counter ? [...variables, { name: counter, type: "int", isWritable: false }] : [...variables];
    this.jumps = [...outer, ...jumps];
    const text = times(this.random.between(1, 3), () => this.statement(depth)).join("\n");
    [this.variables, this.jumps] = [variables, outer];
    return `{\n${text}\n}`;
  }

  private loop(depth: number): string {
    const [i, trips] = [`i${this.names++}`, this.random.between(1, 3)];
    const body = (): string => this.block(depth, ["break", "continue"], i);
    return this.one(
      () => `for (int ${i} = 0; ${i} < ${trips}; ${i}++) ${body()}`,
      () =>
        `for (int ${i} = 0; ${this.value("bool", 2)} && ${i} < ${trips}; ++${i}, ${this.value("int", 2)}) ${body()}`,
      () => `int ${i} = 0; while (${i}++ < ${trips}) ${body()}`,
      () => `int ${i} = 0; while (bool more = ++${i} < ${trips}) ${body()}`,
      () => `int ${i} = 0; do ${body()} while (++${i} < ${trips});`,
    );
  }

  private switch(depth: number): string {
    const labels = this.random
      .shuffled(["default", "case 0", "case 1", "case 2", "case 3"])
      .slice(this.random.below(3));
    const selector = this.value("int", 2);
    const clauses = labels.map((label, i) =>
      i < labels.length - 1 && this.random.chance(0.2)
        ? `${label}:`
        : `${label}: ${this.block(depth, ["break"])}${this.random.chance(0.4) ? " break;" : ""}`,
    );
    return `switch (${selector} & 3) {\n${clauses.join("\n")}\n}`;
  }

  private statement(limit: number): string {
    const depth = limit - 1;
    const effect = (text: string | undefined): string | undefined => text && `${text};`;
    const assignment = (): string | undefined => effect(this.assignment(this.random.pick(TYPES), 2));
    const jumps = this.result === "void" ? this.jumps : [...this.jumps, `return ${this.value(this.result, 1)}`];
    return this.one(
      () => this.declaration(),
      assignment,
      assignment,
      () => effect(this.call(this.functions, 2)),
      () => `trace = trace * 31 + ${this.value("int", 3)};`,
      jumps.length > 0 && (() => `if (${this.value("bool", 1)}) ${this.random.pick(jumps)};`),
      limit > 0 && (() => `if (${this.value("bool", 2)}) ${this.block(depth)} else ${this.block(depth)}`),
      limit > 0 && (() => this.loop(depth)),
      limit > 0 && (() => this.switch(depth)),
    );
  }

  private function(): string {
    const { random, variables } = this;
    const parameters = times(random.below(4), (i) => ({
      name: `p${i}`,
      type: random.pick(TYPES),
      direction: random.pick(["in", "in", "out", "inout"]),
      isWritable: true,
    }));
    const fn = { name: `f${this.names++}`, type: random.pick(TYPES), parameters };
    this.result = fn.type;
    const start = parameters.flatMap(({ name, type, direction }) =>
      direction === "out" ? [`${name} = ${this.value(type, 0)};`] : [],
    );
    this.variables = [...variables, ...parameters];
    const body = [...start, ...times(3, () => this.statement(1)), `return ${this.value(fn.type, 2)};`];
    this.variables = variables;
    this.functions.push(fn);
    return `${fn.type} ${fn.name}(${parameters.map(({ direction, type, name }) => `${direction} ${type} ${name}`).join(", ")}) {\n${body.join("\n")}\n}`;
  }

  program(): string {
    const globals = ["int", "vec4", "S", this.random.pick(TYPES)].map((type, i) => {
      this.variables.push({ name: `g${i}`, type, isWritable: true });
      return `${type} g${i} = ${this.literal(type)};`;
    });
    const functions = times(3, () => this.function());
    this.result = "void";
    const body = times(6, (i) => (i < 2 ? this.declaration() : this.statement(2)));
    const leaves = (path: string, type: string): string[] =>
      SCALARS.includes(type)
        ? [type === "float" ? `int(clamp(${path}, -1e6, 1e6) * 8.0)` : `int(${path})`]
        : partsOf(type).flatMap(([part, suffix]) => leaves(path + suffix, part));
    const outputs = ["trace", ...this.variables.flatMap(({ name, type }) => leaves(name, type))].slice(0, OUTPUT_WORDS);
    return `#version ${this.shape.version === 450 ? "450" : "310 es"}
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Data { int inputs[${INPUT_WORDS}]; int outputs[${OUTPUT_WORDS}]; } data;
struct S { int n; vec3 v; int list[3]; };
int trace = 0;
${[...globals, ...functions].join("\n")}
void main() {
${[...body, ...outputs.map((output, i) => `data.outputs[${i}] = ${output};`)].join("\n")}
}
`;
  }
}

/** One seed gives the same computation in every shape. */
export const generateGlsl = (seed: number, shape: GlslShape): string => new Generator(seed, shape).program();

export const inputsFor = (seed: number): number[] =>
  times(INPUT_WORDS, (i) => new Random(seed * INPUT_WORDS + i).below(12));

/** What a generated program is run on. */
export const jobFor = (seed: number) => ({
  bindings: [{ group: 0, binding: 0, data: Int32Array.from([...inputsFor(seed), ...times(OUTPUT_WORDS, () => 0)]) }],
});
