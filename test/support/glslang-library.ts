/** glslang, called in process: it takes far longer to start, and to read its own builtins, than to compile a shader. */
import type { Stage } from "@nanoshade/ir";
import koffi from "koffi";
import { oracleLibrary } from "./oracles.ts";

/** Values of the enums in glslang_c_shader_types.h. */
const STAGES: Readonly<Record<Stage, number>> = { vertex: 0, fragment: 4, compute: 5 };
const FOR_VULKAN = {
  client: 1,
  clientVersion: (1 << 22) | (1 << 12),
  target: 1,
  targetVersion: 0x10300,
  messages: 8 | 16,
};
const FOR_OPENGL = { client: 0, clientVersion: 0, target: 0, targetVersion: 0, messages: 0 };

/** Pointers travel as 64-bit integers. */
const address = "uint64_t";
// biome-ignore format: a list of fields reads best in a few lines
const Input = koffi.struct({
  language: "int", stage: "int", client: "int", clientVersion: "int", target: "int", targetVersion: "int", code: address,
  defaultVersion: "int", defaultProfile: "int", forcesDefaults: "int", isForwardCompatible: "int", messages: "int",
  resource: address, includeSystem: address, includeLocal: address, freeInclude: address, includeContext: address,
});

/** Both throw what glslang says if it rejects a shader. */
export interface Glslang {
  /** Vulkan's GLSL to SPIR-V 1.3. */
  compile(source: string, stage: Stage): Uint32Array;
  /** For GLSL ES, which has no SPIR-V. */
  check(source: string, stage: Stage): void;
}

export function openGlslang(): Glslang {
  const library = koffi.load(oracleLibrary("glslang"));
  const func = (name: string, result: string, ...parameters: (string | ReturnType<typeof koffi.pointer>)[]) =>
    library.func(`glslang_${name}`, result, parameters);
  func("initialize_process", "int")();
  // The limits are in a library of their own, which is unloaded once nothing holds this function.
  const limits = koffi
    .load(oracleLibrary("glslang-default-resource-limits"))
    .func("glslang_default_resource", address, []);
  const createShader = func("shader_create", address, koffi.pointer(Input));
  const [preprocess, parse] = ["preprocess", "parse"].map((step) =>
    func(`shader_${step}`, "int", address, koffi.pointer(Input)),
  );
  const [shaderLog, programLog] = ["shader", "program"].map((kind) => func(`${kind}_get_info_log`, "str", address));
  const [deleteShader, deleteProgram] = ["shader", "program"].map((kind) => func(`${kind}_delete`, "void", address));
  const createProgram = func("program_create", address);
  const addShader = func("program_add_shader", "void", address, address);
  const link = func("program_link", "int", address, "int");
  const generate = func("program_SPIRV_generate", "void", address, "int");
  const countWords = func("program_SPIRV_get_size", "size_t", address);
  const copyWords = func("program_SPIRV_get", "void", address, "void *");

  function withProgram<Result>(
    source: string,
    stage: Stage,
    target: typeof FOR_VULKAN,
    use: (program: bigint) => Result,
  ): Result {
    // The shader keeps a pointer to its text from one call to the next.
    const bytes = Buffer.from(`${source}\0`);
    const text = koffi.alloc("uint8_t", bytes.length);
    koffi.encode(text, koffi.array("uint8_t", bytes.length), bytes);
    const input = koffi.alloc(Input, 1);
    const fields = {
      language: 1,
      stage: STAGES[stage],
      code: koffi.address(text),
      defaultVersion: 100,
      defaultProfile: 1,
    };
    koffi.encode(input, Input, { ...fields, ...target, resource: limits() });
    const [shader, program] = [createShader(input), createProgram()];
    try {
      if (!preprocess(shader, input) || !parse(shader, input)) throw new Error(`glslang: ${shaderLog(shader).trim()}`);
      addShader(program, shader);
      if (!link(program, target.messages)) throw new Error(`glslang: ${programLog(program).trim()}`);
      return use(program);
    } finally {
      deleteProgram(program);
      deleteShader(shader);
      koffi.free(input);
      koffi.free(text);
    }
  }

  return {
    check: (source, stage) => withProgram(source, stage, FOR_OPENGL, () => {}),
    compile: (source, stage) =>
      withProgram(source, stage, FOR_VULKAN, (program) => {
        generate(program, STAGES[stage]);
        const words = new Uint32Array(Number(countWords(program)));
        copyWords(program, words);
        return words;
      }),
  };
}
