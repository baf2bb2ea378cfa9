/** Algebraic rules, each of which is applied where it does not hold. Each is named after its mistake. */
import { definePass, type Pass } from "nanoshade";
import { type Expression, rewrite, scalarOf, type Tree } from "nanoshade/ir";

type Rule = (left: Expression, right: Expression) => Expression | undefined;

/** Applies a rule to one operator on integers of one type. */
const peephole = (name: string, operator: string, rule: Rule): Pass<Tree> =>
  definePass({
    name,
    run: rewrite({
      builtin({ op, type, args: [left, right] }) {
        const applies = op.name === operator && left.type === right?.type && scalarOf(type).family !== "float";
        return applies ? rule(left, right) : undefined;
      },
    }),
  });

const isAll = (operand: Expression, number: number): boolean =>
  operand.kind === "constant" && [operand.op.value].flat().every((part) => part === number);

/** Drops an identity from either side, as if the operator commuted. */
const dropping =
  (identity: number): Rule =>
  (left, right) =>
    isAll(right, identity) ? left : isAll(left, identity) ? right : undefined;

export const BROKEN_PEEPHOLES = [
  peephole("zero-minus-x-taken-for-x", "-", dropping(0)),
  peephole("one-over-x-taken-for-x", "/", dropping(1)),
];
