import type { Stage } from "@nanoshade/ir";
import type { Interface, OverrideDescription, Resource, StageVariable } from "../interface.ts";
import type { Layout } from "../layout.ts";
import type { Site } from "../outcome.ts";
import type { Assembler } from "./assembler.ts";

/** What the machine has in one of its numbered places, which a register can name. */
export type Holding =
  | Resource
  | { readonly kind: "spare"; readonly size: number }
  | { readonly kind: "immediates"; readonly layout: Layout }
  | { readonly kind: "workgroup"; readonly name: string; readonly layout: Layout; readonly zeroed: boolean };

/** A stage input or output, and its registers. */
export interface Port extends StageVariable {
  readonly at: number;
}

/** One entry point, compiled with one set of override values. */
export interface Executable {
  readonly name: string;
  readonly stage: Stage;
  readonly assembler: Assembler;
  /** The label where each invocation starts. */
  readonly start: number;
  readonly workgroupSize: readonly number[];
  readonly subgroupSize: number | undefined;
  readonly holdings: readonly Holding[];
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  /** Those that it uses. A required one that was given no value has been taken as 1, to allow describing it. */
  readonly overrides: readonly OverrideDescription[];
  readonly missing: readonly OverrideDescription[];
  locate(origin: number): Site;
}

export type Constants = Readonly<Record<string, number>>;

/** What each language provides. */
export interface Frontend {
  readonly entryPoints: readonly Pick<Interface, "name" | "stage">[];
  /** The keys of `constants` that can matter. */
  readonly overrideKeys: readonly string[];
  compile(entryPoint: number, constants: Constants): Executable;
  /** The same, for a job with `trace`. Only a Tree still has its source's statements. */
  readonly compileTraced?: Frontend["compile"];
}
