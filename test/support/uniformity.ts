/** Shaders in which uniform and varying decisions, jumps and calls are mixed, and which WGSL still accepts. */
import { check } from "nanoshade";
import { Random } from "../../packages/testing/src/random.ts";

/** A compute shader in which `i` varies, and `n` and what `limits` holds do not. */
export const mixedShader = (body: string, functions = ""): string => `
  @group(0) @binding(0) var<storage, read_write> data: array<u32, 4>;
  @group(0) @binding(1) var<uniform> limits: vec4u;
  ${functions}
  @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) { var n = limits.w & 3; ${body} }`;

function statements(random: Random, depth: number, isUniform: boolean, jump: string): string {
  const inner = (uniform: boolean, way = jump): string => statements(random, depth - 1, isUniform && uniform, way);
  const limit = (): string => `(limits.${random.pick(["x", "y", "z"])} & 3)`;
  const simple = [
    () => "data[i] += n + 1;",
    () => "skip(i);",
    () => (isUniform ? `n += ${limit()};` : "data[i] *= 3;"),
  ];
  const compound = [
    () => `if ${limit()} > 1 { ${inner(true)} } else { ${inner(true)} }`,
    () => `switch ${limit()} { case 0u: { ${inner(true, "break;")} } default: { ${inner(true, "break;")} } }`,
    () => `{ var k = 0u; loop { ${inner(true, "")} skip(i); k++; ${isUniform ? "n += k;" : ""} if k > 1 { break; } } }`,
  ];
  const ending = jump && random.chance(0.6) ? `if i == ${limit()} { data[i]++; ${jump} } data[i] += 2;` : "";
  return `${random.pick(simple)()} ${depth > 0 ? random.pick(compound)() : ""} ${ending}`;
}

const SKIP = "fn skip(i: u32) { switch i { case 0u: { if data[0] > 1 { return; } } default: {} } data[i] += 5; }";

export function mixedShaders(count: number): string[] {
  const shaders: string[] = [];
  for (let seed = 0; shaders.length < count; seed++) {
    const body = statements(new Random(seed), 2, true, "");
    const shader = mixedShader(`${body} if n > 1 { workgroupBarrier(); data[i] += n; }`, SKIP);
    if (check(shader).length === 0) shaders.push(shader);
  }
  return shaders;
}
