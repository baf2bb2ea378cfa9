import { definePass, staysInMemory } from "@nanoshade/ir";
import { check, compile, pipeline, wgslToWgslOptimized } from "nanoshade";
import { hoistLocals } from "nanoshade/passes";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { treeOf } from "../../../../test/support/listing.ts";
import { mixedShader, mixedShaders } from "../../../../test/support/uniformity.ts";
import { failsUniformity, failsWithPhis } from "../uniformity/uniformity.ts";
import { nestAfterExits } from "./nest-after-exits.ts";
import { pinUniformVariables } from "./pin-uniform-variables.ts";
import { rejoinBeforeContinuing } from "./rejoin-before-continuing.ts";
import { waiveUniformity } from "./waive-uniformity.ts";

const shaders = mixedShaders(30);

test("a shader that mixes uniform and varying decisions is optimized, and stays valid", () => {
  for (const shader of shaders) {
    const { output, diagnostics } = compile(shader, { to: "wgsl", optimize: true });
    expect([...diagnostics, ...check(output)], shader).toEqual([]);
  }
});

test("and computes what it did", () => {
  expect(checkPass(wgslToWgslOptimized, { examples: shaders.slice(0, 8), runs: 0, effort: 0 }).agreed).toBeGreaterThan(
    0,
  );
});

const VARYING = ["i == 0", "i > (limits.x & 3)", "data[i] % 2 == 1"];

/** Examples must be valid, so each has a directive that turns the rule off, which is dropped before the pass. */
const dropFilters = definePass({ name: "drop-filters", run: (tree) => ({ ...tree, filters: [] }) });
const UNCHECKED = "enable subgroups; diagnostic(off, subgroup_uniformity);";
const COLLECTIVE = "data[i] += subgroupAdd(n + 1);";

/** Each form, with each condition that only some invocations meet. */
const shadersOf = (...forms) => forms.flatMap((form) => VARYING.map((each) => UNCHECKED + mixedShader(form(each))));

/** Each example fails before the pass and not after it, and it and its mutants compute what they did. */
function checkRepair(pass, examples, fails = (tree) => failsUniformity(tree, {})) {
  for (const example of examples) {
    const input = pipeline(dropFilters, hoistLocals).run(treeOf(example)).output;
    expect([input, pipeline(pass).run(input).output].map(fails), example).toEqual([true, false]);
  }
  const { changed } = checkPass(pass, { examples, prepare: [dropFilters], runs: 0, effort: 0, inputs: 3 });
  expect(changed).toBeGreaterThanOrEqual(examples.length);
}

test("a loop whose invocations rejoin before it continues is accepted, and computes what it did", () => {
  const loop = (body) =>
    `var k = 0u; loop { ${body} data[i] += k; continuing { k++; n++; break if k > 2; } } if n > 4 { ${COLLECTIVE} }`;
  checkRepair(
    rejoinBeforeContinuing,
    shadersOf(
      (varying) => loop(`data[i] *= 3; if ${varying} { continue; }`),
      (varying) => loop(`if k == 1 { break; } if ${varying} { data[i]++; continue; } if n == 2 { continue; }`),
      (varying) => loop(`switch k { case 1u: { if ${varying} { continue; } data[i] += 7; } default: {} }`),
    ),
  );
});

test("a collective that is nested after a guard is accepted, and the shader computes what it did", () => {
  const exits = (varying) => `if ${varying} { return; } data[i]++; return;`;
  checkRepair(
    nestAfterExits,
    shadersOf(
      (varying) => `if n > 1 { ${exits(varying)} } ${COLLECTIVE}`,
      (varying) => `if n > 1 { data[i] *= 3; } else { ${exits(varying)} } ${COLLECTIVE}`,
      (varying) => `if n == 0 { ${exits(varying)} } data[i] *= 5; if n == 1 { ${exits(varying)} } ${COLLECTIVE}`,
    ),
  );
});

test("the variables that are not pinned can all become phis, and some are left", () => {
  const chosen = (arm, other) =>
    `var step = 2u; switch limits.y & 1 { case 0u: { ${arm} step++; } default: { ${other} } }
     data[i] += step; if n > 0 { ${COLLECTIVE} }`;
  const leaving = (varying) => `n = limits.z & 3; if ${varying} { break; } data[i]++;`;
  const fails = (tree) => {
    const free = tree.functions.flatMap(({ locals }) => locals).filter((local) => !staysInMemory.get(local));
    return free.length === 0 || failsWithPhis(tree, {}, new Set(free));
  };
  const examples = shadersOf(
    (varying) => chosen(leaving(varying), ""),
    (varying) => chosen("n++;", leaving(varying)),
  );
  checkRepair(pinUniformVariables, examples, fails);
});

test("whatever fails a rule that can be waived is accepted afterwards", () => {
  const bodies = [
    "if p.x > 1 { y = dpdx(p.y); }",
    "if p.y > 1 { return y; } y = fwidth(p.x);",
    "while y < p.x % 3 { y += 1 + abs(dpdy(p.y)); }",
  ];
  const fragment = (body) => `diagnostic(off, derivative_uniformity);
    @fragment fn main(@builtin(position) p: vec4f) -> @location(0) f32 { var y = 0.0; ${body} return y; }`;
  checkRepair(waiveUniformity, [...bodies.map(fragment), ...shadersOf((varying) => `if ${varying} { ${COLLECTIVE} }`)]);
});
