/** `tsx test/cases/extract.ts FILE/NAME DIRECTORY` writes a case's source and SPIR-V, for other tools to take. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSpirvTools } from "../support/spirv-tools.ts";
import { readCases } from "./case.ts";
import { modulesOf, sourcesOf } from "./original.ts";

const [name, directory] = process.argv.slice(2);
const testCase = readCases().find((each) => each.name === name);
if (!testCase || !directory) throw new Error("give a case's name, as FILE/NAME, and a directory");
mkdirSync(directory, { recursive: true });
const sources = sourcesOf(testCase);
for (const [template, source] of sources) writeFileSync(join(directory, template), source);
for (const [index, words] of modulesOf(testCase, openSpirvTools()).entries()) {
  writeFileSync(join(directory, sources[index][0].replace(/\w+$/, "spv")), words);
}
