import { type Expression, make, type Type, voidType } from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";
import type { Handles } from "./handles.ts";

/** What an expression of GLSL stands for, before it is known whether it will be read or written. */
export interface Operand {
  /** As GLSL sees it, with samplers and images in it. */
  readonly type: Type;
  /** A value or a pointer, which has only the data. It may have effects, so it must be used exactly once. */
  readonly node: Expression;
  /** Two or more components of the vector that `node` points to. There is no pointer to those. */
  readonly components: readonly number[] | undefined;
  /** Whether it is a constant expression of GLSL. Such a one may still depend on a specialization constant. */
  readonly isConstant: boolean;
  /** Why it cannot be written, as in "'x' is a uniform". */
  readonly readOnly: string | undefined;
  readonly isWriteOnly: boolean;
  readonly handles: Handles | undefined;
  readonly span: Span;
}

/** The node of an operand that has no data: a sampler, or a call that has been made and gave nothing. */
export const NOTHING: Expression = /* @__PURE__ */ make.constant(voidType, 0);

export function operandOf(node: Expression, isConstant = false, type = node.type): Operand {
  const { span } = node;
  return {
    type,
    node,
    components: undefined,
    isConstant,
    readOnly: undefined,
    isWriteOnly: false,
    handles: undefined,
    span,
  };
}

export const isPlace = ({ node }: Operand): boolean => node.type.kind === "pointer";

export const areConstant = (operands: readonly Operand[]): boolean => operands.every(({ isConstant }) => isConstant);

export const nodesOf = (operands: readonly Operand[]): Expression[] => operands.map(({ node }) => node);
