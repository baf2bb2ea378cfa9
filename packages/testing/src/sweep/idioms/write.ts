/** Makes a shader of an idiom. */
import type { Random } from "../../random.ts";
import { enabled } from "../modules.ts";
import { COOPERATION_IDIOMS } from "./cooperation.ts";
import { DECLARATION_IDIOMS } from "./declarations.ts";
import { Chooser, type Frame, type Idiom } from "./notation.ts";
import { PROPS } from "./props.ts";
import { STATEMENT_IDIOMS } from "./statements.ts";

export const allIdioms = (): Idiom[] => [...STATEMENT_IDIOMS, ...COOPERATION_IDIOMS, ...DECLARATION_IDIOMS];

const namesIn = (text: string): string[] => text.match(/(?<![.\w])[a-zA-Z]\w*/g) ?? [];

const FRAMES: Readonly<Record<Frame, string>> = {
  alone:
    "«@compute @workgroup_size(1) fn main() { … }¦@compute @workgroup_size(1) fn main() { … }¦fn work() { … }\n@compute @workgroup_size(1) fn main() { work(); }»",
  team: "@compute @workgroup_size(«8¦8¦4, 2») fn main(@builtin(local_invocation_index) lane: u32) { … }",
  fragment:
    "@fragment fn main(@builtin(position) at: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f { var result = vec4f(); … return result; }",
  module: "…",
};

export function writeIdiom(
  { frame, text, isClosed }: Idiom,
  phrases: Readonly<Record<string, string>>,
  random: Random,
): string {
  const chooser = new Chooser(phrases, random);
  const body = chooser.expand(text);
  const mentioned = new Set(isClosed ? [] : namesIn(body));
  const [globals, locals, shown]: string[][] = [[], [], []];
  for (const { name, global, local, shows = [] } of PROPS) {
    if (!mentioned.has(name) || (local && frame === "module")) continue;
    const declaration = chooser.expand(global ?? local ?? "");
    (global ? globals : locals).unshift(declaration);
    for (const each of namesIn(declaration)) mentioned.add(each);
    // A variable that is never read again is an idiom too.
    if (frame === "alone" && random.chance(0.9)) shown.push(...shows);
  }
  if (shown.length > 0)
    globals.push(chooser.expand(`@slot var<storage, read_write> shown: array<$T, ${shown.length}>;`));
  const statements = [...locals, body, ...shown.map((value, i) => `shown[${i}] = ${value};`)];
  const module = [chooser.expand(FRAMES[frame]).replace("…", statements.join("\n")), ...globals].join("\n");
  let slots = 0;
  return enabled(module.replace(/@slot/g, () => `@group(0) @binding(${slots++})`));
}
