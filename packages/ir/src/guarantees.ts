import type { Context, Ledger, Span } from "@nanoshade/pipeline";
import { SourceError } from "@nanoshade/pipeline";
import { type Described, withPlace } from "./refusal.ts";

/** What a shader can rely on, and a translation may be unable to keep. */
export const GUARANTEES = [
  "precise",
  "execution-mode",
  "invariant",
  "memory-order",
  "memory-scope",
  "coherent",
  "volatile",
  "aliasing",
  "sample-position",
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

const mayLose = ({ relax }: RelaxOption, guarantee: Guarantee): boolean =>
  relax === true || (!!relax && relax.includes(guarantee));

/** A guarantee that a result can depend on, and that the output cannot keep. */
export interface Loss {
  readonly guarantee: Guarantee;
  /** A clause that names it, such as that the target cannot express a volatile load. */
  readonly message: string;
  readonly span: Span;
}

/** Refuses the shader, unless `relax` accepts the loss. Then it is recorded, and is a warning. */
export function lose(module: Described, { guarantee, message, span }: Loss, context: Context<RelaxOption>): void {
  if (mayLose(context.options, guarantee)) {
    const placed = withPlace(module, message, span);
    context.record(relaxedGuarantees, { guarantee, message: placed });
    context.report({ severity: "warning", code: guarantee, message: placed, span });
  } else {
    const refusal = `${message}; the option 'relax' accepts this loss as "${guarantee}"`;
    context.report(new SourceError("inexpressible", withPlace(module, refusal, span), span));
  }
}
