import { definePass } from "@nanoshade/ir";
import { type Context, type Language, pipeline, type Source } from "@nanoshade/pipeline";
import type { Dialect } from "./dialect.ts";
import type { PreprocessorOptions } from "./options.ts";
import { preprocess } from "./preprocessor.ts";
import { errorAt } from "./tokens.ts";

const LIKE_C: Dialect = {
  tokens: { name: /[A-Za-z_]\w*/y, number: /\d[\w.]*/y, operator: /<<|>>|&&|\|\||\+\+|[<>=!]=/y, nestsComments: false },
  predefined: { BUILT_IN: 7 },
  reservedPrefix: "OURS_",
  pastes: true,
  hasLaxConditions: true,
  includesOnce: false,
  directives: new Map(),
};

const files: Language<Source> = { name: "Files", facts: {}, print: String, source: (source) => source };
const words: Language<string> = { name: "Words", facts: {}, print: String };

/** The tokens of a text, with a space between them. The token `BAD` stands for something that a parser would refuse. */
export function expand(text: string, options: PreprocessorOptions = {}, dialect: Partial<Dialect> = {}): string {
  const pass = definePass({
    name: "expand",
    from: files,
    to: words,
    run(_, context: Context<PreprocessorOptions>): string {
      const tokens = preprocess(context.sources.files, { ...LIKE_C, ...dialect }, context);
      const texts: string[] = [];
      for (let token = tokens.next(); token.kind !== "end"; token = tokens.next()) {
        if (token.text === "BAD") throw errorAt(token, "bad");
        texts.push(token.text);
      }
      return texts.join(" ");
    },
  });
  return pipeline(pass).run([{ file: "main", text }], options).output;
}
