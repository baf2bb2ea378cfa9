/** The two modules that terms are written into: one to offer to a pass, and one to run. */
import { bool, type NumericType, type Type, u32, withScalar } from "@nanoshade/ir";
import { handleName, wordFor } from "./operations.ts";
import { type Input, inputName, inputsOf, operationsOf, type Spelling, spell, type Term, TRACE } from "./term.ts";

export function distinctInputs(terms: readonly Term[]): Input[] {
  return [...new Map(terms.flatMap(inputsOf).map((each) => [inputName(each), each])).values()];
}

/** Puts before a module the directives that it needs. */
export function enabled(text: string): string {
  const f16 = /f16\b|\dh\b/.test(text) ? "enable f16; " : "";
  return f16 + (/\b(subgroup[A-Z_]|quad[A-Z])/.test(text) ? "enable subgroups; " : "") + text;
}

function sharedDeclarations(terms: readonly Term[], spellings: readonly Spelling[]): string[] {
  const handles = terms.flatMap(operationsOf).flatMap((operation): readonly Type[] => operation.handles ?? []);
  const variables = new Set(handles.map((type) => `var ${handleName(type)}: ${type.name};`));
  return [
    ...[...variables].map((text, i) => `@group(1) @binding(${i}) ${text}`),
    ...new Set(spellings.flatMap(({ declarations }) => declarations)),
  ];
}

export const probeName = (position: number): string => `shape_${position}`;

/** Line `n + 1` is a function that computes term `n` from its parameters, and stores it as a runnable module does. */
export function probeModule(terms: readonly Term[]): string {
  const spellings = terms.map(spell);
  const functions = terms.map((term, i) => {
    const parameters = distinctInputs([term]).map((each) => `${inputName(each)}: ${each.type.name}`);
    const { setup, expression } = spellings[i];
    return `fn ${probeName(i)}(${parameters.join(", ")}) { ${setup}out_${wordFor(term.type)} = ${expression}; }`;
  });
  const results = new Set(terms.map(({ type }) => `var<private> out_${wordFor(type)}: ${type.name};`));
  return enabled([...functions, ...results, ...sharedDeclarations(terms, spellings)].join("\n"));
}

/** No buffer can hold a `bool`. */
export const storable = (type: NumericType): NumericType => (type.scalar === bool ? withScalar(type, u32) : type);

/** What the invocations that run these terms must do together, if anything. */
export function collectiveOf(terms: readonly Term[]): "derivative" | "subgroup" | undefined {
  const kinds = terms.flatMap(operationsOf).map(({ collective }) => collective);
  return (["derivative", "subgroup"] as const).find((kind) => kinds.includes(kind));
}

/** The invocations that work together. */
export const TEAM_SIZE = { derivative: 4, subgroup: 8, none: 1 } as const;

function headingFor(terms: readonly Term[]): string {
  const collective = collectiveOf(terms);
  if (collective === "derivative") {
    return "@fragment fn main(@builtin(position) at: vec4f) {\n  let row = u32(at.x) * 2 + u32(at.y);";
  }
  const size = TEAM_SIZE[collective ?? "none"];
  return `@compute @workgroup_size(${size}) fn main(@builtin(global_invocation_id) id: vec3u) {\n  let row = id.x;`;
}

/**
 * Each invocation takes one row of the inputs, and computes every term from it. The buffers of group 0 are the
 * `distinctInputs`, in order, and then the results. A plain module holds one row, and so needs no array or vector.
 */
export function runnableModule(terms: readonly Term[], isPlain: boolean): string {
  const spellings = terms.map(spell);
  const inputs = distinctInputs(terms);
  const isTraced = spellings.some(({ declarations }) => declarations.includes(TRACE));
  const resultName = (i: number): string => (terms.length > 1 ? `out${i}` : "out");
  const column = (type: NumericType): string => (isPlain ? storable(type).name : `array<${storable(type).name}>`);
  const row = isPlain ? "" : "[row]";
  const buffers = [
    ...inputs.map((each) => `var<storage> in_${inputName(each)}: ${column(each.type)};`),
    ...terms.map(({ type }, i) => `var<storage, read_write> ${resultName(i)}: ${column(type)};`),
    ...(isTraced ? [`var<storage, read_write> traces: ${column(u32)};`] : []),
  ];
  const converted = (type: NumericType, to: NumericType, text: string): string =>
    type.scalar === bool ? `${to.name}(${text})` : text;
  const statements = [
    ...inputs.map(
      (each) => `let ${inputName(each)} = ${converted(each.type, each.type, `in_${inputName(each)}${row}`)};`,
    ),
    ...terms.map(({ type }, i) => {
      const { setup, expression } = spellings[i];
      const store = `${resultName(i)}${row} = ${converted(type, storable(type), expression)};`;
      return setup ? `{ ${setup}${store} }` : store;
    }),
    ...(isTraced ? [`traces${row} = trace;`] : []),
  ];
  const declarations = [
    ...buffers.map((text, i) => `@group(0) @binding(${i}) ${text}`),
    ...sharedDeclarations(terms, spellings),
  ];
  const heading = isPlain ? "@compute @workgroup_size(1) fn main() {" : headingFor(terms);
  return enabled(`${declarations.join("\n")}\n${heading}\n  ${statements.join("\n  ")}\n}\n`);
}
