/** The statements that real shaders are full of: running sums and maxima, guarded stores, and choices of one value. */
import { bool, f32, i32, type Type, u32, vectorOf } from "@nanoshade/ir";
import { times } from "../random.ts";
import { idiom } from "./idioms.ts";
import { expression, runtime } from "./operands.ts";
import { isFloat, operation } from "./operations.ts";
import { computedIndex, place } from "./places.ts";
import { observe } from "./simple-statements.ts";
import { divergent, type Site } from "./site.ts";

/** Real shaders compute mostly with floats. */
function usualType({ draft: { random } }: Site): Type {
  return random.pick([f32, f32, f32, vectorOf(f32, random.between(2, 4)), u32, i32]);
}

/** Computes an idiom, and observes it. */
export function computation(site: Site): string | undefined {
  const { draft } = site;
  const type = draft.random.chance(0.2) ? bool : usualType(site);
  const value = idiom(site, type, draft.random.pick([1, 1, 3]));
  if (value === undefined) return undefined;
  const text = draft.name("v");
  draft.scope.add({ text, type, shadowable: true });
  return `let ${text} = ${value};\n${observe(site, text, type)}`;
}

/** Sets one variable several times, as shaders do that were translated from a language of registers. */
export function reassignments(site: Site): string {
  const { draft } = site;
  const { random } = draft;
  const type = random.pick([f32, f32, u32, bool]);
  const text = draft.name("v");
  const declaration = `var ${text} = ${runtime(site, type, 0)};`;
  draft.scope.add({ text, type, space: "function", writable: true, root: {}, shadowable: true });
  const steps = times(random.between(1, 2), () => {
    const write = random.pick([idiom, idiom, operation("operators"), operation("builtins")]);
    return `${text} = ${write(site, type, 1) ?? runtime(site, type, 1)};\n${observe(site, text, type)}`;
  });
  return [declaration, ...steps].join("\n");
}

/** Writes and reads a small table at computed positions, which may or may not be the same. */
export function tableAccess(site: Site): string | undefined {
  const { draft } = site;
  if (draft.weights.arrays === 0) return undefined;
  const type = draft.random.pick([f32, u32]);
  const [table, result] = [draft.name("v"), draft.name("v")];
  const element = (): string => `${table}[${computedIndex(site, 4, 1)}]`;
  return [
    `var ${table} = array(${times(4, () => runtime(site, type, 0)).join(", ")});`,
    `${element()} = ${expression(site, type, 1)};`,
    `let ${result} = ${element()};`,
    observe(site, result, type),
  ].join("\n");
}

/** Changes a number on the strength of what it holds. */
export function runningValue(site: Site): string | undefined {
  const { draft } = site;
  const type = draft.random.pick([f32, f32, u32, i32]);
  const target = place(site, type, 0, ({ writable }) => writable === true)?.text;
  if (!target) return undefined;
  const [a, b] = [runtime(site, type, 0), runtime(site, type, 0)];
  const exact = [
    `${target} = max(${target}, ${a});`,
    `${target} = min(${target}, ${a});`,
    `${target} = select(${target}, ${a}, ${a} < ${b});`,
    `if ${a} > ${target} { ${target} = ${a}; } `,
    `if ${a} != ${b} { ${target} = ${a}; } `,
  ];
  const growing = [
    `${target} += ${a} * ${b};`,
    `${target} = ${target} * ${a} + ${b};`,
    `${target} *= ${a};`,
    `${target} = ${target} / ${a};`,
  ];
  return draft.random.pick(draft.portable && isFloat(type) ? exact : [...exact, ...growing, ...growing]);
}

/** One variable that each side of a branch sets. */
export function chosenValue(site: Site): string | undefined {
  const { draft } = site;
  if (draft.weights.branches === 0) return undefined;
  const type = usualType(site);
  const condition = idiom(site, bool, 1) ?? runtime(site, bool, 1);
  const text = draft.name("v");
  const side = (): string => {
    const [at, name] = [divergent(site), draft.name("v")];
    return `{ let ${name} = ${idiom(at, type, 1) ?? expression(at, type, 1)}; ${text} = ${name}; }`;
  };
  const branch = `if ${condition} ${side()} else ${side()}`;
  draft.scope.add({ text, type, space: "function", writable: true, root: {}, shadowable: true });
  return `var ${text}: ${draft.spell(type)};\n${branch}\n${observe(site, text, type)}`;
}

/** Leaves when a number is past a limit. It seldom is, or the rest of the function would go unseen. */
export function boundsGuard(site: Site): string | undefined {
  const { draft, routine } = site;
  if (!divergent(site).canReturn || site.trips > 1) return undefined;
  const condition = `(${runtime(site, u32, 0)} % 13) >= (${runtime(site, u32, 0)} | 10)`;
  if (routine.launch?.stage === "fragment" && draft.wants("discard", 0.5)) return `if ${condition} { discard; } `;
  if (!draft.wants("earlyExits", 0.7)) return undefined;
  const leaving = routine.leave(divergent(site)).replaceAll("\n", " ");
  routine.diverged = true;
  return `if ${condition} { ${leaving} } `;
}
