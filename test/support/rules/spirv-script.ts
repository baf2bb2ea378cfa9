/**
 * A terse way to write a SPIR-V fixture, in which `;` ends an instruction and `Op` is left out.
 *
 * - An instruction in parentheses is an operand. Each goes to the section of the module that it belongs in.
 * - `(any %T)` is a value from a buffer, `(known %T)` a constant, `(open %T)` a specialization constant, and
 *   `(some %T)` is either of the first two.
 * - `(var Input %T Location 0, Flat)` is a variable with decorations. `(bound Uniform %T)` also has the next binding.
 * - `put %x` makes each scalar of a value a result. `lanes` gives a workgroup several invocations, each with its own.
 * - `stage` and `version` are those of a fixture.
 */
import { type Random, times } from "../../../packages/testing/src/random.ts";
import { bound, type Fixture } from "../spirv-fixture.ts";

type Source = "any" | "known" | "open";

const SCALARS = ["float", "int", "uint"];
const GIVEN = 32;
const RESULTS = 512;

/** A block with an array of each scalar type. */
const block = (name: string, length: number, binding: number): string => `
  ${SCALARS.map((scalar) => `%${name}_${scalar} = TypeArray %${scalar} %uint_${length}; Decorate %${name}_${scalar} ArrayStride 4`).join(";")};
  %${name}_block = TypeStruct ${SCALARS.map((scalar) => `%${name}_${scalar}`).join(" ")}; Decorate %${name}_block Block;
  ${SCALARS.map((_, i) => `MemberDecorate %${name}_block ${i} Offset ${4 * length * i}`).join(";")};
  %${name} = var StorageBuffer %${name}_block DescriptorSet 1, Binding ${binding}`;

class Script {
  private stage = "GLCompute";
  private version: string | undefined;
  private lanes = 1;
  private readonly sections = { annotations: "", declarations: "", functions: "", variables: "", body: "" };
  private readonly definitions = new Map<string, readonly string[]>();
  private readonly random: Random;
  private isInFunction = false;
  private readonly counts = { ids: 0, results: 0, bindings: 0, specIds: 0 };

  constructor(random: Random) {
    this.random = random;
  }

  get fixture(): Fixture {
    const { stage, version } = this;
    const { annotations, declarations, functions, variables, body } = this.sections;
    return { stage, version, annotations, declarations: declarations + functions, body: variables + body };
  }

  /** Gives the id of the last instruction. */
  run(text: string): string {
    let last = "";
    for (let line of text.split(";")) {
      for (let inner = /\(([^()]*)\)/.exec(line); inner; inner = /\(([^()]*)\)/.exec(line))
        line = line.replace(inner[0], this.step(inner[1].trim().split(/\s+/), `%n${this.counts.ids++}`));
      const words = line.trim().split(/\s+/);
      if (words[0]) last = words[1] === "=" ? this.step(words.slice(2), words[0]) : this.step(words, "");
    }
    return last;
  }

  private value(instruction: string): string {
    return this.run(`%n${this.counts.ids++} = ${instruction}`);
  }

  private step(words: readonly string[], id: string): string {
    const [name, first, ...rest] = words;
    if (name === "stage" || name === "version") this[name] = first;
    else if (name === "lanes") this.widen(Number(first));
    else if (name === "put") this.put(first);
    else if (name === "var" || name === "bound") this.variable(id, first, rest, name === "bound");
    else if (name === "some") return this.step([this.random.pick(["any", "any", "known"]), first], id);
    else if (name === "any" || name === "known" || name === "open") this.make(id, name, first);
    else this.emit(id, words);
    return id;
  }

  private emit(id: string, words: readonly string[]): void {
    const [name, , storage] = words;
    this.isInFunction ||= name === "Function";
    let section: keyof Script["sections"] = this.isInFunction ? "functions" : "body";
    if (/Decorat|^ExecutionMode|^Extension|Name$/.test(name)) section = "annotations";
    else if (/^Type|Constant/.test(name) || (name === "Variable" && storage !== "Function")) section = "declarations";
    else if (name === "Variable" && !this.isInFunction) section = "variables";
    this.isInFunction &&= name !== "FunctionEnd";
    this.definitions.set(id, words);
    this.sections[section] += `${id && `${id} = `}Op${words.join(" ")}\n`;
  }

