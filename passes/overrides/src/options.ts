import type { Override } from "@nanoshade/ir";

/** What a host gives when a pipeline is created. */
export interface Specialization {
  /** Keep only this entry point, and what it uses. */
  readonly entryPoint?: string;
  /** Values for overrides, each under its `@id` if it has one, and otherwise under its name. */
  readonly constants?: Readonly<Record<string, number>>;
}

export const keyOf = ({ id, name }: Override): string => (id === undefined ? name : String(id));
