import { type Module, NagaError, parseSpirv, parseWgsl, translate, validate } from "naga-wasm";
import type { Compiler, Message, Shader } from "./compilers.ts";

/** `translate` parses, validates, writes, and frees its wasm objects. */
function compile(shader: Shader, { to }: { to: "spirv" | "wgsl" }): { output: Uint32Array | string } {
  const input =
    typeof shader === "string"
      ? ({ from: "wgsl", source: shader } as const)
      : ({ from: "spirv", source: shader } as const);
  return { output: to === "spirv" ? translate({ ...input, to }) : translate({ ...input, to }) };
}

function check(shader: Shader): Message[] {
  let module: Module | undefined;
  try {
    module = typeof shader === "string" ? parseWgsl(shader) : parseSpirv(shader);
    validate(module).free();
    return [];
  } catch (error) {
    if (error instanceof NagaError) return [{ severity: "error", message: error.message }];
    throw error;
  } finally {
    module?.free();
  }
}

/** naga-wasm, the peer. Its API takes no entry point, override values or SPIR-V version, and gives no warnings. */
export const naga: Compiler = { compile: compile as Compiler["compile"], check };
