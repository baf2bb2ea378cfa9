/** Random SPIR-V that no compiler of WGSL would write: foreign layouts, foreign interfaces and foreign arithmetic. */
import { spirvLanguage } from "@nanoshade/spirv-format";
import type { ProgramSource } from "@nanoshade/testing";
import { Random, times } from "../../packages/testing/src/random.ts";
import { bound, type Fixture, fixture } from "./spirv-fixture.ts";

/** The text of a fixture so far. */
export class Draft {
  readonly random: Random;
  stage = "GLCompute";
  annotations = "";
  declarations = "";
  body = "";
  private ids = 0;

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  note(line: string): void {
    this.annotations += `${line}\n`;
  }

  /** Gives the new id, without its `%`. */
  declare(instruction: string, prefix = "t"): string {
    const id = `${prefix}${this.ids++}`;
    this.declarations += `%${id} = ${instruction}\n`;
    return id;
  }

  compute(instruction: string): string {
    const id = `x${this.ids++}`;
    this.act(`%${id} = ${instruction}`);
    return id;
  }

  act(instruction: string): void {
    this.body += `${instruction}\n`;
  }

  /** A pointer to a word of `%buffer`. */
  word(position: number): string {
    return this.compute(`OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_${position}`);
  }

  /** A `uint` below `limit` that is known only at run time. */
  index(limit: number): string {
    return this.compute(`OpUMod %uint %${this.compute(`OpLoad %uint %${this.word(0)}`)} %uint_${limit}`);
  }
}

export function programsOf(
  write: (draft: Draft) => void,
): ProgramSource<Uint32Array> & { fixtureOf(seed: number): Fixture } {
  const fixtureOf = (seed: number): Fixture => {
    const draft = new Draft(seed);
    write(draft);
    return draft;
  };
  return {
    language: spirvLanguage,
    palettes: ["mild"],
    fixtureOf,
    generate: (seed) => ({ program: fixture(fixtureOf(seed)), shrink: () => [] }),
  };
}

interface Shape {
  readonly id: string;
  readonly size: number;
  /** The padding at its end, if the next member may start there, as in HLSL's packing. */
  readonly slack?: number;
  readonly parts: readonly Shape[];
  readonly isStruct?: boolean;
  /** For a matrix, or an array of them: the decorations that its member needs. */
  readonly decorations?: readonly string[];
}

const scalarShape = (id: string): Shape => ({ id, size: 4, parts: [] });

const isOfStructs = ({ isStruct, parts }: Shape): boolean => isStruct ?? (parts.length > 0 && isOfStructs(parts[0]));

function vectorShape(scalar: string, count: number): Shape {
  return { id: `v${count}${scalar}`, size: 4 * count, parts: times(count, () => scalarShape(scalar)) };
}

/** Any offsets and strides that keep scalars aligned and apart, as the scalar block layout allows. */
function laidOutShape(draft: Draft, depth: number, isBlock = false): Shape {
  const { random } = draft;
  const padded = (size: number): number =>
    random.pick([size, size + 4, Math.ceil(size / 16) * 16, Math.ceil(size / 16) * 16 + 16]);
  const spaceFor = ({ size, slack }: Shape): number => (slack && random.chance(0.3) ? size - slack : padded(size));
  const scalar = random.pick(["float", "uint", "int"]);
  const kind = isBlock ? 4 : random.below(depth > 0 ? 5 : 3);
  if (kind === 0) return scalarShape(scalar);
  if (kind === 1) return vectorShape(scalar, random.between(2, 4));
  if (kind === 2) {
    const [columns, rows, isRowMajor] = [random.between(2, 4), random.between(2, 4), random.chance(0.5)];
    const stride = padded(4 * (isRowMajor ? columns : rows));
    return {
      id: `mat${columns}v${rows}float`,
      size: stride * (isRowMajor ? rows : columns),
      slack: stride - 4 * (isRowMajor ? columns : rows),
      parts: times(columns, () => vectorShape("float", rows)),
      decorations: [isRowMajor ? "RowMajor" : "ColMajor", `MatrixStride ${stride}`],
    };
  }
  if (kind === 3) {
    const element = laidOutShape(draft, depth - 1);
    const [count, stride] = [random.pick([1, 2, 3, 17]), spaceFor(element)];
    const id = draft.declare(`OpTypeArray %${element.id} %uint_${count}`);
    draft.note(`OpDecorate %${id} ArrayStride ${stride}`);
    const slack = isOfStructs(element) ? 0 : stride - element.size + (element.slack ?? 0);
    return { id, size: count * stride, slack, parts: times(count, () => element), decorations: element.decorations };
  }
  const parts = times(random.between(isBlock ? 2 : 1, 4), () => laidOutShape(draft, depth - 1));
  const id = draft.declare(
    `OpTypeStruct ${parts.map((part) => `%${part.id}`).join(" ")} ${isBlock ? "%v4float" : ""}`,
    "S",
  );
  const positions = parts.map((_, i) => i);
  let end = random.pick([0, 0, 0, 4, 16]);
  let slack = 0;
  for (const i of random.chance(0.25) ? positions.reverse() : positions) {
    for (const decoration of [`Offset ${end}`, ...(parts[i].decorations ?? [])])
      draft.note(`OpMemberDecorate %${id} ${i} ${decoration}`);
    const space = spaceFor(parts[i]);
    slack = space - parts[i].size + (parts[i].slack ?? 0);
    end += space;
  }
  // With this at its end, a block needs as large a buffer in WGSL, which counts trailing padding, as in SPIR-V.
  if (isBlock) draft.note(`OpMemberDecorate %${id} ${parts.length} Offset ${Math.ceil(end / 16) * 16}`);
  return { id, size: end, slack, parts, isStruct: true };
}

