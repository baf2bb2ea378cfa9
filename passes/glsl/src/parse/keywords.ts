/** The words of each version of GLSL. */

import type { Version } from "../syntax.ts";

/** A `keyword` is one that the grammar names by itself, such as `if`. */
export type WordKind = "keyword" | "type" | "qualifier" | "reserved";

/** Words, the first version that has them, and the first before that which reserves them. */
type Row = readonly [kind: WordKind, words: string, since: number, reservedSince?: number];

/** Parts of a word are joined by `+`, and their alternatives by `|`. */
const ROWS: readonly Row[] = [
  ["keyword", "break continue do for while if else discard return struct precision true false", 100],
  ["keyword", "switch default", 300, 100],
  ["keyword", "case", 300],
  ["qualifier", "const uniform in out inout invariant lowp mediump highp", 100],
  ["qualifier", "flat", 300, 100],
  ["qualifier", "layout centroid smooth", 300],
  ["qualifier", "volatile", 310, 100],
  ["qualifier", "coherent restrict readonly writeonly", 310, 300],
  ["qualifier", "buffer shared", 310],
  ["qualifier", "noperspective patch sample", 450, 300],
  ["qualifier", "precise", 450],
  ["type", "void bool int float vec|ivec|bvec|mat+2|3|4 sampler+2D|Cube", 100],
  ["type", "sampler+3D|2DShadow", 300, 100],
  ["type", "uint uvec+2|3|4 mat+2|3|4+x+2|3|4 sampler+Cube|2DArray+Shadow |i|u+sampler+2D|3D|Cube|2DArray", 300],
  ["type", "atomic_uint |i|u+sampler2DMS |i|u+image+2D|3D|Cube|2DArray", 310, 300],
  ["type", "double dvec+2|3|4 sampler+1D|2DRect+|Shadow", 450, 100],
  ["type", "sampler1DArrayShadow |i|u+sampler|image+1D|1DArray|Buffer |i|u+sampler+2DRect|2DMSArray", 450, 300],
  ["type", "dmat+2|3|4+|x2|x3|x4 sampler+|Shadow|CubeArrayShadow |i|u+subpassInput+|MS", 450],
  ["type", "|i|u+sampler|image|texture+1D|2D|3D|Cube|2DRect|1DArray|2DArray|CubeArray|Buffer|2DMS|2DMSArray", 450],
  ["reserved", "asm class union enum typedef template this goto inline noinline public static extern external", 100],
  ["reserved", "interface long short half fixed unsigned superp input output hvec|fvec+2|3|4 sampler3DRect", 100],
  ["reserved", "sizeof cast namespace using", 100],
  ["reserved", "attribute varying resource subroutine common partition active filter", 300],
];

/** The words that later versions dropped. */
const ONLY_IN: Readonly<Partial<Record<Version, readonly Row[]>>> = {
  100: [
    ["qualifier", "attribute varying", 100],
    ["reserved", "packed", 100],
  ],
  300: [["reserved", "image+1D|2D+|Array+Shadow", 300]],
};

const spellings = (pattern: string): string[] =>
  pattern
    .split("+")
    .reduce((starts, part) => starts.flatMap((start) => part.split("|").map((end) => start + end)), [""]);

function tableFor(version: Version): Map<string, WordKind> {
  const table = new Map<string, WordKind>();
  for (const [kind, words, since, reservedSince = since] of [...ROWS, ...(ONLY_IN[version] ?? [])]) {
    if (version < reservedSince) continue;
    for (const word of words.split(" ").flatMap(spellings))
      if (!table.has(word)) table.set(word, version < since ? "reserved" : kind);
  }
  return table;
}

const tables: Partial<Record<Version, ReadonlyMap<string, WordKind>>> = {};

/** The words that cannot be names in a version. */
export function wordsOf(version: Version): ReadonlyMap<string, WordKind> {
  tables[version] ??= tableFor(version);
  return tables[version];
}
