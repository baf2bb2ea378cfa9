import { expect, test } from "vitest";
import { cli, folderWith } from "../../../../test/support/terminal.ts";

const FILES = {
  "twice.ts": `
    import { defineStatement, extend } from "nanoshade/extend";
    import { template } from "nanoshade/rules";
    import { wgsl } from "nanoshade/wgsl";
    const meaning = ({ body }, b) => template.statements(b)\`for (var i = 0; i < 2; i++) { \${body} }\`;
    const twice = defineStatement({ name: "twice", block: true, meaning });
    export const copying = twice.lowering(({ body }, b) => template.statements(b)\`\${body} \${body}\`);
    export const language = extend(wgsl, { name: "Twice", constructs: [twice] });`,
  "twice.wgsl": "fn f() { var n = 0; twice { n += 3; } }",
  "plain.wgsl": "fn f() { var n = 0; }",
};

test("a language's passes do not take the names of the standard ones", async () => {
  const path = folderWith(FILES);
  const run = (...args) => cli(["pipeline", "--language", path("twice.ts"), ...args]);
  expect((await run("--list")).stdout).toMatch(/^ {2}parse +WGSL -> .*^ {2}twice-parse +Twice -> /ms);
  expect((await run(path("plain.wgsl"), "-p", "parse,typecheck,emit-wgsl")).stdout).toContain("var n = 0;");
  expect((await run(path("twice.wgsl"), "-p", "parse")).code).toBe(1);
  expect((await run(path("twice.wgsl"), "-p", "twice-parse,twice-typecheck")).stdout).toContain("twice {");
});

test("a pass over a construct is given it, and any other pass is given plain WGSL", async () => {
  const path = folderWith(FILES);
  const after = async (passes) =>
    (await cli(["pipeline", "--language", path("twice.ts"), path("twice.wgsl"), "-p", passes])).stdout;
  expect(await after(`${path("twice.ts")}#copying,emit-wgsl`)).toMatch(/n \+= 3;.*n \+= 3;/s);
  expect(await after("guard-division,emit-wgsl")).toContain("for (");
});
