/** Small modules, and random ones, that ask for what only SPIR-V can promise. */

import { check, compile, type Guarantee } from "nanoshade";
import { assemble, disassemble } from "nanoshade/spirv";
import type { ProgramSource } from "nanoshade/testing";
import { assemblyOf, bound, type Fixture, fixture } from "./spirv-fixture.ts";
import { Draft, programsOf } from "./spirv-programs.ts";

/** The guarantees that a port to WGSL loses. Without `relax` it must be refused for exactly those. */
export function lostBy(parts: Fixture): Guarantee[] {
  const lost = compile(fixture(parts), { to: "wgsl", relax: true }).relaxed.map(({ guarantee }) => guarantee);
  const refusals = check(fixture(parts)).filter(({ severity }) => severity === "error");
  const named = refusals.map(({ message }) => /'relax' accepts this loss as "(.+?)"/.exec(message)?.[1]);
  if (named.join() !== lost.slice(0, named.length).join() || (named.length === 0) !== (lost.length === 0)) {
    throw new Error(`it loses [${lost}], and is refused with: ${refusals.map(({ message }) => message)}`);
  }
  return lost;
}

/** The assembly of a module after it has gone from SPIR-V to SPIR-V. */
export const rewritten = (parts: Fixture, optimize = false): string =>
  disassemble(compile(fixture(parts), { to: "spirv", optimize }).output);

export function drafted(write: (draft: Draft) => unknown): Fixture {
  const draft = new Draft(0);
  write(draft);
  return draft;
}

export const load = (draft: Draft, position: number): string => draft.compute(`OpLoad %uint %${draft.word(position)}`);

export const store = (draft: Draft, position: number, value = "uint_7"): void =>
  draft.act(`OpStore %${draft.word(position)} %${value}`);

export const loadFloat = (draft: Draft, position: number): string =>
  draft.compute(`OpConvertUToF %float %${load(draft, position)}`);

export const storeFloat = (draft: Draft, position: number, value: string): void =>
  store(draft, position, draft.compute(`OpBitcast %uint %${value}`));

/** Computes a float, with a decoration if one is given. */
export function float(draft: Draft, opcode: string, a: string, b: string, decoration?: string): string {
  const result = draft.compute(`${opcode} %float %${a} %${b}`);
  if (decoration) draft.note(`OpDecorate %${result} ${decoration}`);
  return result;
}

/** Another buffer of words, which gives pointers to them. It is laid out as `%buffer` is, which must be used too. */
export function buffer(draft: Draft, binding: number, ...decorations: string[]): (position: number) => string {
  const variable = draft.declare("OpVariable %_ptr_StorageBuffer_Words StorageBuffer", "other");
  draft.note(bound(variable, binding));
  for (const decoration of decorations) draft.note(`OpDecorate %${variable} ${decoration}`);
  return (position) => draft.compute(`OpAccessChain %_ptr_StorageBuffer_uint %${variable} %uint_0 %uint_${position}`);
}

/** Runs `body` if a `uint` is not zero, once or for as long as that holds. */
export function when(draft: Draft, value: () => string, body: () => void, repeats = false): void {
  const name = `b${draft.compute("OpCopyObject %uint %uint_0")}`;
  if (repeats) draft.act(`OpBranch %${name}\n%${name} = OpLabel`);
  const condition = draft.compute(`OpINotEqual %bool %${value()} %uint_0`);
  draft.act(repeats ? `OpLoopMerge %${name}_end %${name}_body None` : `OpSelectionMerge %${name}_end None`);
  draft.act(`OpBranchConditional %${condition} %${name}_body %${name}_end\n%${name}_body = OpLabel`);
  body();
  draft.act(`OpBranch %${repeats ? name : `${name}_end`}\n%${name}_end = OpLabel`);
}

/** GLSL's `barrier()` and `memoryBarrierBuffer()`. */
export const BARRIER = "OpControlBarrier %uint_2 %uint_2 %uint_264";
export const BUFFER_FENCE = "OpMemoryBarrier %uint_1 %uint_72";

