import { NO_SPAN, SourceError, type Span } from "@nanoshade/pipeline";
import type { FunctionHeader, Module } from "./module.ts";

export type Described = Pick<Module<FunctionHeader>, "describe">;

/** Adds to a message the SPIR-V instruction and function at a span. WGSL needs nothing: its diagnostics have lines. */
export function withPlace({ describe }: Described, message: string, span: Span): string {
  return describe && span !== NO_SPAN ? `${message} (${describe(span)})` : message;
}

/** Refuses a valid SPIR-V module, by naming a feature that it uses and the place where it does. */
export class Inexpressible extends SourceError {
  readonly feature: string;

  constructor(module: Described, feature: string, span: Span) {
    super("inexpressible", withPlace(module, `WGSL cannot express ${feature}`, span), span);
    this.feature = feature;
  }
}
