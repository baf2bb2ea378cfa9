/** Programs inside a subset. They have no trace, which needs `*` and `+`: each result has its own place in a buffer. */
import { arrayOf, bool, f16, f32, i32, matrixOf, pointerTo, type Stage, type Type, u32, vectorOf } from "@nanoshade/ir";
import { times } from "../random.ts";
import { ConfinedExpressions } from "./confined-expressions.ts";
import { literal, spellScalar } from "./constants.ts";
import type { Draft } from "./draft.ts";
import { declareBuffer } from "./globals.ts";
import { isFloat } from "./operations.ts";
import { throughPointer } from "./places.ts";
import { braced } from "./statements.ts";
import { canDrawVertices, countingOperators, type FullSubset } from "./subset.ts";
import { anyType, declareStruct, isShareable, shareableType } from "./types.ts";
import { someWay } from "./ways.ts";

/** The place being written. */
interface Position {
  /** Left out for a function that is called. */
  readonly stage: Stage | undefined;
  readonly result: Type | undefined;
  readonly nesting: number;
  readonly inLoop: boolean;
}

const MOST_NESTING = 2;

export class ConfinedProgram {
  private readonly draft: Draft;
  private readonly subset: FullSubset;
  private readonly values: ConfinedExpressions;
  /** For each type, the buffer of its results, and how many it has so far. */
  private readonly outputs = new Map<Type, { readonly name: string; count: number }>();

  constructor(draft: Draft, subset: FullSubset) {
    this.draft = draft;
    this.subset = subset;
    this.values = new ConfinedExpressions(draft, subset);
  }

  write(): string {
    const { draft, subset } = this;
    this.chooseTypes();
    this.declareGlobals();
    if (subset.declarations.includes("function") && draft.wants("calls", 0.6)) {
      times(draft.random.between(1, 2), () => this.declareCallee());
    }
    this.declareEntryPoint();
    for (const [type, { name, count }] of this.outputs) {
      declareBuffer(draft, name, "storage, read_write", arrayOf(type, count));
    }
    return draft.text();
  }

  private chooseTypes(): void {
    const { draft } = this;
    const { random, types } = draft;
    const { scalars: names, composites } = this.subset;
    const scalars = [u32, i32, f32, f16].filter(({ name }) => names.some((each) => each === name));
    const floats = scalars.filter(isFloat);
    if (scalars.includes(f16)) draft.extensions.add("f16");
    types.push(...scalars, ...scalars, bool);
    if (composites.includes("vector")) {
      types.push(...times(2, () => vectorOf(random.pick(scalars), random.between(2, 4))));
      if (composites.includes("matrix") && floats.length > 0 && draft.wants("matrices", 0.4)) {
        types.push(matrixOf(random.pick(floats), random.between(2, 4), random.between(2, 4)));
      }
    }
    if (composites.includes("array") && draft.wants("arrays", 0.5)) {
      types.push(arrayOf(shareableType(draft), random.between(1, 4)));
    }
    if (composites.includes("struct") && draft.wants("structs", 0.5)) {
      const members = times(random.between(1, 3), () => shareableType(draft));
      types.push(declareStruct(draft, members));
    }
  }

  private declareGlobals(): void {
    const { draft } = this;
    const { random, scope } = draft;
    const { composites, declarations } = this.subset;
    const declareInput = (space: "storage" | "uniform", type: Type): void =>
      declareBuffer(draft, scope.add({ text: draft.name("input"), type, space }).text, space, type);
    const scalars = [...new Set(draft.types)].filter((type) => type.kind === "scalar" && type !== bool);
    for (const type of scalars) {
      if (composites.includes("array")) declareInput("storage", arrayOf(type, 4));
      else times(3, () => declareInput("storage", type));
    }
    if (declarations.includes("uniform") && random.chance(0.5)) declareInput("uniform", random.pick(scalars));
    if (declarations.includes("private") && random.chance(0.6)) {
      const { text, type } = scope.add({
        text: draft.name("g"),
        type: anyType(draft),
        space: "private",
        writable: true,
      });
      draft.declare(`var<private> ${text} = ${literal(draft, type)};`);
    }
    if (declarations.includes("override") && draft.wants("overrides", 0.35)) {
      const { text, type } = scope.add({ text: draft.name("o"), type: random.pick(scalars), constant: "override" });
      draft.declare(`override ${text} = ${literal(draft, type)};`);
    }
  }

