import type { TexelFormat } from "@nanoshade/ir";

export interface ReadOptions {
  /** Read only this entry point, and what it calls. */
  readonly entryPoint?: string;
  /** Values for specialization constants, each under its `SpecId`. The others take their defaults. */
  readonly constants?: Readonly<Record<string, number>>;
  /** The format of the storage images that declare none. */
  readonly storageFormat?: TexelFormat;
}
