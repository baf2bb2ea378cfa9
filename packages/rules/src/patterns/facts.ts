/** Works out the facts that the right sides of some rules can bring into a program. */
import { Builder, bool, functionOf, Sym, type Tree, type TreeFunction, treeLanguage, voidType } from "@nanoshade/ir";
import type { Fact, FactEntry, Language } from "@nanoshade/pipeline";
import { SPIRV_OWN_FACTS } from "@nanoshade/spirv";
import { WGSL_OWN_FACTS } from "@nanoshade/wgsl";
import { addHelpers } from "../templates/helpers.ts";
import type { Typing } from "./rule.ts";

/** Evaluates an expression where nothing is known: not its operands, nor that all invocations get there. */
function functionFor({ symbols, computed, after }: Typing): TreeFunction {
  const b = new Builder();
  const condition = new Sym("parameter", "condition", bool);
  const parameters = [condition, ...symbols.values(), ...computed.values()].map((symbol) => ({ symbol }));
  const header = { symbol: new Sym("function", "probe", voidType), name: "probe", parameters, locals: [] };
  return functionOf(
    header,
    b.block(() => b.if(b.use(condition), () => b.evaluate(after))),
  );
}

/** Those of the language's facts, of the two shipped targets' and of `more`, that hold of the right sides. */
export function factsBroughtBy(
  typings: readonly Typing[],
  language: Language<never>,
  more: readonly Fact<never>[],
): (string | Fact<never>)[] {
  const empty: Tree = {
    language: "tree",
    filters: [],
    structs: [],
    constants: [],
    overrides: [],
    globals: [],
    functions: [],
  };
  const probe = addHelpers({ ...empty, functions: typings.map(functionFor) });
  const isBrought = (fact: FactEntry<Tree> | undefined): boolean => fact?.holds(probe) === true && !fact.holds(empty);
  const carried = [...SPIRV_OWN_FACTS, ...WGSL_OWN_FACTS, ...more].filter(({ family }) => family === language.family);
  return [
    ...Object.keys(language.facts).filter((name) => isBrought(treeLanguage.facts[name])),
    ...carried.filter((fact) => isBrought(fact as Fact<Tree>)),
  ];
}
