/**
 * Long SPIR-V is easier to write as WGSL that is compiled and then marked up with what WGSL cannot say.
 *
 * - No index is clamped, as none is in what glslang writes.
 * - `barrier()`, `fence()` and `groupFence()` are GLSL's `barrier()`, `memoryBarrierBuffer()` and `groupMemoryBarrier()`.
 * - An atomic whose result is named `acquiring` or `releasing` does that to buffers.
 * - After `@@` come decorations and execution modes, separated by `;`, whose ids are the names in the WGSL.
 */

import { passes, wgslToSpirv } from "@nanoshade/compiler";
import { definePass, make, rewrite } from "@nanoshade/ir";
import { assemble, disassemble } from "@nanoshade/spirv-format";

const unguarded = wgslToSpirv.replace(
  passes.guardIndices,
  definePass({
    name: "trust-indices",
    removes: passes.guardIndices.removes,
    run: rewrite({ index: ({ args, span }) => make.index(args[0], args[1], "unguarded", span) }),
  }),
);

const CALLS: Readonly<Record<string, string>> = {
  barrier: "OpControlBarrier %word2 %word2 %word264",
  fence: "OpMemoryBarrier %word1 %word72",
  groupFence: "OpMemoryBarrier %word2 %word3400",
};

const STUBS = Object.keys(CALLS).map((name) => `fn ${name}() {}`);
const WORDS = [1, 2, 66, 68, 72, 264, 3400].map((word) => `%word${word} = OpConstant %uint ${word}`);

export function foreignSpirv(text: string): Uint32Array {
  const [source, marks = ""] = text.split("@@");
  const { output } = unguarded.run(`${source} ${STUBS.join(" ")}`, { debug: true, entryPoint: "main" });
  const added = marks.split(";").flatMap((mark) => (mark.trim() ? `Op${mark.trim()}\n` : []));
  const isMode = (line: string): boolean => line.startsWith("OpExecutionMode");
  const assembly = disassemble(output);
  const words = assembly.includes("%uint =") ? WORDS : [];
  return assemble(
    assembly
      .replace(/%\w+ = OpFunctionCall %void %(\w+)$/gm, (call, name) => CALLS[name] ?? call)
      .replace(
        /(%(acquiring|releasing)\w* = OpAtomic\w+ \S+ \S+) \S+ \S+/g,
        (_, start, way) => `${start} %word1 %word${way === "acquiring" ? 66 : 68}`,
      )
      .replace(/%\w+ = OpString/, `${added.filter(isMode).join("")}$&`)
      .replace(/%\w+ = OpType/, `${added.filter((line) => !isMode(line)).join("")}$&`)
      .replace(/%\w+ = OpFunction /, `${words.join("\n")}\n$&`),
  );
}
