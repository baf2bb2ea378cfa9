/** What a SPIR-V module asks of a driver that no run in one interpreter can show. It is read from the assembly alone. */
import { disassemble } from "nanoshade/spirv";

/** The orders and the classes of memory in a word of memory semantics. */
const ORDER = 0xe;
const CLASSES = 0x940;

/** One line for each promise. A promise that is made twice has two. */
export function promisesOf(module: Uint32Array): string[] {
  const lines = disassemble(module).split("\n");
  const instructions = lines.map((line) => {
    const words = line.trim().split(/\s+/);
    return words[1] === "="
      ? { id: words[0], op: words[2], args: words.slice(3) }
      : { op: words[0], args: words.slice(1) };
  });
  const definitionOf = (id: string) => instructions.find((each) => each.id === id);
  const numberOf = (id: string): number => Number(definitionOf(id)?.args[1]);
  const decorations = (id: string): string[] =>
    instructions
      .filter(({ op, args }) => op === "OpDecorate" && args[0] === id)
      .map(({ args }) => args.slice(1).join(" "));
  const variableOf = (pointer: string): string => {
    const definition = definitionOf(pointer);
    return definition?.op === "OpAccessChain" ? variableOf(definition.args[1]) : pointer;
  };
  const bindingOf = (pointer: string): string | undefined =>
    decorations(variableOf(pointer)).find((text) => text.startsWith("Binding"));
  const ordering = (scope: string, semantics: string): string => {
    const order = numberOf(semantics) & ORDER;
    return order
      ? `scope ${numberOf(scope)}, order ${order}, classes ${numberOf(semantics) & CLASSES}`
      : `scope ${numberOf(scope)}`;
  };

  return instructions.flatMap(({ id = "", op, args }): string[] => {
    if (op === "OpMemoryModel") return [[op, ...args].join(" ")];
    if (op === "OpExecutionMode") return [`mode ${args.slice(1).join(" ")}`];
    if (op === "OpMemoryBarrier") return [`fence: ${ordering(args[0], args[1])}`];
    if (op === "OpControlBarrier") return [`barrier: ${ordering(args[1], args[2])}`];
    if (op.startsWith("OpAtomic")) return [`${op}: ${id ? ordering(args[2], args[3]) : ordering(args[1], args[2])}`];
    if (op === "OpLoad" || op === "OpStore") {
      const pointer = args[id ? 1 : 0];
      const marks = [...decorations(variableOf(pointer)), ...(args[2]?.split("|") ?? [])];
      const kept = marks.filter((mark) => /^(Volatile|Coherent|Aliased|MakePointer)/.test(mark));
      return [...new Set(kept)].map((mark) => `${mark} ${op} of ${bindingOf(pointer)}`);
    }
    return decorations(id)
      .filter((text) => /^(NoContraction|Invariant|Sample|SpecId)\b/.test(text))
      .map((text) => (text === "NoContraction" ? `${text} ${op}` : text));
  });
}

/** The promises of one module that another does not make. */
export function lostPromises(input: Uint32Array, output: Uint32Array): string[] {
  const kept = promisesOf(output);
  return promisesOf(input).filter((promise) => {
    const position = kept.indexOf(promise);
    if (position >= 0) kept.splice(position, 1);
    return position < 0;
  });
}