const STEPS: readonly ((draft: Draft, position: number) => void)[] = [
  (draft, position) => {
    const decoration = (): string | undefined =>
      draft.random.pick(["NoContraction", "FPFastMathMode NotNaN", undefined]);
    const sum = float(draft, "OpFAdd", loadFloat(draft, position), "float_0_5", decoration());
    storeFloat(draft, position, float(draft, draft.random.pick(["OpFMul", "OpFSub"]), sum, "float_1", decoration()));
  },
  (draft, position) => {
    const name = draft.random.pick(["NMin", "NMax"]);
    const nan = draft.compute("OpBitcast %float %uint_2143289344");
    const operands = [nan, loadFloat(draft, position)];
    if (draft.random.chance(0.5)) operands.reverse();
    storeFloat(draft, position, draft.compute(`OpExtInst %float %glsl ${name} %${operands.join(" %")}`));
  },
  (draft) =>
    draft.act(
      draft.random.pick([
        BARRIER,
        BUFFER_FENCE,
        `${BUFFER_FENCE}\n${BARRIER}`,
        "OpControlBarrier %uint_2 %uint_1 %uint_2376",
      ]),
    ),
  (draft, position) =>
    when(
      draft,
      () => draft.index(2),
      () => {
        store(draft, position);
        draft.act(BUFFER_FENCE);
      },
    ),
  (draft, position) => {
    const semantics = draft.random.pick([0, 66, 68, 72]);
    store(draft, position, draft.compute(`OpAtomicIAdd %uint %${draft.word(7)} %uint_1 %uint_${semantics} %uint_3`));
  },
  (draft, position) => store(draft, position, draft.compute(`OpLoad %uint %${draft.word(position + 1)} Volatile`)),
];

/** Precise arithmetic, fences, ordered atomics, volatile and coherent memory, and execution modes. */
export const guaranteePrograms = programsOf((draft) => {
  const { random } = draft;
  draft.note(
    `OpExecutionMode %main ${random.pick(["SignedZeroInfNanPreserve 32", "DenormPreserve 32", "MaximallyReconvergesKHR"])}`,
  );
  if (random.chance(0.5)) draft.note("OpDecorate %buffer Coherent");
  for (let i = 0; i < 8; i++) random.pick(STEPS)(draft, random.between(1, 5));
});

/** Converts any bits to f16 under each rounding mode. Under the scalar layout, the store of the vector is split. */
export const roundingPrograms = programsOf((draft) => {
  const block = draft.declare("OpTypeStruct %half %v3half %half %half %v2half", "Halves");
  const halves = draft.declare(`OpVariable %_ptr_StorageBuffer_${block} StorageBuffer`, "halves");
  draft.note(`OpDecorate %${block} Block\n${bound(halves, 1)}`);
  for (const [member, [offset, count]] of [
    [0, 1],
    [2, 3],
    [8, 1],
    [10, 1],
    [12, 2],
  ].entries()) {
    draft.note(`OpMemberDecorate %${block} ${member} Offset ${offset}`);
    // From below the least f16 to above the greatest, with either sign, and often at a tie.
    const bits = (): number =>
      (draft.random.below(2) * 256 + draft.random.between(100, 145)) * 2 ** 23 + draft.random.below(2 ** 12) * 2 ** 11;
    const floats = Array.from({ length: count }, () => draft.compute(`OpBitcast %float %uint_${bits()}`));
    const value = count === 1 ? floats[0] : draft.compute(`OpCompositeConstruct %v${count}float %${floats.join(" %")}`);
    const type = count === 1 ? "half" : `v${count}half`;
    const half = draft.compute(`OpFConvert %${type} %${value}`);
    draft.note(`OpDecorate %${half} FPRoundingMode ${draft.random.pick(["RTE", "RTZ", "RTP", "RTN"])}`);
    draft.act(
      `OpStore %${draft.compute(`OpAccessChain %_ptr_StorageBuffer_${type} %${halves} %uint_${member}`)} %${half}`,
    );
  }
});

