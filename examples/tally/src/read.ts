import { definePass, makeSpan, SourceError, type Span } from "nanoshade";
import {
  BuildError,
  bool,
  type Expression,
  type FunctionBuilder,
  type Tree,
  TreeModuleBuilder,
  treeLanguage,
  u32,
} from "nanoshade/ir";
import { isKeyword, isOperator, tallyText } from "./syntax.ts";

interface Word {
  readonly text: string;
  readonly span: Span;
}

type Line = readonly Word[];
type Names = Map<string, Expression>;

function fail({ span }: Word, message: string): never {
  throw new SourceError("tally", message, span);
}

function linesOf(source: string): Line[] {
  const wordsOf = (line: string, start: number): Word[] =>
    [...line.replace(/#.*/, "").matchAll(/\S+/g)].map(({ 0: text, index }) => ({
      text,
      span: makeSpan(start + index, start + index + text.length),
    }));
  return [...source.matchAll(/.+/g)].map((line) => wordsOf(line[0], line.index)).filter(({ length }) => length > 0);
}

/** The builder checks all that it is given, and this puts its complaint at the word that caused it. */
function at<Result>(word: Word, build: () => Result): Result {
  try {
    return build();
  } catch (error) {
    if (error instanceof BuildError) fail(word, error.message);
    throw error;
  }
}

function declare(names: Names, word: Word, build: () => Expression): void {
  if (isKeyword(word.text) || /^\d/.test(word.text) || names.has(word.text))
    fail(word, `'${word.text}' cannot be declared here`);
  names.set(word.text, at(word, build));
}

function operand(b: FunctionBuilder, word: Word, names: Names): Expression {
  if (/^\d+$/.test(word.text)) return b.constant(u32, Number(word.text));
  if (word.text === "true" || word.text === "false") return b.constant(bool, word.text === "true");
  const named = names.get(word.text) ?? fail(word, `'${word.text}' is not declared`);
  return named.type.kind === "pointer" ? b.load(named) : named;
}

function statement(b: FunctionBuilder, line: Line, names: Names): void {
  const [verb, name] = line.slice(-2);
  if (verb.text !== "let" && verb.text !== "store") fail(verb, "a line must end in 'let NAME' or 'store NAME'");
  const stack: Expression[] = [];
  for (const word of line.slice(0, -2)) {
    const { text } = word;
    stack.push(at(word, () => (isOperator(text) ? b.op(text, ...stack.splice(-2)) : operand(b, word, names))));
  }
  if (stack.length !== 1 || !name) fail(verb, `'${verb.text}' needs one value before it, and a name after it`);
  if (verb.text === "let") declare(names, name, () => b.let(stack[0], name.text));
  else at(name, () => b.store(names.get(name.text) ?? fail(name, `'${name.text}' is not declared`), stack[0]));
}

/**
 * Builds a Tree as it reads, since Tally has no nesting.
 *
 * Before: `a 1 + store b`
 * After:  `b = a + 1u;`
 */
export const readTally = definePass({
  name: "read-tally",
  summary: "Reads and checks Tally",
  from: tallyText,
  to: treeLanguage,
  introduces: ["shift-needs-guard", "early-failure"],
  run(source): Tree {
    const module = new TreeModuleBuilder();
    const buffers: Names = new Map();
    const kernels: { name: Word; lines: Line[] }[] = [];
    for (const line of linesOf(source)) {
      const [first, name, group, binding] = line;
      if (first.text === "kernel" && line.length === 2) kernels.push({ name, lines: [] });
      else if ((first.text === "input" || first.text === "output") && line.length === 4) {
        const access = first.text === "input" ? "read" : "read_write";
        const slot = { group: Number(group.text), binding: Number(binding.text) };
        declare(buffers, name, () => module.global(name.text, u32, { space: "storage", access, ...slot }));
      } else (kernels.at(-1) ?? fail(first, "expected 'input', 'output' or 'kernel'")).lines.push(line);
    }
    for (const { name, lines } of kernels) {
      const names = new Map(buffers);
      const body = (b: FunctionBuilder): void => {
        for (const line of lines) statement(b, line, names);
      };
      at(name, () => module.entryPoint(name.text, { stage: "compute", workgroupSize: [1] }, body));
    }
    return module.finish();
  },
});
