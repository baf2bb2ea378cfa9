import { definePass, type Tree, treeLanguage } from "@nanoshade/ir";
import type { Pass } from "@nanoshade/pipeline";
import { READ_FROM_WGSL, WGSL_OWN_FACTS } from "../facts.ts";
import { syntaxLanguage } from "../grammar/languages.ts";
import type { TargetOption } from "../grammar/target.ts";
import type * as Syntax from "../syntax.ts";
import { Checker } from "./checker.ts";
import { checkExpression } from "./expressions.ts";
import { checkModule } from "./module.ts";

/**
 * Resolves names, works out types, evaluates constants and enforces WGSL's rules, all but uniformity. No later pass
 * has to look a name up, or meets an abstract number. It reports each independent error, but a bad directive, a
 * repeated name at module scope or a cycle ends the check.
 *
 * Before: `const N = 2; for (var i = 0u; i < N * 2; i++) { … }`
 * After:  `{ var i = 0u; loop { if i < 4u {} else { break; } … continuing { i = i + 1u; } } }`
 */
export const typecheck: Pass<Syntax.Module, Tree, TargetOption> = definePass({
  name: "typecheck",
  summary: "Resolves names and types, evaluates constants and enforces the rules of WGSL",
  from: syntaxLanguage,
  to: treeLanguage,
  introduces: READ_FROM_WGSL,
  facts: WGSL_OWN_FACTS,
  run: (syntax, context) => checkModule(new Checker(context, checkExpression), syntax),
});
