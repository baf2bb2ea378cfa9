/** Writes packages/spirv-format/src/generated/ from Khronos's machine-readable SPIR-V grammar. */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

interface Operand {
  readonly kind: string;
  readonly quantifier?: "?" | "*";
}

interface Gated {
  readonly aliases?: readonly string[];
  /** Any one of these enables it. For a capability, those that it implies. */
  readonly capabilities?: readonly string[];
}

interface Instruction extends Gated {
  readonly opname: string;
  readonly opcode: number;
  readonly class?: string;
  readonly operands?: readonly Operand[];
}

interface Enumerant extends Gated {
  readonly enumerant: string;
  readonly value: number | string;
  readonly parameters?: readonly Operand[];
}

interface OperandKind {
  readonly category: string;
  readonly kind: string;
  readonly enumerants?: readonly Enumerant[];
}

interface Grammar {
  readonly copyright: readonly string[];
  readonly magic_number: string;
  readonly major_version: number;
  readonly minor_version: number;
  readonly revision: number;
  readonly instructions: readonly Instruction[];
  readonly operand_kinds: readonly OperandKind[];
}

const OUTPUT = resolve(import.meta.dirname, "../packages/spirv-format/src/generated");
const CORE_FILE = "spirv.core.grammar.json";
const LINE_WIDTH = 120;

const SHADER_ENUMS = `AddressingModel BuiltIn Capability Decoration Dim ExecutionMode ExecutionModel FPFastMathMode
  FunctionControl GroupOperation ImageFormat ImageOperands LoopControl MemoryAccess MemoryModel MemorySemantics Scope SelectionControl
  StorageClass`.split(/\s+/);

/** The enums whose values the compiler names in its messages. */
const NAMED_ENUMS = "BuiltIn Dim ExecutionModel FPEncoding GroupOperation ImageFormat StorageClass".split(" ");

/** The enums that `classes.ts` covers. Any of their values can be refused, so all have names. */
const CLASSIFIED_ENUMS = `AddressingModel Capability Decoration ExecutionMode FPFastMathMode ImageOperands MemoryAccess
  MemoryModel MemorySemantics Scope`.split(/\s+/);

/** The extended instruction sets that shader compilers emit, by the name that a module imports. */
const EXTENDED_SETS = {
  "GLSL.std.450": "glsl.std.450",
  "NonSemantic.DebugPrintf": "nonsemantic.debugprintf",
  "NonSemantic.Shader.DebugInfo.100": "nonsemantic.shader.debuginfo.100",
  "OpenCL.DebugInfo.100": "opencl.debuginfo.100",
  SPV_AMD_gcn_shader: "spv-amd-gcn-shader",
  SPV_AMD_shader_ballot: "spv-amd-shader-ballot",
  SPV_AMD_shader_explicit_vertex_parameter: "spv-amd-shader-explicit-vertex-parameter",
  SPV_AMD_shader_trinary_minmax: "spv-amd-shader-trinary-minmax",
};

/** How the compact grammar spells the operand kinds that are not enums. `grammar.ts` reads these. */
const OPERAND_CODES: Readonly<Record<string, string>> = {
  IdResultType: "t",
  IdResult: "r",
  IdRef: "i",
  IdScope: "i",
  IdMemorySemantics: "i",
  LiteralInteger: "n",
  LiteralFloat: "f",
  LiteralString: "s",
  LiteralContextDependentNumber: "c",
  LiteralExtInstInteger: "e",
  LiteralSpecConstantOpInteger: "o",
  PairLiteralIntegerIdRef: "ci",
  PairIdRefLiteralInteger: "in",
  PairIdRefIdRef: "ii",
};

const VENDOR_SUFFIX = /(AMDX?|ALTERA|ARM|GOOGLE|HUAWEI|INTEL|MESA|NVX?|QCOM|VALVE)$/;

function readGrammar(directory: string, file: string): Grammar {
  return JSON.parse(readFileSync(join(directory, file), "utf8"));
}

function findGrammarDirectory(given: string): string {
  const found = [given, join(given, "include/spirv/unified1")].find((path) => existsSync(join(path, CORE_FILE)));
  if (found) return found;
  console.error(`${given} has no ${CORE_FILE}. Run \`pnpm oracles\`, then \`pnpm generate:spirv .oracles\`.`);
  process.exit(2);
}

const { positionals } = parseArgs({ allowPositionals: true });
const directory = findGrammarDirectory(positionals[0] ?? ".oracles");
const core = readGrammar(directory, CORE_FILE);
const instructionsOf = (set: string): readonly Instruction[] =>
  readGrammar(directory, `extinst.${set}.grammar.json`).instructions;
const enumerantsOf = (name: string): readonly Enumerant[] =>
  core.operand_kinds.find(({ kind }) => kind === name)?.enumerants ?? [];
