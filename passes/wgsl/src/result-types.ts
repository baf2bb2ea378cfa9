/** The results of three builtins are structures that WGSL has no name for. */
import { defineFact, Has, type Node, type StructType, type Tree, type Type, walkWhere } from "@nanoshade/ir";

/** The structure of a builtin's result that a type is, holds or points to. */
function resultIn(type: Type): StructType | undefined {
  if (type.kind === "array" || type.kind === "pointer") return resultIn(type.element);
  return type.kind === "struct" && type.resultOf ? type : undefined;
}

/** The result types that could be written only by name. A call of `modf` or `frexp` can stand for a constant. */
export function typesToName({ globals, constants, functions }: Tree): Set<Type> {
  const found = new Set<Type>();
  const named = (type: Type): void => {
    const result = resultIn(type);
    if (result) found.add(result);
  };
  const constant = (type: Type): void => {
    if (resultIn(type)?.resultOf === "atomicCompareExchangeWeak") named(type);
  };
  const search = (node: Node): void => {
    if (node.kind === "constant") constant(node.type);
    else if (node.kind === "var" && node.args.length === 0) constant(node.op.type);
    else if (node.kind === "construct" && node.type.kind === "struct") named(node.type);
  };
  for (const { symbol } of constants) constant(symbol.type);
  for (const { symbol, initializer } of globals) (initializer ? constant : named)(symbol.type);
  for (const { symbol, parameters, locals, body } of functions) {
    named(symbol.type);
    for (const parameter of parameters) named(parameter.symbol.type);
    for (const local of locals) constant(local.type);
    walkWhere(body, Has.Composite, search);
  }
  return found;
}

export const unnamedResultType = /* @__PURE__ */ defineFact({
  name: "unnamed-result-type",
  description: "a declaration or a constant that needs the name of a builtin's result type",
  removedBy: "name-result-types",
  holds: (program) => program.language === "tree" && typesToName(program).size > 0,
});
