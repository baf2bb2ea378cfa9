/** Links lygia's modules, and compares what they compute on Dawn with what the `wesl` package makes of them. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compile, wgslToTree } from "nanoshade";
import { ShaderFiles } from "nanoshade/node";
import { wesl } from "nanoshade/wesl";
import { afterAll, expect, test } from "vitest";
import { link } from "wesl/core";
import { Dawn } from "../support/dawn.ts";

const LYGIA = join(import.meta.dirname, "../node_modules/lygia");
const ROOT = join(import.meta.dirname, "main.wesl");

const dawn = await Dawn.open("lavapipe");
afterAll(() => dawn.close());

const paths = readdirSync(LYGIA, { recursive: true }).filter(
  (path) => path.endsWith(".wesl") && !path.includes("node_modules"),
);
const texts = Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(LYGIA, path), "utf8")]));
const libs = [{ name: "lygia", edition: "unstable_2025", modules: texts }];

/** What lygia takes from its host. */
const CONSTANTS = {
  CENTER_2D: "vec2f(0.25, 0.75)",
  CENTER_3D: "vec3f(0.25, 0.5, 0.75)",
  CENTER_4D: "vec4f(0.25, 0.5, 0.75, 0.125)",
  CAMERA_NEAR_CLIP: "0.1",
  CAMERA_FAR_CLIP: "100.0",
  CAMERA_PROJECTION_MATRIX: "mat4x4f(2, 0, 0, 0, 0, 3, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0)",
  INVERSE_CAMERA_PROJECTION_MATRIX: "mat4x4f(0.5, 0, 0, 0, 0, 0.3, 0, 0, 0, 0, 0, -5, 0, 0, -1, 5)",
  BRACKETING_ANGLE_DELTA: "0.2",
};

const featuresIn = (text) => [...text.matchAll(/@(?:el)?if\((.*?)\)/g)].flatMap(([, test]) => test.match(/\w+/g));
const FEATURES = [...new Set(Object.values(texts).flatMap(featuresIn))];

function ours(text, features, file = ROOT) {
  const files = new ShaderFiles();
  const defines = Object.fromEntries(features.map((name) => [name, CONSTANTS[name] ?? true]));
  return [files.open(file, text), { from: wesl, defines, ...files.optionsFor(file) }];
}

async function theirs(text, features) {
  const conditions = Object.fromEntries(features.map((name) => [name, true]));
  return (await link({ weslSrc: { "main.wesl": text }, libs, conditions, constants: CONSTANTS })).dest;
}

const partsOf = (type) =>
  type.kind === "struct"
    ? type.members.map(({ name, type }) => [`.${name}`, type])
    : Array.from({ length: type.count }, (_, i) => [`[${i}]`, type.element]);

const isScalar = ({ name }) => /^(bool|[iuf]32)$/.test(name);
const isPlain = (type) =>
  isScalar(type) ||
  (/^(vector|matrix|array|struct)$/.test(type.kind) && partsOf(type).every(([, part]) => isPlain(part)));
const leavesOf = (text, type) =>
  isScalar(type) ? [text] : partsOf(type).flatMap(([step, part]) => leavesOf(text + step, part));

/** Arguments come from the buffer, so that nothing is computed while compiling. */
function argumentFor(type, next) {
  if (isScalar(type)) return `${type.name}(io[${next()}] * ${type.name === "f32" ? 1 : 5})`;
  return `${type.name}(${partsOf(type)
    .map(([, part]) => argumentFor(part, next))
    .join(", ")})`;
}

const INPUTS = 16;

/** A root module that calls each function of a module, and stores the results. Those that need more are only linked. */
function callerOf(path, features) {
  const module = `lygia::${path.replace(".wesl", "").replaceAll(/[\\/]/g, "::")}`;
  const [source, options] = ours(texts[path], features, join(LYGIA, path));
  const { output } = compile(source, { ...options, to: "wgsl" });
  const { functions } = wgslToTree.run(output).output;
  const own = functions.filter(({ name }) => new RegExp(`^fn ${name}\\s*\\(`, "m").test(texts[path]));
  const needsFragment = /\b(dpd[xy]|fwidth)/.test(output);
  let [reads, size] = [0, INPUTS];
  const bodies = own.map(({ name, symbol, parameters }) => {
    const takesValues = parameters.every(({ symbol }) => isPlain(symbol.type) && symbol.type.kind !== "struct");
    if (needsFragment || !takesValues || !isPlain(symbol.type)) return undefined;
    const call = `${module}::${name}(${parameters.map(({ symbol }) => argumentFor(symbol.type, () => reads++ % INPUTS)).join(", ")})`;
    return `{ let r = ${call}; ${leavesOf("r", symbol.type)
      .map((leaf) => `io[${size++}] = f32(${leaf});`)
      .join(" ")} }`;
  });
  const calls = bodies.filter(Boolean);
  const text = `@group(0) @binding(0) var<storage, read_write> io: array<f32>;
    @compute @workgroup_size(1) fn main() { io[0] = io[0]; ${calls.join("\n")} }`;
  return { text, size, output, called: calls.length, declared: own.length };
}

async function resultsOf(source, size) {
  const data = Float32Array.from({ length: size }, (_, i) => (i < INPUTS ? 0.1 + ((i * 0.37) % 0.8) : 0));
  const buffers = [{ group: 0, binding: 0, usage: "storage", data: new Uint8Array(data.buffer) }];
  const [bytes] = await dawn.run({ source, entryPoint: "main", workgroups: [1, 1, 1], buffers });
  return [...new Float32Array(bytes.buffer, bytes.byteOffset, size)];
}

const isClose = (a, b) => Object.is(a, b) || Math.abs(a - b) <= 1e-5 * Math.max(1, Math.abs(b));

test.each([
  ["no feature", [], paths],
  ["every feature", FEATURES, paths.filter((path) => featuresIn(texts[path]).length > 0)],
])(
  "lygia links with %s, and computes what it does when wesl links it",
  { timeout: 900_000 },
  async (_, features, chosen) => {
    const faults = [];
    let [called, declared] = [0, 0];
    for (const path of chosen) {
      try {
        const caller = callerOf(path, features);
        expect((await dawn.validate(caller.output)).filter(({ severity }) => severity === "error")).toEqual([]);
        const [source, options] = ours(caller.text, features);
        const actual = await resultsOf(compile(source, { ...options, to: "wgsl" }).output, caller.size);
        const expected = await resultsOf(await theirs(caller.text, features), caller.size);
        const wrong = actual.findIndex((value, i) => !isClose(value, expected[i]));
        if (wrong >= 0) faults.push(`${path}: value ${wrong} is ${actual[wrong]}, not ${expected[wrong]}`);
        called += caller.called;
        declared += caller.declared;
      } catch (error) {
        faults.push(`${path}: ${error.message.slice(0, 300)}`);
      }
    }
    expect(faults).toEqual([]);
    expect(called / declared).toBeGreaterThan(0.95);
  },
);