const capabilities = new Map(
  enumerantsOf("Capability").flatMap((entry) =>
    [entry.enumerant, ...(entry.aliases ?? [])].map((name) => [name, entry] as const),
  ),
);

function isOpenClOnly(capability: string): boolean {
  if (capability === "Kernel" || capability === "Addresses") return true;
  return capabilities.get(capability)?.capabilities?.some(isOpenClOnly) ?? false;
}

/** These act on what something earlier has made, and that is refused first. */
const LATE_INSTRUCTION =
  /^Op(\w*HitObject(?<!TypeHitObject)|Tensor|CreateTensor|RayQuery(?!Initialize)|Cooperative(?!\w+Load))/;
/** Capabilities that only other stages use. A fragment shader can declare Geometry for one of its built-ins. */
const OTHER_STAGES: Readonly<Record<string, RegExp | undefined>> = {
  BuiltIn: /^(RayTracing|MeshShading)/,
  ExecutionMode: /^(Geometry|Tessellation|MeshShading)/,
};

/** Whether a refusal is likely to be of this. Every name adds to the bundle of `compile`. */
function isWorthNaming(name: string, { capabilities: enablers }: Gated): boolean {
  // A vendor's instruction is refused by the name of its extension, and a type waits until it is used.
  const isVendors = /^Op(?!Type)/.test(name) ? VENDOR_SUFFIX : /^(?!Op).*(ALTERA|AMDX|ARM|INTEL|QCOM)$|(ALTERA|INTEL)$/;
  return !isVendors.test(name) && !LATE_INSTRUCTION.test(name) && !enablers?.every(isOpenClOnly);
}

/** A stage is refused before its inputs and its modes are. */
const isWorthNamingIn =
  (kind: string): typeof isWorthNaming =>
  (name, entry) =>
    isWorthNaming(name, entry) && !entry.capabilities?.every((capability) => OTHER_STAGES[kind]?.test(capability));

/** Whether a portable Vulkan shader can use it. */
function isPortable(name: string, { capabilities: enablers }: Gated): boolean {
  const usable = (capability: string): boolean => !isOpenClOnly(capability) && !VENDOR_SUFFIX.test(capability);
  return !VENDOR_SUFFIX.test(name) && (enablers?.some(usable) ?? true);
}

function capabilityToDeclare({ capabilities: enablers = [] }: Instruction): number | undefined {
  if (enablers.includes("Shader") || enablers.includes("Matrix")) return undefined;
  const name = enablers.find((capability) => !isOpenClOnly(capability) && !VENDOR_SUFFIX.test(capability));
  return name === undefined ? undefined : Number(capabilities.get(name)?.value);
}

/** Indented lines, each as full as it can be. */
function wrapped(items: readonly string[]): string {
  const lines = [" "];
  for (const item of items) {
    if (lines[lines.length - 1].length + item.length + 2 > LINE_WIDTH) lines.push(" ");
    lines[lines.length - 1] += ` ${item},`;
  }
  return lines.join("\n").slice(0, -1);
}

const withoutPrefix = (opname: string): string => opname.replace(/^Op(?=[A-Z])/, "");

type Values = readonly (readonly [name: string, value: number])[];

const opcodesOf = (instructions: readonly Instruction[]): Values =>
  instructions.map(({ opname, opcode }) => [withoutPrefix(opname), opcode]);

const valuesOf = (kind: string, ...tests: ((name: string, entry: Gated) => boolean)[]): Values =>
  enumerantsOf(kind)
    .filter((entry) => tests.every((test) => test(entry.enumerant, entry)))
    .map(({ enumerant, value }) => [enumerant, Number(value)]);

function constantsModule(values: Values): string[] {
  const isName = ([name]: Values[number]): boolean => /^\D/.test(name);
  return [
    `export const\n${wrapped(values.filter(isName).map(([name, value]) => `${name} = ${value}`))};`,
    ...values
      .filter((entry) => !isName(entry))
      .map(([name, value]) => `const _${name} = ${value};\nexport { _${name} as "${name}" };`),
  ];
}

