import type { BindingSlot, Stage, TexelFormat } from "@nanoshade/ir";

export interface ReadOptions {
  /** Read only this entry point, and what it calls. */
  readonly entryPoint?: string;
  /** Tells apart the entry points that have that name. */
  readonly entryPointStage?: Stage;
  /** The images to read as depth textures, because another stage of the pipeline compares with them. */
  readonly depthTextures?: readonly BindingSlot[];
  /** Values for specialization constants, each under its `SpecId`. The others take their defaults. */
  readonly constants?: Readonly<Record<string, number>>;
  /** The format of the storage images that declare none. */
  readonly storageFormat?: TexelFormat;
}
