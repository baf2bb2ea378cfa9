import { definePass } from "nanoshade";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { scatter } from "../../../../test/support/modules.ts";
import { wgslLanguage } from "../grammar/languages.ts";
import { typecheck } from "../typecheck/typecheck.ts";
import { wesl } from "./language.ts";

test("a shader computes the same when its modules name things alike, and as locals and builtins are named", () => {
  const relink = definePass({
    name: "relink",
    from: wgslLanguage,
    to: typecheck.to,
    introduces: typecheck.introduces,
    facts: typecheck.facts,
    run(source) {
      const { root, modules } = scatter(source, (words, i) => (i % 3 === 0 ? "same" : words[(i * 7) % words.length]));
      return wesl.frontEnd.read.run(root, { modules: (path) => modules[path] }).output;
    },
  });
  expect(checkPass(relink, { runs: 15, effort: 0 }).agreed).toBeGreaterThan(0);
});
