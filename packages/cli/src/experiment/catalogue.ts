import * as compiler from "@nanoshade/compiler";
import { graphLanguage, treeLanguage } from "@nanoshade/ir";
import { type AnyPass, isPass, leavesOf } from "@nanoshade/pipeline";
import { syntaxLanguage } from "@nanoshade/wgsl";
import { UsageError } from "../command.ts";
import { importOwn } from "../own-module.ts";

const kebabCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

const PIPELINES = new Map(
  Object.entries(compiler).flatMap(([name, value]) => (isPass(value) ? [[kebabCase(name), value] as const] : [])),
);

/** In the order in which the standard pipelines use them. */
const PASSES = new Map(
  [compiler.wgslToSpirv, compiler.spirvToWgsl, compiler.optimize, ...Object.values(compiler.passes).filter(isPass)]
    .flatMap(leavesOf)
    .map((pass) => [pass.name, pass]),
);

function rowsOf(entries: readonly (readonly [name: string, pass: AnyPass, text: string])[]): string {
  const width = Math.max(...entries.map(([name]) => name.length)) + 2;
  return entries
    .map(([name, { from, to }, text]) => `  ${name.padEnd(width)}${`${from.name} -> ${to.name}`.padEnd(18)}${text}\n`)
    .join("");
}

const passRows = (passes: readonly AnyPass[]): string => rowsOf(passes.map((pass) => [pass.name, pass, pass.summary]));

/** The passes of one pipeline in order, or else every pass and every standard pipeline. */
export function listPasses(pipeline: AnyPass | undefined): string {
  if (pipeline) return passRows(leavesOf(pipeline));
  const pipelines = [...PIPELINES].map(([name, pass]) => {
    const leaves = leavesOf(pass);
    return [
      name,
      pass,
      `${leaves.length} passes, from ${leaves[0].name} to ${leaves[leaves.length - 1].name}`,
    ] as const;
  });
  return `Passes:\n${passRows([...PASSES.values()])}\nPipelines (--list -p NAME spells one out):\n${rowsOf(pipelines)}`;
}

function requireSameCopy(pass: AnyPass, path: string): AnyPass {
  const ours = [syntaxLanguage, treeLanguage, graphLanguage].find(({ name }) => name === pass.from.name);
  if (!ours || ours === pass.from) return pass;
  throw new UsageError(`${path} imports another copy of nanoshade than the one that is running it`);
}

/** The file that one of the user's own passes is in. */
export const fileOf = (specifier: string): string | undefined =>
  /[./\\]/.test(specifier) ? specifier.replace(/#\w+$/, "") : undefined;

/** `./file.ts` gives the file's default export or its only pass, and `./file.ts#name` a chosen export. */
async function importPass(path: string, chosen: string | undefined): Promise<AnyPass> {
  const exports = await importOwn(path);
  const names = Object.keys(exports).filter((name) => isPass(exports[name]));
  const name = chosen ?? (names.length === 1 ? names[0] : "default");
  if (names.includes(name)) return requireSameCopy(exports[name] as AnyPass, path);
  throw new UsageError(
    names.length > 0 ? `choose one of ${names.map((each) => `${path}#${each}`).join(", ")}` : `${path} exports no pass`,
  );
}

/** A pass by its name, a standard pipeline by its name, or a pass of the user's own by its path. */
export async function findPass(specifier: string): Promise<AnyPass> {
  const known = PASSES.get(specifier) ?? PIPELINES.get(specifier);
  if (known) return known;
  const path = fileOf(specifier);
  if (path) return importPass(path, specifier.slice(path.length + 1) || undefined);
  throw new UsageError(`there is no pass '${specifier}': --list shows them, and your own is given by its path`);
}