/** A fragment shader with an invariant output, a run for each sample, and a depth mode. */
export const fragmentPrograms = programsOf((draft) => {
  draft.stage = "Fragment";
  const variable = (storage: string, type: string, ...decorations: string[]): string => {
    const id = draft.declare(`OpVariable %_ptr_${storage}_${type} ${storage}`, storage.toLowerCase());
    for (const decoration of decorations) draft.note(`OpDecorate %${id} ${decoration}`);
    return id;
  };
  draft.note(
    `OpExecutionMode %main DepthReplacing\nOpExecutionMode %main ${draft.random.pick(["DepthLess", "DepthUnchanged"])}`,
  );
  const position = draft.compute(`OpLoad %v4float %${variable("Input", "v4float", "BuiltIn FragCoord")}`);
  const given = draft.compute(`OpLoad %float %${variable("Input", "float", "Location 0", "Sample")}`);
  const part = draft.compute(`OpCompositeExtract %float %${position} ${draft.random.below(4)}`);
  draft.act(
    `OpStore %${variable("Output", "float", "Location 0", "Invariant")} %${float(draft, "OpFMul", part, given)}`,
  );
  draft.act(`OpStore %${variable("Output", "float", "BuiltIn FragDepth")} %float_0`);
});

/** Calls, some in a loop and in its continuing part, of functions that may kill or may call one that does. */
export const killingPrograms = programsOf((draft) => {
  const { random } = draft;
  draft.stage = "Fragment";
  const count = draft.declare("OpVariable %_ptr_Private_uint Private %uint_0", "count");
  const call = (callee: string): string => draft.compute(`OpFunctionCall %uint %${callee}`);
  draft.declarations += `%giving = OpTypeFunction %uint
    %inner = OpFunction %uint None %giving
    %inner_start = OpLabel
    %old = OpLoad %uint %${count}
    %new = OpIAdd %uint %old %uint_1
    OpStore %${count} %new
    %ends = OpUGreaterThan %bool %new %uint_${random.between(1, 12)}
    OpSelectionMerge %inner_end None
    OpBranchConditional %ends %inner_kill %inner_end
    %inner_kill = OpLabel
    ${random.pick(["OpKill", "OpTerminateInvocation"])}
    %inner_end = OpLabel
    OpReturnValue %new
    OpFunctionEnd
    %outer = OpFunction %uint None %giving
    %outer_start = OpLabel
    %first = OpFunctionCall %uint %inner
    %second = OpFunctionCall %uint %inner
    %both = OpIMul %uint %first %second
    OpReturnValue %both
    OpFunctionEnd\n`;
  const callee = (): string => random.pick(["inner", "outer"]);
  const sum = draft.compute(`OpIAdd %uint %${call(callee())} %uint_1`);
  store(draft, 4, sum);
  for (let i = 0; i < 3; i++) {
    // A function that has killed gives 0, with which this loop would never end.
    const goesOn = (): string =>
      draft.compute(`OpSelect %uint %${draft.compute(`OpULessThan %bool %${call(callee())} %uint_4`)} %uint_1 %uint_0`);
    when(draft, goesOn, () => store(draft, i + 1, call(callee())), random.chance(0.6));
  }
});

/**
 * Loads and stores among buffers that may be one: two variables at one binding, and two that are marked `Aliased`. A
 * store that is overwritten, or a load that is repeated, tempts an optimizer.
 */