  /** A buffer holds no `bool`, so each function starts with one to read. */
  private firstCondition(): string {
    const { draft } = this;
    const seed = draft.scope.add({ text: draft.name("v"), type: bool });
    return `let ${seed.text} = ${literal(draft, bool)};`;
  }

  private body(at: Position, size: number): string {
    const lines = [this.firstCondition(), ...this.statements(at, size)];
    return braced([...lines, at.result ? this.leave(at) : ""]);
  }

  private declareCallee(): void {
    const { draft } = this;
    const { random, scope } = draft;
    const [name, result] = [draft.name("f"), anyType(draft)];
    const parameters = times(random.below(3), () => anyType(draft));
    if (this.subset.declarations.includes("pointer") && draft.wants("pointers", 0.3)) {
      parameters.push(pointerTo(anyType(draft), "function"));
    }
    scope.nested(() => {
      const list = parameters.map((type) => {
        const text = draft.name("a");
        scope.add(type.kind === "pointer" ? throughPointer(text, type.element, { writable: true }) : { text, type });
        return `${text}: ${draft.spell(type)}`;
      });
      const body = this.body({ stage: undefined, result, nesting: 1, inLoop: false }, Math.ceil(draft.size / 3));
      draft.declare(`fn ${name}(${list.join(", ")}) -> ${draft.spell(result)} ${body}`);
    });
    this.values.callees.push({ name, parameters, result });
  }

  private declareEntryPoint(): void {
    const { draft, subset } = this;
    const stages = subset.stages.filter((each) => each !== "vertex" || canDrawVertices(subset));
    // A drawing stage shows only its one result.
    const chosen = draft.random.weighted(stages.map((each) => draft.weights[each] * (each === "compute" ? 10 : 1)));
    const stage = stages[Math.max(chosen, 0)];
    const [scalar] = draft.types;
    const result = { compute: undefined, vertex: vectorOf(f32, 4), fragment: scalar }[stage];
    const heading = {
      compute: "@compute @workgroup_size(1) fn main()",
      vertex: "@vertex fn main() -> @builtin(position) vec4f",
      fragment: `@fragment fn main() -> @location(0) ${scalar.name}`,
    }[stage];
    const body = draft.scope.nested(() => this.body({ stage, result, nesting: 0, inLoop: false }, draft.size));
    draft.declare(`${heading} ${body}`);
  }

  private leave({ result }: Position): string {
    return result ? `return ${this.values.runtime(result, 3)};` : "return;";
  }

  private statements(at: Position, size: number): string[] {
    const { draft, values } = this;
    const { random, weights } = draft;
    const allowed = (name: FullSubset["statements"][number]): number => Number(this.subset.statements.includes(name));
    const nests = Number(at.nesting < MOST_NESTING);
    const lines: string[] = [];
    for (let left = size; left > 0; ) {
      const [type, depth] = [anyType(draft), random.between(1, 3)];
      const line = someWay(random, [
        [2, () => this.declaration("let", type, depth)],
        [3 * allowed("var"), () => this.declaration("var", type, depth)],
        [4, () => this.assignment(type, depth)],
        [4, () => this.output(at, type, () => values.result(type, depth))],
        [3 * weights.branches * nests * allowed("if"), () => this.branch(at)],
        [weights.switches * nests * allowed("switch"), () => this.selection(at)],
        [2 * weights.loops * nests * allowed("loop"), () => this.loop(at)],
      ]) as string;
      lines.push(line);
      left -= line.endsWith("}") ? 3 : 1;
    }
    // A value that nothing reads could be wrong unseen.
    const lasting = at.nesting === 0 ? draft.scope.visible.filter(({ writable }) => writable) : [];
    const unseen = [...new Set([...draft.scope.declared, ...lasting])];
    return [...lines, ...unseen.map(({ text, type }) => this.output(at, type, () => text) ?? "")];
  }

