import { type Expression, Has, isPassableSpace, PointerRoots, type TreeFunction, walkWhere } from "@nanoshade/ir";
import type { Checker } from "./checker.ts";

/** Without a language extension, a function can be passed only a whole function or private variable. */
export function checkPointerArguments(c: Checker, { parameters, body }: TreeFunction): void {
  const feature = "unrestricted_pointer_parameters";
  for (const {
    symbol: { type, span },
  } of parameters) {
    if (type.kind === "pointer" && !isPassableSpace(type))
      c.requireFeature(feature, `a pointer parameter in the ${type.space} space`, span);
  }
  const roots = new PointerRoots(body);
  walkWhere(body, Has.Call, ({ args }) => {
    const partial = (args as readonly Expression[]).find((arg) => arg.type.kind === "pointer" && !roots.isWhole(arg));
    if (partial) c.requireFeature(feature, "passing a pointer to a part of a variable", partial.span);
  });
}
