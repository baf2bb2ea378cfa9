import { type Constant, type Expression, make, node, type ScalarType, Sym, suppliedValue } from "@nanoshade/ir";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";

/** Declares a specialization constant. It is a plain one if the checker needs its value, or the caller sets any. */
export function specializationConstant(c: Checker, name: Syntax.Name, id: number, standard: Constant): Expression {
  const { text, span } = name;
  const type = standard.type as ScalarType;
  const { constants } = c.options;
  if (constants || c.frozenIds.has(id)) {
    const supplied = constants?.[id] ?? (constants && Object.hasOwn(constants, text) ? constants[text] : undefined);
    const value = supplied === undefined ? standard.op.value : suppliedValue(text, type, supplied, span);
    const symbol = new Sym("const", text, type, span);
    c.constants.push({ symbol, name: text, value, frozenId: constants ? undefined : id });
    if (c.frozenIds.has(id)) c.fixedOverrides.push({ name: text, specId: id, value: value as number });
    // The caller's key must still name an override.
    if (supplied !== undefined)
      c.overrides.push({ symbol: new Sym("override", text, type, span), name: text, id, initializer: standard });
    return node("constant", type, { value, name: symbol }, make.NO_ARGS, span);
  }
  const symbol = new Sym("override", text, type, span);
  c.overrides.push({ symbol, name: text, id, initializer: standard });
  c.definitions.set(symbol, standard);
  return make.use(symbol, span);
}
