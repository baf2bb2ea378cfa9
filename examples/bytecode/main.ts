/** Prints the Collatz program as WGSL, as a flat listing and as SPIR-V: `npx tsx examples/bytecode/main.ts`. */
import { printFlat } from "nanoshade/ir";
import { disassemble } from "nanoshade/spirv";
import { COLLATZ } from "./bytecode.ts";
import { recompile, toFlat, toSpirv, toWgsl } from "./recompile.ts";

const tree = recompile(COLLATZ);
console.log([toWgsl(tree), printFlat(toFlat(tree)), disassemble(toSpirv(tree))].join("\n"));