  private variable(id: string, storage: string, [type, ...rest]: readonly string[], isBound: boolean): void {
    this.emit(id, ["Variable", `%_ptr_${storage}_${type.slice(1)}`, storage]);
    for (const decoration of rest.join(" ").split(",")) if (decoration) this.run(`Decorate ${id} ${decoration}`);
    if (isBound) this.sections.annotations += `${bound(id.slice(1), ++this.counts.bindings)}\n`;
  }

  private widen(lanes: number): void {
    this.lanes = lanes;
    this.run(
      `ExecutionMode %main LocalSize ${lanes} 1 1; %lane = Load %uint (var Input %uint BuiltIn LocalInvocationIndex)`,
    );
  }

  private partsOf(type: string): readonly string[] | undefined {
    const [, count, part] = /^%(?:v|mat)(\d)(.+)/.exec(type) ?? [];
    if (count) return times(Number(count), () => `%${part}`);
    const [name, ...operands] = this.definitions.get(type) ?? [];
    if (name === "TypeArray") return times(Number(operands[1].replace(/\D/g, "")), () => operands[0]);
    return name === "TypeStruct" ? operands : undefined;
  }

  private make(id: string, kind: Source, type: string): void {
    this.emit(id, this.instructionFor(kind, type).split(" "));
    if (kind === "open" && !this.partsOf(type)) this.run(`Decorate ${id} SpecId ${100 + this.counts.specIds++}`);
  }

  private instructionFor(kind: Source, type: string): string {
    const { random } = this;
    const parts = this.partsOf(type)?.map((part) => this.value(`${kind} ${part}`));
    const prefix = kind === "open" ? "Spec" : "";
    if (parts) return [kind === "any" ? "CompositeConstruct" : `${prefix}ConstantComposite`, type, ...parts].join(" ");
    if (kind === "any" && type === "%bool")
      return `ULessThan %bool ${this.value("any %uint")} ${this.value("any %uint")}`;
    if (kind === "any" && type === "%half") return `FConvert %half ${this.value("any %float")}`;
    if (kind === "any") return `Load ${type} ${this.cell("given", type, random.below(GIVEN - this.lanes))}`;
    const number = random.between(1, 9) * (type !== "%uint" && random.chance(0.4) ? -1 : 1);
    if (type === "%bool") return `${prefix}Constant${random.pick(["True", "False"])} %bool`;
    return `${prefix}Constant ${type} ${type.endsWith("int") ? number : number / 4}`;
  }

  private cell(buffer: "given" | "results", type: string, position: number): string {
    if (!this.definitions.has(`%${buffer}`))
      this.run(buffer === "given" ? `${block(buffer, GIVEN, 0)}, NonWritable` : block(buffer, RESULTS, 1));
    const index = this.lanes > 1 ? `(IAdd %uint %lane %uint_${position})` : `%uint_${position}`;
    const scalar = type.slice(1);
    return this.value(`AccessChain %_ptr_StorageBuffer_${scalar} %${buffer} %uint_${SCALARS.indexOf(scalar)} ${index}`);
  }

  private put(value: string): void {
    const type = this.definitions.get(value)?.[1] as string;
    const parts = this.partsOf(type);
    if (parts) for (const [i, part] of parts.entries()) this.run(`put (CompositeExtract ${part} ${value} ${i})`);
    else if (type === "%bool") this.run(`put (Select %uint ${value} %uint_1 %uint_0)`);
    else if (type === "%half") this.run(`put (FConvert %float ${value})`);
    else if (this.stage !== "GLCompute")
      this.run(`Store (var Output ${type} Location ${this.counts.results++}) ${value}`);
    else this.run(`Store ${this.cell("results", type, this.lanes * this.counts.results++)} ${value}`);
  }
}

export function fixtureFrom(text: string, random: Random): Fixture {
  const script = new Script(random);
  script.run(text);
  return script.fixture;
}
