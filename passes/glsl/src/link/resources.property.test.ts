/** For `gatherUniforms`, `splitBlockArrays`, `assignBindings`, `layOutBuffers` and `describeProgram`, with the writer. */
import fc from "fast-check";
import { check, run } from "nanoshade";
import { expect, test } from "vitest";
import { es3, ported } from "../../../../test/support/glsl-link.ts";
import { uniformWriter } from "../uniform-writer.ts";

const BASIC = "float int uint bool vec2 vec3 vec4 ivec3 uvec2 bvec3 mat2 mat3 mat4 mat2x3 mat3x2 mat4x2".split(" ");

const { field } = fc.letrec((tie) => ({
  field: fc.record({
    type: fc.oneof({ maxDepth: 2 }, fc.constantFrom(...BASIC), fc.array(tie("field"), { minLength: 1, maxLength: 3 })),
    length: fc.constantFrom(0, 0, 1, 2),
  }),
}));

/** Declares fields, and lists each basic value in them by its path. */
function declare(fields, structs) {
  const leaves = [];
  const lines = fields.map(({ type, length }, i) => {
    const inner = Array.isArray(type) && declare(type, structs);
    const typeName = inner ? `S${structs.length}` : type;
    if (inner) structs.push(`struct ${typeName} { ${inner.lines.join(" ")} };`);
    for (const path of length ? Array.from({ length }, (_, j) => `m${i}[${j}]`) : [`m${i}`])
      leaves.push(
        ...(inner ? inner.leaves.map((leaf) => ({ ...leaf, path: `${path}.${leaf.path}` })) : [{ type, path }]),
      );
    return `${typeName} m${i}${length ? `[${length}]` : ""};`;
  });
  return { lines, leaves };
}

function componentsOf(type) {
  const [columns, rows = columns] = (type.match(/\d/g) ?? []).map(Number);
  const indices = (length) => Array.from({ length }, (_, i) => `[${i}]`);
  if (!columns) return [""];
  return type.startsWith("mat") ? indices(columns).flatMap((c) => indices(rows).map((r) => c + r)) : indices(columns);
}

const FORMS = {
  loose: { of: (lines) => lines.map((line) => `uniform ${line}`).join("\n"), inShader: "", forHost: "" },
  block: { of: (lines) => `uniform B { ${lines.join(" ")} };`, inShader: "", forHost: "" },
  rows: { of: (lines) => `layout(row_major) uniform B { ${lines.join(" ")} } b[2];`, inShader: "b[1].", forHost: "B." },
};

test("a shader reads, by name, whatever the host wrote under that name", () => {
  const cases = [
    fc.array(field, { minLength: 1, maxLength: 3 }),
    fc.constantFrom(...Object.values(FORMS)),
    fc.boolean(),
  ];
  const property = fc.property(...cases, (fields, form, isCopied) => {
    const structs = [];
    const { lines, leaves } = declare(fields, structs);
    const copies = isCopied
      ? lines.map((line, i) => `${line.replace(/m\d/, "copy_$&").slice(0, -1)} = ${form.inShader}m${i};`)
      : [];
    const root = isCopied ? "copy_" : form.inShader;
    const reads = leaves.flatMap(({ type, path }) => componentsOf(type).map((each) => `float(${root}${path}${each})`));
    const compute = es3(
      `layout(local_size_x = 1) in; ${structs.join("\n")} ${form.of(lines)}
      layout(std430) buffer Out { float seen[]; };
      void main() { ${copies.join("\n")} ${reads.map((read, i) => `seen[${i}] = ${read};`).join("\n")} }`,
      310,
    );
    const { output, program } = ported({ compute });
    expect(check(output, { target: { languageFeatures: [] } })).toEqual([]);

    const [input, result] = [program.uniformBuffer ?? program.blocks[0], program.blocks.at(-1)];
    const writer = uniformWriter(input);
    let next = 0;
    const written = leaves.flatMap(({ type, path }) => {
      const values = componentsOf(type).map(() => (type[0] === "b" ? ++next % 2 : ++next));
      writer.set({ [form.forHost + path]: values });
      return values;
    });
    const seen = new Float32Array(reads.length);
    const bound = ({ group, binding }, data) => ({ group, binding, data });
    run(output, { bindings: [bound(input, writer.bytes), bound(result, seen)] });
    expect([...seen]).toEqual(written);
  });
  fc.assert(property, { numRuns: 20 });
});
