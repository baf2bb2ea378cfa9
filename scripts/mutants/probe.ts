/** Compiles the cases in one file, with whichever mutant is on, and writes what came of each to another. */
import { readFileSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { CompileError, compile, type ToSpirv, type ToWgsl } from "nanoshade";
import { type Coverage, coverageSoFar, switches } from "./switches.ts";

export type Shader = string | Uint32Array;

export interface Case {
  readonly name: string;
  readonly shader: Shader;
  readonly options: ToWgsl | ToSpirv;
}

export interface Compiled {
  readonly output?: Shader;
  /** The rest of the result, or why the shader was refused. */
  readonly remarks: string;
  readonly crash?: string;
}

export interface Probed {
  readonly results: readonly Compiled[];
  readonly coverage: Coverage;
}

function compiled({ name, shader, options }: Case): Compiled {
  switches.currentTestId = name;
  try {
    const { output, ...rest } = compile(shader, options);
    return { output, remarks: JSON.stringify(rest) };
  } catch (error) {
    return error instanceof CompileError
      ? { remarks: error.message }
      : { remarks: "", crash: String(error).split("\n")[0] };
  }
}

const [input, output] = process.argv.slice(2);
const results = (deserialize(readFileSync(input)) as Case[]).map(compiled);
writeFileSync(output, serialize({ results, coverage: coverageSoFar() } satisfies Probed));
