import {
  comparePaths,
  type Expression,
  Has,
  type Instruction,
  isRelaxed,
  make,
  ORDERED,
  type PointerType,
  pathOf,
  Scalars,
  type Sym,
  withArgs,
} from "@nanoshade/ir";
import { variableOf } from "./support/accesses.ts";
import { functionPass } from "./support/function-pass.ts";
import { sameExpression } from "./support/value-table.ts";
import { isAtom, rewriteValues, type ValueRules } from "./support/values.ts";

/** Remembering no more places than this keeps the pass linear. */
const MAX_KNOWN = 32;

interface Known {
  readonly pointer: Expression;
  readonly value: Expression;
}

function mayOverlap(a: Expression, b: Expression): boolean {
  const { space } = a.type as PointerType;
  if (space !== (b.type as PointerType).space) return false;
  const [first, second]: (Sym | undefined)[] = [variableOf(a), variableOf(b)];
  // One buffer can be bound twice, and a parameter can point anywhere.
  if (first !== second || !first) return space === "storage" || !first || !second;
  return comparePaths(pathOf(a), pathOf(b)) !== "no";
}

class Forwarder implements ValueRules {
  private known: Known[] = [];

  enter(): void {
    if (this.known.length > 0) this.known = [];
  }

  instruction(node: Instruction): Instruction | undefined {
    if (node.kind === "store" && !((node.args[0].has | node.args[1].has) & Has.Effect)) {
      const [pointer, value] = node.args;
      this.known = this.known.filter((each) => !mayOverlap(each.pointer, pointer));
      const { space } = pointer.type as PointerType;
      // A helper invocation's store to a buffer does nothing. An f16 with a rounding mode can only be stored.
      const isOpaque = space === "storage" || (space === "output" && value.type.bit === Scalars.f16);
      if (!isOpaque && isAtom(value)) this.remember(pointer, value);
    } else if (node.has & Has.Effect) this.enter();
    else if (node.kind === "let" && node.has & Has.Read && node.args[0].kind === "load") {
      const [pointer] = node.args[0].args;
      const known = this.known.find((each) => sameExpression(each.pointer, pointer));
      if (known) return withArgs(node, [known.value]);
      if (!isRelaxed(node.op)) this.remember(pointer, make.use(node.op));
    }
    return undefined;
  }

  private remember(pointer: Expression, value: Expression): void {
    if (pointer.has & ORDERED) return;
    if (this.known.push({ pointer, value }) > MAX_KNOWN) this.known.shift();
  }
}

/**
 * Within a block, a load gives what was last loaded from or stored to the same place, unless something between may
 * have changed it. Another invocation cannot have without a barrier or an atomic, and both end all that is known.
 *
 * Before: `tile[i] = x / let a = tile[i] / let b = data[j] / let c = data[j]`
 * After:  `tile[i] = x / let a = x / let b = data[j] / let c = b`
 */
export const forwardLoads = functionPass("forward-loads", "Reuses what was last loaded or stored in a block", (fn) =>
  fn.blocks.some(({ has }) => has & Has.Read) ? rewriteValues(fn, new Forwarder()) : fn,
);