/** The indices of a random part, some of them known only at run time. */
function pathInto(draft: Draft, whole: Shape, stop: number): { indices: string; part: Shape } {
  let [indices, part] = ["", whole];
  while (part.parts.length > 0 && !draft.random.chance(stop)) {
    const position = draft.random.below(part.parts.length);
    indices += ` %${part.isStruct || draft.random.chance(0.5) ? `uint_${position}` : draft.index(part.parts.length)}`;
    part = part.parts[position];
  }
  return { indices, part };
}

const ATOMICS = [
  "IAdd",
  "ISub",
  "SMin",
  "UMin",
  "SMax",
  "UMax",
  "And",
  "Or",
  "Xor",
  "Exchange",
  "CompareExchange",
  "IIncrement",
  "Load",
];

function atomic(draft: Draft, type: string, pointer: string): void {
  const name = draft.random.pick(ATOMICS);
  const value = `%${type}_${draft.random.pick([0, 3, type === "int" ? "n5" : 4000000000])}`;
  const old = (): string => draft.compute(`OpLoad %${type} %${pointer}`);
  const rest =
    name === "CompareExchange"
      ? `%uint_0 %${type}_9 ${draft.random.chance(0.5) ? `%${old()}` : value}`
      : /Increment|Load/.test(name)
        ? ""
        : value;
  const result = draft.compute(`OpAtomic${name} %${type} %${pointer} %uint_1 %uint_0 ${rest}`);
  draft.act(`OpStore %${draft.word(draft.random.between(1, 6))} %${draft.compute(`OpBitcast %uint %${result}`)}`);
}

/** Copies parts from a buffer, or from push constants, to another of the same random layout, and applies atomics there. */
export const layoutPrograms = programsOf((draft) => {
  const { random } = draft;
  const block = laidOutShape(draft, 3, true);
  const storage = random.pick(["Uniform", "StorageBuffer", "PushConstant"]);
  const source = draft.declare(`OpVariable %_ptr_${storage}_${block.id} ${storage}`, "source");
  const target = draft.declare(`OpVariable %_ptr_StorageBuffer_${block.id} StorageBuffer`, "target");
  draft.note(
    `OpDecorate %${block.id} Block\n${bound(target, 1)}\n${storage === "PushConstant" ? "" : bound(source, 2)}`,
  );
  for (let copies = 0; copies < 6; copies++) {
    const { indices, part } = pathInto(draft, block, 0.25);
    const from = draft.compute(`OpAccessChain %_ptr_${storage}_${part.id} %${source}${indices}`);
    const to = draft.compute(`OpAccessChain %_ptr_StorageBuffer_${part.id} %${target}${indices}`);
    const value = draft.compute(`OpLoad %${part.id} %${from}`);
    draft.act(`OpStore %${to} %${value}`);
    // A copy alone would hide a layout that is wrong on both sides, so a scalar of each goes to a plain buffer too.
    let [leaf, literals] = [part, ""];
    while (leaf.parts.length > 0) {
      const position = random.below(leaf.parts.length);
      [leaf, literals] = [leaf.parts[position], `${literals} ${position}`];
    }
    const scalar = literals ? draft.compute(`OpCompositeExtract %${leaf.id} %${value}${literals}`) : value;
    draft.act(`OpStore %${draft.word(copies + 1)} %${draft.compute(`OpBitcast %uint %${scalar}`)}`);
    const { indices: deep, part: last } = pathInto(draft, block, 0);
    if (last.id !== "float")
      atomic(draft, last.id, draft.compute(`OpAccessChain %_ptr_StorageBuffer_${last.id} %${target}${deep}`));
  }
});

