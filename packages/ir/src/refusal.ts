import { NO_SPAN, SourceError, type Span, UNNAMED_TARGET } from "@nanoshade/pipeline";
import type { FunctionHeader, Module } from "./module.ts";

export type Described = Pick<Module<FunctionHeader>, "describe">;

/** Adds to a message a binary's instruction and function at a span. Text needs nothing: its diagnostics have lines. */
export function withPlace({ describe }: Described, message: string, span: Span): string {
  return describe && span !== NO_SPAN ? `${message} (${describe(span)})` : message;
}

/** Refuses a valid shader, by naming a feature that the target lacks and the place where the shader uses it. */
export class Inexpressible extends SourceError {
  readonly feature: string;
  private readonly lack: string;

  /** The runner puts the name of its own target in place of this one. */
  constructor(module: Described, feature: string, span: Span, target = UNNAMED_TARGET) {
    const lack = withPlace(module, `cannot express ${feature}`, span);
    super("inexpressible", `${target} ${lack}`, span);
    this.feature = feature;
    this.lack = lack;
  }

  override forTarget(target: string): SourceError {
    return new SourceError(this.code, `${target} ${this.lack}`, this.span);
  }
}
