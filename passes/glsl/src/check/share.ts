import { make, type Sym } from "@nanoshade/ir";
import type { Field } from "../interface.ts";
import type { Checker, Shared } from "./checker.ts";
import { handlesOf, type Resource } from "./handles.ts";
import { NOTHING, type Operand, operandOf } from "./operand.ts";
import { ioOf } from "./stage-variables.ts";

/** Adds a variable to the stage's interface, and gives the operand that stands for it. */
export function share(
  c: Checker,
  field: Field,
  storage: Shared["storage"],
  symbol: Sym | undefined,
  resources: readonly Resource[],
  blockName?: string,
): [Operand, Shared] {
  const { name, type, qualifiers } = field;
  const io = storage === "in" || storage === "out" ? ioOf(c, field) : undefined;
  const shared: Shared = {
    ...field,
    qualifiers: new Set(qualifiers),
    storage,
    blockName,
    symbol,
    resources,
    io,
    isUsed: false,
  };
  c.shared.push(shared);
  if (symbol && qualifiers.has("precise")) c.precise.add(symbol);
  const reason = qualifiers.has("readonly")
    ? "readonly"
    : storage === "in"
      ? "an input"
      : storage === "out" || storage === "buffer"
        ? undefined
        : "a uniform";
  const operand = operandOf(symbol ? make.use(symbol) : NOTHING, false, type);
  return [
    {
      ...operand,
      handles: handlesOf(resources),
      readOnly: reason && `'${name || blockName}' is ${reason}`,
      isWriteOnly: qualifiers.has("writeonly"),
    },
    shared,
  ];
}