/** The type of something at a location, and how many it takes. */
function locatedShape(draft: Draft, depth: number): Shape {
  const { random } = draft;
  const kind = random.below(depth > 0 ? 5 : 3);
  if (kind < 2)
    return {
      ...(kind ? vectorShape("float", random.between(2, 4)) : scalarShape(random.pick(["float", "int"]))),
      size: 1,
    };
  if (kind === 2) return { id: "mat2v3float", size: 2, parts: times(2, () => vectorShape("float", 3)) };
  const first = locatedShape(draft, depth - 1);
  const parts = [first, kind === 3 ? first : locatedShape(draft, depth - 1)];
  const id = draft.declare(
    kind === 3 ? `OpTypeArray %${first.id} %uint_2` : `OpTypeStruct %${first.id} %${parts[1].id}`,
  );
  return { id, size: first.size + parts[1].size, parts, isStruct: kind === 4 };
}

/** A vertex shader that passes on inputs of every shape, and sets `gl_PerVertex` from signed built-ins and a buffer. */
export const interfacePrograms = programsOf((draft) => {
  const { random } = draft;
  draft.stage = "Vertex";
  const variable = (storage: string, type: string, ...decorations: string[]): string => {
    const id = draft.declare(`OpVariable %_ptr_${storage}_${type} ${storage}`, storage.toLowerCase());
    for (const decoration of decorations) draft.note(`OpDecorate %${id} ${decoration}`);
    return id;
  };
  const pass = (shape: Shape, from: string[], to: string[]): void => {
    const [input, output] = [variable("Input", shape.id, ...from), variable("Output", shape.id, ...to)];
    draft.act(`OpCopyMemory %${output} %${input}`);
    const { indices, part } = pathInto(draft, shape, 0.2);
    const pointers = [
      ["Output", output],
      ["Input", input],
    ].map(([storage, id]) => draft.compute(`OpAccessChain %_ptr_${storage}_${part.id} %${id}${indices}`));
    draft.act(`OpCopyMemory %${pointers[0]} %${pointers[1]}`);
  };
  let location = 0;
  for (const shape of times(random.between(1, 3), () => locatedShape(draft, 2))) {
    pass(shape, [`Location ${location}`], [`Location ${location + 1}`]);
    location += shape.size;
  }
  const width = random.between(2, 3);
  const at = (offset: number, component: number): string[] => [
    `Location ${location + offset}`,
    `Component ${component}`,
  ];
  pass(vectorShape("float", width), at(0, 0), at(1, 1));
  pass(scalarShape("float"), at(0, 3), at(1, 0));

  const distances = draft.declare("OpTypeArray %float %uint_2");
  const block = draft.declare(`OpTypeStruct %v4float %float %${distances} %${distances}`, "gl_PerVertex");
  for (const [i, name] of ["Position", "PointSize", "ClipDistance", "CullDistance"].entries())
    draft.note(`OpMemberDecorate %${block} ${i} BuiltIn ${name}`);
  draft.note(`OpDecorate %${block} Block`);
  const vertex = variable("Output", block);
  const numbers = ["VertexIndex", "InstanceIndex", "BaseVertex"].map((name) => {
    const type = random.pick(["int", "uint"]);
    return draft.compute(
      `OpConvertSToF %float %${draft.compute(`OpLoad %${type} %${variable("Input", type, `BuiltIn ${name}`)}`)}`,
    );
  });
  // The generated base is any number, while a translation takes it for zero, so it must come to the same.
  numbers[2] = draft.compute(`OpExtInst %float %glsl Step %float_n4294967296 %${numbers[2]}`);
  const set = (type: string, indices: string, value: string): void =>
    draft.act(`OpStore %${draft.compute(`OpAccessChain %_ptr_Output_${type} %${vertex} ${indices}`)} %${value}`);
  const fromBuffer = draft.compute(`OpConvertUToF %float %${draft.index(9)}`);
  set("v4float", "%uint_0", draft.compute(`OpCompositeConstruct %v4float %${numbers.join(" %")} %${fromBuffer}`));
  if (random.chance(0.6)) set("float", "%uint_1", "float_1");
  if (random.chance(0.5)) set("float", `%uint_2 %${draft.index(2)}`, numbers[0]);
});
