/** The compiler runs here, and never on the page's thread. */
import { stageOfName } from "@nanoshade/routes";
import { disassemble } from "@nanoshade/spirv-format";
import { analyse } from "./analyse.ts";
import { catalogue } from "./catalogue.ts";
import type { LanguageInfo } from "./languages.ts";
import { picture } from "./picture.ts";
import { testPipeline } from "./test-pipeline.ts";

const TASKS = {
  catalogue: (_: undefined) => catalogue(),
  disassemble: (binary: Uint8Array) => disassemble(binary),
  stageOfFile: (file: Pick<LanguageInfo, "name" | "stageExtensions">) => stageOfName(file.name, file),
  analyse,
  picture,
  testPipeline,
};

export type Tasks = typeof TASKS;

export interface Request {
  readonly task: keyof Tasks;
  readonly input: unknown;
}

export type Reply = { readonly progress: unknown } | { readonly result: unknown } | { readonly error: string };

const reply = (message: Reply): void => postMessage(message);

addEventListener("message", ({ data: { task, input } }: MessageEvent<Request>) => {
  const run = TASKS[task] as (input: unknown, onProgress: (progress: unknown) => void) => unknown;
  try {
    reply({ result: run(input, (progress) => reply({ progress })) });
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : String(error) });
  }
});
