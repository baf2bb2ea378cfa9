import { type OptionRules, optionIs, type SourceFile } from "@nanoshade/pipeline";

/**
 * Gives the file that an `#include` names, or `undefined` if there is none. `from` is the name of the file that has the
 * directive. A text that is given alone is named by `path`.
 */
export type IncludeReader = (path: string, from: string) => SourceFile | string | undefined;

/** The options of a language that has the preprocessor. */
export interface PreprocessorOptions {
  /** Macros to define before the first line. `true` stands for 1, and `false` leaves the macro undefined. */
  readonly defines?: Readonly<Record<string, string | number | boolean | undefined>>;
  /** Reads the files of `#include`. Nothing is read from a disk without it. */
  readonly include?: IncludeReader;
}

const isReplacement = (value: unknown): boolean =>
  typeof value === "string"
    ? !/[\r\n]/.test(value)
    : Number.isFinite(value) || typeof value === "boolean" || value === undefined;

export const PREPROCESSOR_OPTIONS: OptionRules<PreprocessorOptions> = {
  defines(defines, option) {
    optionIs.record(defines, option);
    for (const [name, value] of Object.entries(defines as object)) {
      if (!/^[_\p{L}][_\p{L}\d]*(\([\w, ]*\))?$/u.test(name))
        throw new TypeError(`'${option}' has '${name}', which is not the name of a macro`);
      optionIs.where("one line of text, a number, true or false", isReplacement)(value, `${option}.${name}`);
    }
  },
  include: (reader, option) => optionIs.where("a function", (value) => typeof value === "function")(reader, option),
};

/** The option `defines` as a file, so that a message can point into it. A blank ends each line, which a `\` might continue. */
export function definesFile({ defines = {} }: PreprocessorOptions): SourceFile {
  const given = Object.entries(defines).filter(([, value]) => value !== false && value !== undefined);
  const lines = given.map(([name, value]) => `#define ${name} ${value === true ? 1 : value} \n`);
  return { file: "<defines>", text: lines.join("") };
}
