import fc from "fast-check";
import { seedsFor } from "nanoshade/testing";
import { expect, test } from "vitest";
import { expand } from "./preprocessor.fixture.ts";

const { seed, runs: numRuns } = seedsFor({ runs: 300 });

const PARAMETERS = { A: undefined, B: undefined, F: ["x"], G: ["x", "y"] };

/** Lists of tokens, in which each use of a macro has its arguments. */
const tokensOver = (parameters = []) =>
  fc.letrec((tie) => ({
    list: fc.array(tie("item"), { maxLength: 3 }).map((items) => items.flat()),
    item: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom("A", "B", "z", ...parameters).map((name) => [name]),
      tie("list").map((x) => ["F", "(", ...x, ")"]),
      fc.tuple(tie("list"), tie("list")).map(([x, y]) => ["G", "(", ...x, ",", ...y, ")"]),
    ),
  })).list;

/** Prosser's algorithm, from which C's rules were written. Each token carries the macros that it came out of. */
function byHideSets(given, bodies) {
  const [tokens, result] = [[...given], []];
  while (tokens.length > 0) {
    const { text, hidden } = tokens.shift();
    if (!bodies[text] || hidden.includes(text)) {
      result.push({ text, hidden });
      continue;
    }
    const args = [];
    for (let depth = 0; PARAMETERS[text] && (depth > 0 || args.length === 0); ) {
      const token = tokens.shift();
      if (token.text === "(") depth++;
      if (depth === 1 && "(,".includes(token.text)) args.push([]);
      else if (token.text !== ")" || --depth > 0) args.at(-1).push(token);
    }
    const replacement = bodies[text].flatMap((word) => {
      const arg = args[PARAMETERS[text]?.indexOf(word)];
      return arg ? byHideSets(arg, bodies) : { text: word, hidden: [] };
    });
    tokens.unshift(...replacement.map((each) => ({ ...each, hidden: [...each.hidden, ...hidden, text] })));
  }
  return result;
}

test("macros that use each other expand as Prosser's algorithm says, wherever lines are continued", () => {
  const allBodies = fc.record(
    Object.fromEntries(Object.entries(PARAMETERS).map(([name, each]) => [name, tokensOver(each)])),
  );
  const property = fc.property(allBodies, tokensOver(), fc.integer({ min: 2, max: 40 }), (bodies, use, width) => {
    const lines = Object.entries(bodies).map(
      ([name, body]) => `#define ${name}${PARAMETERS[name] ? `(${PARAMETERS[name]})` : ""} ${body.join(" ")}\n`,
    );
    const text = (lines.join("") + use.join(" ")).replace(/./g, (each, at) => (at % width ? each : `${each}\\\n`));
    let expanded = "";
    try {
      expanded = expand(text);
    } catch (error) {
      fc.pre(error.diagnostics?.[0].code !== "limit");
      throw error;
    }
    fc.pre(expanded.length < 2000);
    const expected = byHideSets(
      use.map((word) => ({ text: word, hidden: [] })),
      bodies,
    );
    expect(expanded).toBe(expected.map((token) => token.text).join(" "));
  });
  fc.assert(property, { seed, numRuns });
});
