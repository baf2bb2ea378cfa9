/** Judges the generated writers and readers by shaders that name each scalar, and so never see an offset. */
import assert from "node:assert";
import { ShaderFiles } from "@nanoshade/files";
import { importShader, javaScriptOf } from "@nanoshade/plugin";
import { run, type StructInfo, type TypeInfo } from "nanoshade";
import type { Struct } from "nanoshade/host";
import { importText } from "./import-text.ts";

const RUNTIME_LENGTH = 5;

interface Filled {
  readonly value: unknown;
  /** Statements that copy each scalar of `trip_in` to the next place of `trip_seen`, and one more than it to `trip_out`. */
  readonly statements: string;
}

/** Gives the scalars the values 1, 2, 3 and so on. They start again before a half would round them. */
class Filler {
  readonly scalars: number[] = [];
  private readonly structs: readonly StructInfo[];
  private readonly step: number;

  constructor(structs: readonly StructInfo[], step: number) {
    this.structs = structs;
    this.step = step;
  }

  fill({ name, kind, element, count }: Partial<TypeInfo>, path: string, depth = 0): Filled {
    if (kind === "struct") {
      const { members } = this.structs.find((struct) => struct.name === name) as StructInfo;
      const parts = members.map((member) => this.fill(member.type, `${path}.${member.name}`, depth));
      const value = Object.fromEntries(members.map((member, i) => [member.name, parts[i].value]));
      return { value, statements: parts.map(({ statements }) => statements).join("\n") };
    }
    if (element) {
      const [index, length] = [`i${depth}`, count ?? RUNTIME_LENGTH];
      const parts = Array.from({ length }, () => this.fill(element, `${path}[${index}]`, depth + 1));
      const statements = `for (var ${index} = 0; ${index} < ${length}; ${index}++) { ${parts[0].statements} }`;
      return { value: parts.map(({ value }) => value), statements };
    }
    const value = (this.scalars.length % 2000) + 1;
    this.scalars.push(value);
    const read = kind === "atomic" ? `atomicLoad(&trip_in${path})` : `trip_in${path}`;
    const write = kind === "atomic" ? `atomicStore(&trip_out${path}, ${read} + 1)` : `trip_out${path} = ${read} + 1`;
    return { value: value + this.step, statements: `trip_seen[at] = f32(${read}); at++; ${write};` };
  }
}

/** Throws unless a shader sees each scalar that a writer was given, and a reader each that the shader stored. */
export async function roundTripStructs(source: string): Promise<{ tried: number; withoutBytes: number }> {
  const shader = importShader("a.wgsl", source, {}, new ShaderFiles());
  const exported = await importText(javaScriptOf(shader));
  const { structs } = shader.reflection;
  const hasBool = ({ name, element }: TypeInfo): boolean =>
    name === "bool" ||
    (element
      ? hasBool(element)
      : structs.some((each) => each.name === name && each.members.some(({ type }) => hasBool(type))));
  const withBytes = structs.filter(({ members }) => !members.some(({ type }) => hasBool(type)));
  for (const { name } of withBytes) {
    const struct = (exported[`${name}$`] ?? exported[name]) as Struct<unknown>;
    const filler = new Filler(structs, 0);
    const { value, statements } = filler.fill({ name, kind: "struct" }, "");
    const given = new Uint8Array(struct.write(value as never));
    const [stored, seen] = [new Uint8Array(given.length), new Float32Array(filler.scalars.length)];
    const probe = `${source}
      @group(9) @binding(0) var<storage, read_write> trip_in: ${name};
      @group(9) @binding(1) var<storage, read_write> trip_out: ${name};
      @group(9) @binding(2) var<storage, read_write> trip_seen: array<f32>;
      @compute @workgroup_size(1) fn trip() { var at = 0; ${statements} }`;
    run(probe, {
      entryPoint: "trip",
      bindings: [given, stored, seen].map((data, binding) => ({ group: 9, binding, data })),
    });
    assert.deepStrictEqual([...seen], filler.scalars, `the shader saw other values in ${name}`);
    const expected = new Filler(structs, 1).fill({ name, kind: "struct" }, "").value;
    assert.deepStrictEqual(struct.read(stored), expected, `the reader saw other values in ${name}`);
  }
  return { tried: withBytes.length, withoutBytes: structs.length - withBytes.length };
}