  private declaration(keyword: "let" | "var", type: Type, depth: number): string {
    const { draft } = this;
    const rest =
      keyword === "var" && draft.random.chance(0.2) ? `: ${draft.spell(type)}` : ` = ${this.values.any(type, depth)}`;
    const text = draft.name("v");
    draft.scope.add(keyword === "var" ? { text, type, space: "function", writable: true } : { text, type });
    return `${keyword} ${text}${rest};`;
  }

  private assignment(type: Type, depth: number): string | undefined {
    const target = this.values.place(type, depth, ({ writable }) => writable === true);
    return target && `${target} = ${this.values.any(type, depth)};`;
  }

  private output({ stage }: Position, type: Type, value: () => string): string | undefined {
    const { draft } = this;
    if (stage !== "compute" || !isShareable(type)) return undefined;
    if (!this.subset.composites.includes("array")) {
      const name = draft.name("out");
      declareBuffer(draft, name, "storage, read_write", type);
      return `${name} = ${value()};`;
    }
    const buffer = this.outputs.get(type) ?? { name: draft.name("out"), count: 0 };
    this.outputs.set(type, buffer);
    return `${buffer.name}[${buffer.count++}] = ${value()};`;
  }

  private block(outer: Position, mayJump: boolean): string[] {
    const { draft } = this;
    const at = { ...outer, nesting: outer.nesting + 1 };
    const possible = { break: at.inLoop, continue: at.inLoop, return: true, discard: at.stage === "fragment" };
    const jumps = this.subset.statements.filter((name) => possible[name as keyof typeof possible]);
    return draft.scope.nested(() => {
      const lines = this.statements(at, 2);
      if (!mayJump || jumps.length === 0 || !draft.wants("earlyExits", at.inLoop ? 0.5 : 0.15)) return lines;
      const jump = draft.random.pick(jumps);
      return [...lines, jump === "return" ? this.leave(at) : `${jump};`];
    });
  }

  private branch(at: Position): string {
    const start = `if ${this.values.runtime(bool, 2)} ${braced(this.block(at, true))}`;
    return this.draft.random.chance(0.5) ? start : `${start} else ${braced(this.block(at, true))}`;
  }

  private selection(at: Position): string | undefined {
    const { random, types } = this.draft;
    const integers = types.filter((type) => type === i32 || type === u32);
    if (integers.length === 0) return undefined;
    const value = this.values.runtime(random.pick(integers), 1);
    const headings = random.shuffled(["case 0", "case 1, 2", "default"]);
    return `switch ${value} ${braced(headings.map((heading) => `${heading} ${braced(this.block(at, true))}`))}`;
  }

  /** It counts up, or down, with whichever operators there are. */
  private loop(at: Position): string | undefined {
    const { draft, subset } = this;
    const counting = countingOperators(subset);
    if (!counting) return undefined;
    const type = draft.random.pick(
      draft.types.filter((each) => each.kind === "scalar").filter((each) => each !== bool),
    );
    const [one, top] = [1, draft.random.between(2, 6)].map((value) => spellScalar(value, type));
    const counter = draft.name("i");
    const [first, last] = counting.step === "+" ? [one, top] : [top, one];
    const [low, high] = counting.step === "+" ? [counter, last] : [last, counter];
    const { test } = counting;
    const compare = (less: string, more: string): string =>
      test.startsWith(">") ? `${more} ${test} ${less}` : `${less} ${test} ${more}`;
    const step = `${counter} = ${counter} ${counting.step} ${one}`;
    const body = draft.scope.nested(() => {
      draft.scope.add({ text: counter, type });
      return this.block({ ...at, inLoop: true }, false);
    });
    const isStrict = test === "<" || test === ">" || test === "!=";
    if (isStrict && subset.statements.includes("if") && subset.statements.includes("break")) {
      return `for (var ${counter} = ${first}; ${compare(low, high)}; ${step}) ${braced(body)}`;
    }
    // With `!=` alone, all that can be told is that the counter has moved.
    const hasEnded = test === "!=" ? `${counter} != ${first}` : compare(high, low);
    return `var ${counter} = ${first};\nloop ${braced([...body, `continuing { ${step}; break if ${hasEnded}; }`])}`;
  }
}
