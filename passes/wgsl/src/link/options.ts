import { type OptionRules, optionIs, type SourceFile } from "@nanoshade/pipeline";
import { PREPROCESSOR_OPTIONS, type PreprocessorOptions } from "@nanoshade/text";

/**
 * Gives the module at a path such as `package::util::math` or `lygia::math::consts`, or `undefined` if there is none.
 * `package` is always the package of the root module, and `from` is the name of the file that needs the module. A text
 * that is given alone is named by `path`.
 */
export type ModuleReader = (path: string, from: string) => SourceFile | string | undefined;

/** The options that `wesl` adds to those of WGSL. `defines` also gives the features of `@if`, and `constants::NAME`. */
export interface WeslOptions extends PreprocessorOptions {
  /** Reads the modules of `import`. Nothing is read from a disk without it. */
  readonly modules?: ModuleReader;
  /** The path of the root module, from which `super` starts. For a file `sky.wesl`, it is `package::sky` unless given. */
  readonly modulePath?: string;
}

export const WESL_OPTIONS: OptionRules<WeslOptions> = {
  ...PREPROCESSOR_OPTIONS,
  modules: PREPROCESSOR_OPTIONS.include,
  modulePath: optionIs.where(
    'a path such as "package::effects::blur"',
    (value) => typeof value === "string" && /^package(::|$)/.test(value),
  ),
};

/** What `defines` gives for a name. */
export const definitionOf = ({ defines = {} }: WeslOptions, name: string): string | undefined =>
  Object.hasOwn(defines, name) ? defines[name]?.toString() : undefined;

export const isFeatureOn = (options: WeslOptions, name: string): boolean =>
  !["false", "0"].includes(definitionOf(options, name) ?? "false");
