/** Short SPIR-V fixtures. They are plain assembly, but common types and constants are declared for them. */
import { assemble } from "@nanoshade/spirv-format";

export interface Fixture {
  /** `GLCompute`, with one invocation, unless given. */
  readonly stage?: string;
  /** Execution modes and decorations. */
  readonly annotations?: string;
  /** Types, constants, variables, and functions other than `%main`. */
  readonly declarations?: string;
  /** The instructions of `%main` after its first label. `OpReturn` is added. */
  readonly body?: string;
  readonly version?: string;
}

const SCALARS: Readonly<Record<string, string>> = {
  void: "OpTypeVoid",
  bool: "OpTypeBool",
  int: "OpTypeInt 32 1",
  uint: "OpTypeInt 32 0",
  float: "OpTypeFloat 32",
  half: "OpTypeFloat 16",
  sampler: "OpTypeSampler",
  true: "OpConstantTrue %bool",
  false: "OpConstantFalse %bool",
  thunk: "OpTypeFunction %void",
};

/** Ids are spelled as spirv-dis spells them: `%v4float`, `%mat2v3float`, `%_ptr_Function_int`, `%uint_3`, `%float_n0_5`. */
function implied(name: string): string | undefined {
  const forms: [RegExp, (...parts: string[]) => string][] = [
    [/^v(\d)(bool|int|uint|float|half)$/, (count, scalar) => `OpTypeVector %${scalar} ${count}`],
    [/^mat(\d)(v\d(?:float|half))$/, (count, column) => `OpTypeMatrix %${column} ${count}`],
    [/^_ptr_([A-Za-z]+)_(.+)$/, (storage, type) => `OpTypePointer ${storage} %${type}`],
    [
      /^(int|uint|float|half)_(n?[\d_]+)$/,
      (type, value) => `OpConstant %${type} ${value.replace("n", "-").replace("_", ".")}`,
    ],
  ];
  for (const [pattern, spell] of forms) {
    const match = pattern.exec(name);
    if (match) return spell(...match.slice(1));
  }
  return Object.hasOwn(SCALARS, name) ? SCALARS[name] : undefined;
}

const linesOf = (text = ""): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** `%buffer`, a block at binding 0 that holds an array of `uint`. `%_ptr_StorageBuffer_uint` points into it. */
const WORDS = {
  annotations: `OpDecorate %words ArrayStride 4
    OpDecorate %Words Block
    OpMemberDecorate %Words 0 Offset 0
    OpDecorate %buffer DescriptorSet 0
    OpDecorate %buffer Binding 0`,
  declarations: `%words = OpTypeRuntimeArray %uint
    %Words = OpTypeStruct %words
    %buffer = OpVariable %_ptr_StorageBuffer_Words StorageBuffer`,
};

/** The decorations that put a variable at a binding of set 0. */
export const bound = (variable: string, binding: number): string =>
  `OpDecorate %${variable} DescriptorSet 0\nOpDecorate %${variable} Binding ${binding}`;

export function assemblyOf({ stage = "GLCompute", annotations = "", declarations = "", body = "" }: Fixture): string {
  const hasWords = /%buffer\b/.test(declarations + body);
  const given = linesOf(`${hasWords ? WORDS.declarations : ""}\n${declarations}`);
  const firstFunction = given.findIndex((line) => line.includes("= OpFunction "));
  const code = [
    ...(firstFunction < 0 ? [] : given.splice(firstFunction)),
    ...linesOf(`%main = OpFunction %void None %thunk\n%entry = OpLabel\n${body}\nOpReturn\nOpFunctionEnd`),
  ];
  const declared = new Map<string, string>();
  const declareUsed = (line: string): void => {
    for (const [, name] of line.matchAll(/%(\w+)/g)) {
      const definition = declared.has(name) ? undefined : implied(name);
      if (definition) declare(`%${name} = ${definition}`);
    }
  };
  const declare = (line: string): void => {
    declareUsed(line.slice(line.indexOf("=")));
    declared.set(line.slice(1, line.indexOf(" ")), line);
  };
  given.forEach(declare);
  code.forEach(declareUsed);

  const all = [...declared.values(), ...code];
  const idsOf = (pattern: RegExp): string[] =>
    all.filter((line) => pattern.test(line)).map((line) => line.split(" ")[0]);
  const notes = linesOf(`${annotations}\n${hasWords ? WORDS.annotations : ""}`);
  const isMode = (line: string): boolean => line.startsWith("OpExecutionMode");
  const usualMode = { GLCompute: "LocalSize 1 1 1", Fragment: "OriginUpperLeft" }[stage];
  return [
    "OpCapability Shader",
    '%glsl = OpExtInstImport "GLSL.std.450"',
    "OpMemoryModel Logical GLSL450",
    `OpEntryPoint ${stage} %main "main" ${idsOf(/OpVariable \S+ (In|Out)put/).join(" ")}`,
    ...(usualMode && !annotations.includes("LocalSize") ? [`OpExecutionMode %main ${usualMode}`] : []),
    ...notes.filter(isMode),
    ...idsOf(/= Op(Variable|TypeStruct|SpecConstant\w*|Function|FunctionParameter) /).map(
      (id) => `OpName ${id} "${id.slice(1)}"`,
    ),
    ...notes.filter((line) => !isMode(line)),
    ...all,
  ].join("\n");
}

export const fixture = (parts: Fixture): Uint32Array =>
  assemble(`; Version: ${parts.version ?? "1.3"}\n${assemblyOf(parts)}`);