function writeEnums(): void {
  // The grammar's "Reserved" class is ray tracing, mesh shading and the like.
  const portable = core.instructions.filter(
    (entry) =>
      isPortable(entry.opname, entry) &&
      isWorthNaming(entry.opname, entry) &&
      (entry.class !== "Reserved" || entry.opname.includes("Helper")),
  );
  const needs = portable.flatMap((entry) => {
    const capability = capabilityToDeclare(entry);
    return capability === undefined ? [] : [`${entry.opcode}: ${capability}`];
  });
  const enums: (readonly [string, Values])[] = [
    ["Op", opcodesOf(portable)],
    ["Glsl", opcodesOf(instructionsOf("glsl.std.450"))],
    ...SHADER_ENUMS.map((kind) => [kind, valuesOf(kind, isPortable, isWorthNamingIn(kind))] as const),
  ];
  const fileOf = (name: string): string => `enums/${name.replace(/\B[A-Z](?=[a-z])/g, "-$&").toLowerCase()}`;
  for (const [name, values] of enums) writeModule(fileOf(name), constantsModule(values));
  writeModule("enums", [
    "// What a portable Vulkan shader can use. Each enum is a module, so that a bundler can put numbers in place of names.",
    enums.map(([name]) => `export * as ${name} from "./${fileOf(name)}.ts";`).join("\n"),
    `export const MAGIC = ${core.magic_number};`,
    "/** The capability that a Vulkan shader declares in order to use an opcode, where `Shader` is not enough. */\n" +
      `export const opcodeCapability: Readonly<Record<number, number | undefined>> = {\n${wrapped(needs)}\n};`,
  ]);
}

function namesModule(): string[] {
  const tables: (readonly [string, Values])[] = [
    ["Op", opcodesOf(core.instructions.filter((entry) => isWorthNaming(entry.opname, entry)))],
    ["Glsl", opcodesOf(instructionsOf("glsl.std.450"))],
    ...NAMED_ENUMS.map((kind) => [kind, valuesOf(kind, isWorthNamingIn(kind))] as const),
    ...CLASSIFIED_ENUMS.map((kind) => [kind, valuesOf(kind)] as const),
  ];
  const listed = (values: Values): string =>
    values.map(([name, value], i) => (value === (values[i - 1]?.[1] ?? -1) + 1 ? name : `${value}\n${name}`)).join(" ");
  return [
    "// The names that messages need. Values count up from 0, or from the number that ended the line before.",
    `export const NAMES = {\n${tables.map(([kind, values]) => `  ${kind}: \`${listed(values)}\`,`).join("\n")}\n};`,
  ];
}

function row(names: readonly string[], value: number | string, operands: readonly Operand[] = []): string {
  const codes = operands.map(({ kind, quantifier = "" }) => (OPERAND_CODES[kind] ?? kind) + quantifier);
  return [names.join("|"), Number(value), ...codes].join(" ");
}

const instructionRows = (instructions: readonly Instruction[]): string =>
  instructions
    .map(({ opname, aliases = [], opcode, operands }) => row([opname, ...aliases].map(withoutPrefix), opcode, operands))
    .join("\n");

function grammarModule(): string[] {
  const kinds = [
    ...core.operand_kinds,
    ...readGrammar(directory, "extinst.opencl.debuginfo.100.grammar.json").operand_kinds,
  ];
  const enums = (category: string): string =>
    kinds
      .filter((kind) => kind.category === category)
      .map(({ kind, enumerants = [] }) => {
        const rows = enumerants.map((entry) =>
          row([entry.enumerant, ...(entry.aliases ?? [])], entry.value, entry.parameters),
        );
        return `  ${kind}: \`${rows.join("\n")}\`,`;
      })
      .join("\n");
  const sets = Object.entries(EXTENDED_SETS).map(([name, file]) => {
    // A non-semantic instruction takes only ids, and a later revision of its set may add more.
    const anyIds: Operand[] | undefined = name.startsWith("NonSemantic.")
      ? [{ kind: "IdRef", quantifier: "*" }]
      : undefined;
    const rows = instructionsOf(file).map(({ opname, opcode, operands }) => row([opname], opcode, anyIds ?? operands));
    return `  "${name}": \`${rows.join("\n")}\`,`;
  });
  const table = "Readonly<Record<string, string>>";
  return [
    "// Each row is `name|alias… value operand…`. Text costs nothing to load; grammar.ts parses it on first use.",
    `export const INSTRUCTIONS: string = \`${instructionRows(core.instructions)}\`;`,
    `export const VALUE_ENUMS: ${table} = {\n${enums("ValueEnum")}\n};`,
    `export const BIT_ENUMS: ${table} = {\n${enums("BitEnum")}\n};`,
    `export const EXTENDED_SETS: ${table} = {\n${sets.join("\n")}\n};`,
  ];
}

function writeModule(name: string, declarations: readonly string[]): void {
  const header = [
    "Generated by `pnpm generate:spirv`: do not edit.",
    `From the SPIR-V ${core.major_version}.${core.minor_version} revision ${core.revision} grammar in Khronos's SPIRV-Headers.`,
    ...core.copyright.slice(0, core.copyright.indexOf("")),
  ].map((line) => `// ${line}`);
  writeFileSync(join(OUTPUT, `${name}.ts`), `${[header.join("\n"), ...declarations].join("\n\n")}\n`);
}

rmSync(OUTPUT, { recursive: true, force: true });
mkdirSync(join(OUTPUT, "enums"), { recursive: true });
writeEnums();
writeModule("names", namesModule());
writeModule("grammar", grammarModule());
