/** Ways to spoil a valid input. The same seed gives the same damage. */
import { mutate, seededRandom } from "../support/mutations.ts";
import { GLSL_VOCABULARY } from "./glsl-vocabulary.ts";

type Random = (below: number) => number;

const pickFrom = <Item>(items: ArrayLike<Item>, random: Random): Item => items[random(items.length)];

const AWKWARD_TEXT = [
  ...'\0\t\r\n\u0085\u2028\uFEFF\uD800\uDC00é𝐱"\\%;<>(){}[]@#?.-_',
  ..."/* */ // 0x 1e 1e999 0x1p9999 99999999999999999999 4294967295 65536 -0 __proto__ constructor toString".split(" "),
];

const AWKWARD_WORDS = [0, 1, 2, 3, 4, 16, 32, 64, 255, 0xffff, 0x10000, 0x3fffff, 0x7f800000, 0x7fffffff, 2 ** 31, -1];

/** A change that knows nothing of the language. */
function scribble(text: string, random: Random): string {
  const at = random(text.length + 1);
  const from = random(text.length + 1);
  switch (random(4)) {
    case 0:
      return text.slice(0, at) + text.slice(at + 1 + random(12));
    case 1:
      return text.slice(0, at) + text.slice(from, from + 1 + random(60)) + text.slice(at);
    case 2:
      return text.slice(0, at) + String.fromCharCode(32 + random(95)) + text.slice(at + 1);
    default:
      return text.slice(0, at) + pickFrom(AWKWARD_TEXT, random) + text.slice(at);
  }
}

/** Makes one change, or a few. */
function repeatedly<Input>(change: (input: Input, random: Random) => Input): (input: Input, seed: number) => Input {
  return (input, seed) => {
    const random = seededRandom(seed);
    let damaged = change(input, random);
    while (random(3) === 0) damaged = change(damaged, random);
    return damaged;
  };
}

export const damageWgsl = repeatedly<string>((source, random) =>
  random(2) === 0 ? scribble(source, random) : mutate(source, random(2 ** 31)),
);

export const damageGlsl = repeatedly<string>((source, random) =>
  random(4) === 0 ? scribble(source, random) : mutate(source, random(2 ** 31), GLSL_VOCABULARY),
);

export const damageAssembly = repeatedly<string>((text, random) => {
  const lines = text.split("\n");
  const line = random(lines.length);
  const tokens = lines[line].trim().split(" ");
  const anyToken = (): string => pickFrom(pickFrom(lines, random).trim().split(" "), random);
  switch (random(5)) {
    case 0:
      return scribble(text, random);
    case 1:
      return lines.toSpliced(line, 1).join("\n");
    case 2:
      return lines.toSpliced(line, random(2)).toSpliced(random(lines.length), 0, lines[line]).join("\n");
    default: {
      const token = random(4) === 0 ? pickFrom(AWKWARD_TEXT, random) : anyToken();
      return lines.with(line, tokens.toSpliced(random(tokens.length + 1), random(2), token).join(" ")).join("\n");
    }
  }
});

/** Where each instruction starts, as far as the word counts can be followed. */
function startsIn(words: readonly number[]): number[] {
  const starts: number[] = [];
  for (let at = 5; at < words.length; at += Math.max(1, words[at] >>> 16)) starts.push(at);
  return starts;
}

/** Most changes keep the word counts right, so that they reach the reader and not only the decoder. */
export const damageBinary = repeatedly<Uint32Array>((binary, random) => {
  const words = [...binary];
  const starts = startsIn(words);
  const start = pickFrom(starts, random) ?? 0;
  const other = pickFrom(starts, random) ?? 0;
  const count = words[start] >>> 16;
  const operand = Math.min(start + 1 + random(Math.max(1, count - 1)), words.length - 1);
  const changes = [
    () => (words[random(words.length)] ^= 1 << random(32)),
    () => (words[operand] = pickFrom(AWKWARD_WORDS, random)),
    () => (words[operand] = random(Math.max(1, words[3] >>> 0))),
    () => (words[operand] += random(2) ? 1 : -1),
    () => (words[start] = (count << 16) | (words[other] & 0xffff)),
    () => (words[start] += random(2) ? 1 : -1),
    () => words.splice(start, count),
    () => words.splice(other, 0, ...words.slice(start, start + count)),
    () => words.splice(other, 0, ...words.splice(start, count)),
    () => words.splice(start, count, words[start] - 0x10000, ...words.slice(start + 1, start + count - 1)),
    () => words.splice(start, count, words[start] + 0x10000, ...words.slice(start + 1, start + count), random(9)),
  ];
  pickFrom(changes, random)();
  return Uint32Array.from(words);
});
