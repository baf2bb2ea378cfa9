import type { Context, Ledger, Span } from "@nanoshade/pipeline";
import { SourceError } from "@nanoshade/pipeline";
import { type Described, withPlace } from "./refusal.ts";

/** What a SPIR-V module can rely on, and a translation may be unable to keep. */
export const GUARANTEES = [
  "precise",
  "rounding-mode",
  "execution-mode",
  "invariant",
  "memory-order",
  "memory-scope",
  "coherent",
  "volatile",
  "aliasing",
  "specialization",
] as const;

/** The name of something that a shader can rely on, and a translation may be unable to keep. */
export type Guarantee = (typeof GUARANTEES)[number];

/** The option that accepts the loss of guarantees. */
export interface RelaxOption {
  /** The guarantees that may be lost, or `true` for all. Without it, a shader that would lose one is refused. */
  readonly relax?: boolean | readonly Guarantee[];
}

/** A guarantee that the output does not keep. */
export interface RelaxedGuarantee {
  readonly guarantee: Guarantee;
  /** What was lost, and the first instruction that relied on it. */
  readonly message: string;
}

/** Records the guarantees that `relax` gave up. */
export const relaxedGuarantees: Ledger<RelaxedGuarantee> = { name: "relaxed guarantees" };

export const mayLose = ({ relax }: RelaxOption, guarantee: Guarantee): boolean =>
  relax === true || (!!relax && relax.includes(guarantee));

/** A guarantee that a result can depend on, and that the output cannot keep. */
export interface Loss {
  readonly guarantee: Guarantee;
  /** A sentence that names it, such as "WGSL cannot keep a load volatile". */
  readonly message: string;
  readonly span: Span;
}

/** Refuses the shader, unless `relax` accepts the loss. Then it is recorded, and is a warning. */
export function lose(module: Described, { guarantee, message, span }: Loss, context: Context<RelaxOption>): void {
  const placed = withPlace(module, message, span);
  if (mayLose(context.options, guarantee)) {
    context.record(relaxedGuarantees, { guarantee, message: placed });
    context.report({ severity: "warning", code: guarantee, message: placed, span });
  } else {
    context.report(new SourceError("inexpressible", `${placed}. To accept that, add "${guarantee}" to 'relax'`, span));
  }
}