export const aliasingPrograms = programsOf((draft) => {
  const { random } = draft;
  const own = (position: number): string => draft.word(position);
  const marks = (): string[] => random.pick([["Aliased"], ["Aliased", "Coherent"], ["Aliased", "Volatile"]]);
  if (random.chance(0.5)) draft.note("OpDecorate %buffer Aliased");
  const buffers = [own, buffer(draft, 0), buffer(draft, 1, ...marks()), buffer(draft, 1, ...marks())];
  const read = (from: (position: number) => string): string => draft.compute(`OpLoad %uint %${from(1)}`);
  for (const [round, first] of random.shuffled([0, 1, 2, 3]).entries()) {
    const [one, twin] = [buffers[first], buffers[first ^ 1]];
    const before = read(one);
    const write = (): void => draft.act(`OpStore %${twin(1)} %${draft.compute(`OpIAdd %uint %${before} %uint_3`)}`);
    if (random.chance(0.3)) when(draft, () => draft.index(2), write);
    else write();
    store(draft, round + 2, draft.compute(`OpIMul %uint %${before} %${read(one)}`));
    if (random.chance(0.5)) draft.act(`OpStore %${twin(1)} %uint_${round}`);
  }
});

/** Specialization constants that share ids, and operations on them. */
export const sharedIdPrograms = programsOf((draft) => {
  const { random } = draft;
  const defaults = [random.below(9), random.below(9)];
  for (let position = 0; position < 5; position++) {
    const id = random.below(2);
    const constant = draft.declare(`OpSpecConstant %uint ${random.chance(0.8) ? defaults[id] : 9}`);
    draft.note(`OpDecorate %${constant} SpecId ${id * 7}`);
    const operation = `OpSpecConstantOp %uint ${random.pick(["IAdd", "IMul", "BitwiseXor"])} %${constant} %uint_3`;
    store(draft, position, random.chance(0.5) ? constant : draft.declare(operation));
  }
});

const orderedSteps = programsOf((draft) => {
  const { random } = draft;
  // The scopes are the device, the workgroup and the queue family.
  const scope = (): string => `%uint_${random.pick([1, 2, 5])}`;
  const semantics = (...orders: number[]): string => `%uint_${0x40 | random.pick(orders)}`;
  const steps: readonly ((position: number) => void)[] = [
    (position) => draft.act(`OpAtomicStore %${draft.word(7)} ${scope()} ${semantics(4)} %${load(draft, position)}`),
    (position) =>
      store(draft, position, draft.compute(`OpAtomicLoad %uint %${draft.word(7)} ${scope()} ${semantics(2)}`)),
    (position) =>
      store(
        draft,
        position,
        draft.compute(`OpAtomicOr %uint %${draft.word(7)} ${scope()} ${semantics(2, 4, 8)} %uint_4`),
      ),
    () => draft.act(`OpMemoryBarrier ${scope()} ${semantics(2, 4, 8)}`),
    (position) =>
      draft.act(`OpStore %${draft.word(position)} %uint_9 MakePointerAvailable|NonPrivatePointer ${scope()}`),
    (position) =>
      store(
        draft,
        position,
        draft.compute(`OpLoad %uint %${draft.word(6)} MakePointerVisible|NonPrivatePointer ${scope()}`),
      ),
  ];
  store(draft, 0);
  for (let i = 0; i < 6; i++) random.pick(steps)(random.between(1, 5));
});

/** Atomics, fences and accesses with scopes and orders of their own, under Vulkan's memory model. */
export const memoryModelPrograms: ProgramSource<Uint32Array> = {
  language: orderedSteps.language,
  palettes: orderedSteps.palettes,
  generate(seed) {
    const text = assemblyOf(orderedSteps.fixtureOf(seed))
      .replace("Logical GLSL450", "Logical Vulkan")
      .replace("OpCapability Shader", "$&\nOpCapability VulkanMemoryModel\nOpCapability VulkanMemoryModelDeviceScope")
      .replace('%main "main"', "$& %buffer");
    return { program: assemble(`; Version: 1.5\n${text}`), shrink: () => [] };
  },
};

/** Every source of programs here, by name. */
export const GUARANTEE_SOURCES: Readonly<Record<string, ProgramSource<Uint32Array>>> = {
  guaranteePrograms,
  roundingPrograms,
  fragmentPrograms,
  killingPrograms,
  aliasingPrograms,
  sharedIdPrograms,
  memoryModelPrograms,
};
