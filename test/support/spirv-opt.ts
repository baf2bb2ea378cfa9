/** `spirv-opt -O`, called in process, so that its time does not include starting it. */
import koffi from "koffi";
import { oracleLibrary } from "./oracles.ts";

/** A value of the enum in libspirv.h. */
const ENV_VULKAN_1_3 = 25;

const address = "uint64_t";
const Binary = koffi.struct({ words: address, length: "size_t" });

/** Gives a function that optimizes a module. It does not validate it first, as the command would. */
export function openSpirvOpt(): (words: Uint32Array) => Uint32Array {
  const library = koffi.load(oracleLibrary("SPIRV-Tools-opt"));
  const create = library.func("spvOptimizerCreate", address, ["int"]);
  const destroy = library.func("spvOptimizerDestroy", "void", [address]);
  const registerPasses = library.func("spvOptimizerRegisterPerformancePasses", "void", [address]);
  const run = library.func("spvOptimizerRun", "int", [address, "uint32_t *", "size_t", "void *", address]);
  const destroyBinary = library.func("spvBinaryDestroy", "void", [address]);
  const options = library.func("spvOptimizerOptionsCreate", address, [])();
  library.func("spvOptimizerOptionsSetRunValidator", "void", [address, "bool"])(options, false);

  return (words) => {
    // Running an optimizer uses its passes up.
    const optimizer = create(ENV_VULKAN_1_3);
    registerPasses(optimizer);
    const result = new BigUint64Array(1);
    const status = run(optimizer, words, words.length, result, options);
    destroy(optimizer);
    if (status !== 0) throw new Error(`spirv-opt failed with status ${status}`);
    const binary = koffi.decode(result[0], Binary);
    const output = new Uint32Array(koffi.view(BigInt(binary.words), binary.length * 4).slice(0));
    destroyBinary(result[0]);
    return output;
  };
}
