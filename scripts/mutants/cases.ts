/** The shaders on which a mutant that no test noticed is compared with the real compiler. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generateWgsl, makeIllTyped } from "@nanoshade/testing";
import { CompileError, compile } from "nanoshade";
import { times } from "../../packages/testing/src/random.ts";
import { GUARANTEE_SOURCES } from "../../test/support/guarantees.ts";
import { OWN_SHADERS } from "../../test/support/shaders.ts";
import { interfacePrograms, layoutPrograms } from "../../test/support/spirv-programs.ts";
import { filesUnder } from "./files.ts";
import type { Case, Shader } from "./probe.ts";

type Named = readonly [name: string, shader: Shader];

/** Far from the seeds that the tests use. */
const FIRST_SEED = 1_000_000;

const ROUTES: readonly Case["options"][] = [
  { to: "wgsl" },
  { to: "spirv" },
  { to: "wgsl", optimize: true, minify: true },
  { to: "spirv", optimize: true },
];

function shadersIn(folder: string): Named[] {
  return filesUnder(folder).flatMap((file): Named[] => {
    if (file.endsWith(".wgsl")) return [[file, readFileSync(join(folder, file), "utf8")]];
    if (!file.endsWith(".spv")) return [];
    const bytes = Uint8Array.from(readFileSync(join(folder, file)));
    return [[file, new Uint32Array(bytes.buffer, 0, bytes.length >> 2)]];
  });
}

function asSpirv([name, shader]: Named): Named[] {
  try {
    return typeof shader === "string" ? [[`${name} as SPIR-V`, compile(shader, { to: "spirv" }).output]] : [];
  } catch (error) {
    if (error instanceof CompileError) return [];
    throw error;
  }
}

/** A mutant of the type checker may show only in what it lets through. */
function illTyped(seed: number): Case[] {
  const broken = makeIllTyped(generateWgsl(seed), seed);
  const name = `makeIllTyped(generateWgsl(${seed}), ${seed})`;
  return broken ? [{ name, shader: broken.source, options: { to: "wgsl" } }] : [];
}

export function casesFor(corpus: string | undefined): Case[] {
  const spirvSources = Object.entries({ ...GUARANTEE_SOURCES, layoutPrograms, interfacePrograms });
  const own: Named[] = [
    ...OWN_SHADERS.map(({ id, source }): Named => [id, source]),
    ...times(40, (i): Named => [`generateWgsl(${FIRST_SEED + i})`, generateWgsl(FIRST_SEED + i)]),
    ...spirvSources.flatMap(([name, source]) =>
      times(6, (i): Named => [`${name}.generate(${FIRST_SEED + i})`, source.generate(FIRST_SEED + i).program]),
    ),
  ];
  const valid = [...own, ...own.flatMap(asSpirv), ...(corpus ? shadersIn(corpus) : [])].flatMap(([name, shader]) =>
    ROUTES.map((route) => {
      const isPort = typeof shader !== "string" && route.to === "wgsl";
      const options = isPort ? { ...route, relax: true, zeroDrawBases: true } : route;
      return { name: `${name} with ${JSON.stringify(options)}`, shader, options };
    }),
  );
  return [...valid, ...times(100, (i) => illTyped(FIRST_SEED + i)).flat()];
}
