/** spirv-val, spirv-as and spirv-dis, called in process: starting a process for each module would take far longer. */
import { CompileError } from "@nanoshade/pipeline";
import { verifyStructure } from "@nanoshade/spirv-format";
import koffi from "koffi";
import { oracleLibrary } from "./oracles.ts";
import { withEntryPoint } from "./spirv-words.ts";

/** Values of the enums in libspirv.h. */
const ENV_UNIVERSAL_1_6 = 24;
const ENV_VULKAN_1_3 = 25;
const PRESERVE_NUMERIC_IDS = 1 << 1;
const INDENT = 1 << 3;
const FRIENDLY_NAMES = 1 << 6;

/** Pointers travel as 64-bit integers. */
const address = "uint64_t";
const size = "size_t";
const Span = koffi.struct({ data: address, length: size });
const Words = koffi.struct({ words: "uint32_t *", length: size });
const Diagnostic = koffi.struct({ line: size, column: size, index: size, message: "str" });

export interface SpirvTools {
  /**
   * What `spirv-val --target-env vulkan1.3 --uniform-buffer-standard-layout` says is wrong, if anything.
   * A module may have no entry point.
   */
  validate(words: Uint32Array): string | undefined;
  /** As `spirv-as --preserve-numeric-ids`. The result says that it is SPIR-V 1.6. */
  assemble(text: string): Uint32Array;
  disassemble(words: Uint32Array, options?: { readonly rawIds?: boolean }): string;
}

export function openSpirvTools(): SpirvTools {
  const library = koffi.load(oracleLibrary("SPIRV-Tools-shared"));
  const out = "void *";
  const createContext = library.func("spvContextCreate", address, ["int"]);
  const validate = library.func("spvValidateWithOptions", "int", [address, address, koffi.pointer(Words), out]);
  const toBinary = library.func("spvTextToBinaryWithOptions", "int", [address, "void *", size, "uint32_t", out, out]);
  const toText = library.func("spvBinaryToText", "int", [address, "uint32_t *", size, "uint32_t", out, out]);
  const [destroyDiagnostic, destroyBinary, destroyText] = ["Diagnostic", "Binary", "Text"].map((kind) =>
    library.func(`spv${kind}Destroy`, "void", [address]),
  );

  const vulkan = createContext(ENV_VULKAN_1_3);
  const universal = createContext(ENV_UNIVERSAL_1_6);
  const options = library.func("spvValidatorOptionsCreate", address, [])();
  library.func("spvValidatorOptionsSetUniformBufferStandardLayout", "void", [address, "bool"])(options, true);

  /** Makes a call whose last argument receives a diagnostic, and returns the message if the call failed. */
  function failureOf(call: (diagnostic: BigUint64Array) => number): string | undefined {
    const diagnostic = new BigUint64Array(1);
    const status = call(diagnostic);
    const message: string = diagnostic[0] ? koffi.decode(diagnostic[0], Diagnostic).message : `status ${status}`;
    destroyDiagnostic(diagnostic[0]);
    return status === 0 ? undefined : message.trimEnd();
  }

  /** Makes a call that allocates an array, and returns a copy of the array's bytes. */
  function outputOf(
    tool: string,
    elementSize: number,
    destroy: (result: bigint) => void,
    call: (result: BigUint64Array, diagnostic: BigUint64Array) => number,
  ): ArrayBuffer {
    const result = new BigUint64Array(1);
    const failure = failureOf((diagnostic) => call(result, diagnostic));
    if (failure !== undefined) throw new Error(`${tool}: ${failure}`);
    const { data, length } = koffi.decode(result[0], Span);
    const bytes = koffi.view(BigInt(data), length * elementSize).slice(0);
    destroy(result[0]);
    return bytes;
  }

  const validateExactly = (words: Uint32Array): string | undefined =>
    failureOf((diagnostic) => validate(vulkan, options, { words, length: words.length }, diagnostic));

  return {
    validate(words) {
      const failure = validateExactly(words);
      if (!failure?.startsWith("No OpEntryPoint")) return failure;
      try {
        // The added entry point takes new ids, which would excuse a bound that is too low.
        verifyStructure(words);
      } catch (error) {
        if (error instanceof CompileError) return error.message;
        throw error;
      }
      return validateExactly(withEntryPoint(words));
    },
    assemble(text) {
      const bytes = Buffer.from(text);
      return new Uint32Array(
        outputOf("spirv-as", 4, destroyBinary, (...outputs) =>
          toBinary(universal, bytes, bytes.length, PRESERVE_NUMERIC_IDS, ...outputs),
        ),
      );
    },
    disassemble(words, { rawIds = false } = {}) {
      const flags = rawIds ? INDENT : INDENT | FRIENDLY_NAMES;
      const bytes = outputOf("spirv-dis", 1, destroyText, (...outputs) =>
        toText(universal, words, words.length, flags, ...outputs),
      );
      return Buffer.from(bytes).toString();
    },
  };
}
