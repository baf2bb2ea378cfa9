/** Small random changes to a shader, of the kinds that a person makes by mistake. The same seed gives the same change. */
import { builtinFunctions, words } from "@nanoshade/ir";
import { KEYWORDS } from "@nanoshade/wgsl";

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|\s+|(?:0x[\da-f.]+(?:p[+-]?\d+)?|\d*\.?\d+(?:e[+-]?\d+)?\.?)[fhiu]?|[\p{XID_Continue}]+|<<=?|>>=?|&&|\|\||->|\+\+|--|[-+*/%&|^<>=!]=|[\s\S]/giu;

/** A token is most often replaced by another of its own group, which keeps the syntax and tests the rules. */
const GROUPS: readonly (readonly string[])[] = [
  words(
    "0 1 2 3 4 7 8 16 31 32 64 255 -1 0u 1u 4u 32u 1i -1i 0.0 1.0 0.5 1f 1h 1e38 1e39 65505 2147483648 4294967296 0x1p-149 true false",
  ),
  words("+ - * / % & | ^ << >> && || == != < > <= >="),
  words("= += -= *= /= %= &= |= ^= <<= >>="),
  words(
    "bool i32 u32 f32 f16 vec2f vec3f vec4f vec2u vec3u vec4u vec3i vec4h mat2x2f mat4x4f sampler atomic<u32> array<u32> array<f32,4>",
  ),
  words("vec2 vec3 vec4 mat2x2 mat3x3 mat4x2 array atomic ptr buffer"),
  words("var let const override"),
  words("function private workgroup uniform storage immediate read write read_write"),
  words("break continue return discard"),
  words("if while switch loop"),
  words("vertex fragment compute"),
  words("location builtin group binding size align id interpolate invariant blend_src must_use workgroup_size"),
  words(
    "position vertex_index front_facing frag_depth sample_mask local_invocation_index global_invocation_id workgroup_id subgroup_size",
  ),
  words("x y z w r a xy zyx xx rgba xyzw"),
  words(
    "texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_depth_2d texture_multisampled_2d texture_storage_2d texture_external",
  ),
  [...builtinFunctions.keys(), "bitcast", "bufferView", "bufferArrayView", "bufferLength"],
];

/** A function that gives whole numbers below its argument (mulberry32). */
export function seededRandom(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % below;
  };
}

/** The tokens that a change can bring into a language. The first group is of literals. */
export interface Vocabulary {
  readonly keywords: readonly string[];
  readonly groups: readonly (readonly string[])[];
}

const PUNCTUATION = words("( ) [ ] { } , ; : . @ & * - ! ~ _ ->");

export function mutate(
  source: string,
  seed: number,
  { keywords, groups }: Vocabulary = { keywords: KEYWORDS, groups: GROUPS },
): string {
  const anything = [...keywords, ...PUNCTUATION, ...groups.slice(0, 4).flat()];
  const random = seededRandom(seed);
  const pick = <Item>(items: readonly Item[]): Item => items[random(items.length)];
  const tokens: string[] = source.match(TOKEN) ?? [];
  const places = tokens.flatMap((token, i) => (/^\s|^\/[/*]/.test(token) ? [] : [i]));
  if (places.length === 0) return source + pick(anything);
  const groupOf = (token: string) => (/^\.?\d/.test(token) ? groups[0] : groups.find((group) => group.includes(token)));
  const isName = (i: number): boolean => /^[a-z]/i.test(tokens[i]) && !keywords.includes(tokens[i]);
  const at = pick(places);
  const lines = source.split("\n");
  const line = random(lines.length);
  switch (random(12)) {
    case 0:
      return tokens.toSpliced(at, 1).join("");
    case 1:
      return tokens.toSpliced(at, random(2), ` ${pick(anything)} `).join("");
    case 2:
      return lines.toSpliced(line, 1).join("\n");
    case 3:
      return lines.toSpliced(random(lines.length), 0, lines[line]).join("\n");
    case 4:
      return lines.toSpliced(line, 1).toSpliced(random(lines.length), 0, lines[line]).join("\n");
    case 5:
    case 6: {
      const names = places.filter(isName);
      return tokens.with(pick(names) ?? at, tokens[pick(names) ?? at]).join("");
    }
    default: {
      const chosen = pick(places.filter((i) => groupOf(tokens[i]))) ?? at;
      return tokens.with(chosen, pick(groupOf(tokens[chosen]) ?? anything)).join("");
    }
  }
}
