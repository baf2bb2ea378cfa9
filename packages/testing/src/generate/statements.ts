/** Blocks, and the statements that hold them. Every loop has a counter of its own, so every program ends. */
import { bool, i32, u32 } from "@nanoshade/ir";
import { viewDeclaration } from "./buffer-views.ts";
import { spellScalar } from "./constants.ts";
import { atomicStatement, barrierStatement } from "./cooperation.ts";
import { inexactResult } from "./exact-floats.ts";
import { expression, runtime } from "./operands.ts";
import { operation } from "./operations.ts";
import * as simple from "./simple-statements.ts";
import { divergent, isUniform, type Production, produce, type Site } from "./site.ts";
import { boundsGuard, chosenValue, computation, reassignments, runningValue, tableAccess } from "./statement-idioms.ts";
import { textureRead, textureWrite } from "./textures.ts";

const MOST_NESTING = 3;
const MOST_TRIPS = 3;

export const braced = (lines: readonly string[]): string =>
  `{\n${lines
    .filter(Boolean)
    .map((line) => `  ${line.replaceAll("\n", "\n  ")}\n`)
    .join("")}}`;

/** Statements in the current scope. `size` is shared among them and the blocks inside them. */
export function statements(site: Site, size: number): string[] {
  productions ??= allProductions();
  const lines: string[] = [];
  for (let left = size; left > 0; ) {
    const share = site.nesting < MOST_NESTING ? Math.min(left, site.draft.random.between(2, 5)) : 0;
    const text = produce(productions, site, share) as string;
    lines.push(text);
    site.routine.cost += site.trips;
    left -= text.endsWith("}") ? Math.max(share, 1) : 1;
  }
  return lines;
}

/** A value that nothing reads could be wrong unseen. */
export function observeDeclared(site: Site, declared = site.draft.scope.declared): string[] {
  const { scope, random } = site.draft;
  return declared
    .filter((binding) => !binding.constant && scope.visible.includes(binding) && random.chance(0.75))
    .map(({ text, type }) => simple.observe(site, text, type));
}

function jump(site: Site): string | undefined {
  const { draft, routine } = site;
  const canDiscard = routine.launch?.stage === "fragment" && site.canReturn;
  const weights = [site.canBreak ? 3 : 0, site.canContinue ? 4 : 0, site.canReturn && site.nesting > 0 ? 1 : 0];
  if (canDiscard && draft.wants("discard", 0.25)) return "discard;";
  const chosen = draft.wants("earlyExits", site.canContinue ? 0.6 : 0.25) ? draft.random.weighted(weights) : -1;
  if (chosen < 2) return ["break;", "continue;"][chosen];
  const text = routine.leave(site);
  if (!site.uniform) routine.diverged = true;
  return text;
}

const inside = (site: Site): Site => ({ ...site, nesting: site.nesting + 1, canShadow: true });

function block(outer: Site, size: number, mayJump: boolean): string {
  const site = inside(outer);
  return site.draft.scope.nested(() =>
    braced([...statements(site, size), ...observeDeclared(site), (mayJump && jump(site)) || ""]),
  );
}

/** Where a construct's condition is written, and where its body is. Some stay uniform, so that they can hold barriers. */
function sitesOf(site: Site): { readonly head: Site; readonly body: Site } {
  const staysUniform = isUniform(site) && site.draft.random.chance(0.25);
  return staysUniform ? { head: { ...site, needsUniform: true }, body: site } : { head: site, body: divergent(site) };
}

const condition = (site: Site): string =>
  (site.draft.random.chance(0.05) ? expression : runtime)(site, bool, simple.someDepth(site));

function ifStatement(site: Site, size: number): string | undefined {
  if (size === 0) return undefined;
  const { head, body } = sitesOf(site);
  const form = site.draft.random.fraction();
  const half = form < 0.5 ? size - 1 : size >> 1;
  const start = `if ${condition(head)} ${block(body, half, true)}`;
  if (form < 0.5) return start;
  return `${start} else ${form < 0.65 ? ifStatement(body, Math.max(half, 1)) : block(body, half, true)}`;
}

function switchStatement(site: Site, size: number): string | undefined {
  if (size === 0) return undefined;
  const { random } = site.draft;
  const { head, body } = sitesOf(site);
  const type = random.pick([i32, u32]);
  const value = runtime(head, type, 2);
  const selectors = random.shuffled([0, 1, 2, 3, type === i32 ? -1 : 2 ** 32 - 1]).slice(0, random.between(0, 4));
  const labels = random.shuffled([...selectors.map((selector) => spellScalar(selector, type)), "default"]);
  const cases: string[] = [];
  while (labels.length > 0) {
    const some = labels.splice(0, random.between(1, 2)).join(", ");
    const heading = some === "default" ? some : `case ${some}`;
    cases.push(`${heading}${random.pick([":", ""])} ${block({ ...body, canBreak: true }, size > 3 ? 2 : 1, true)}`);
  }
  return `switch ${random.chance(0.8) ? `${value} % 4` : value} ${braced(cases)}`;
}

/** A loop's body shares its scope with the continuing block, which may use what is declared before any `continue`. */
function loopWithContinuing(body: Site, size: number, first: string, step: string, last: (site: Site) => string) {
  const site = inside(body);
  const { random, scope } = site.draft;
  return scope.nested(() => {
    const early = random.chance(0.5) ? simple.letDeclaration(site) : "";
    const closing = inside({ ...site, canBreak: false, canContinue: false, canReturn: false });
    const continuing = scope.nested(() => braced([...statements(closing, random.below(3)), step, last(closing)]));
    const rest = statements({ ...site, canShadow: false }, size - 1);
    return `loop ${braced([first, early, ...rest, ...observeDeclared(site), `continuing ${continuing}`])}`;
  });
}

function loopStatement(site: Site, size: number): string | undefined {
  if (size === 0 || site.trips > MOST_TRIPS) return undefined;
  const { draft } = site;
  const { random, scope } = draft;
  const sites = sitesOf(site);
  const uniform = sites.body.uniform;
  const trips = site.trips * MOST_TRIPS;
  const inUniformLoop = uniform || site.inUniformLoop;
  const body: Site = { ...sites.body, trips, inUniformLoop, canBreak: true, canContinue: true };
  // A condition runs again after some invocations have left.
  const head = (at: Site): Site => ({ ...at, trips, needsUniform: uniform });
  const type = random.pick([i32, u32]);
  const counter = draft.name("i");
  const declaration = `var ${counter} = ${spellScalar(0, type)}`;
  const step = random.pick([`${counter}++`, `${counter} += 1`, `${counter} = ${counter} + 1`]);
  const goesOn = (at: Site): string => {
    const limit = random.chance(0.7)
      ? random.between(2, MOST_TRIPS)
      : `(${runtime(head(at), type, 1)} & ${MOST_TRIPS})`;
    const more = draft.wants("shortCircuit", 0.2) ? ` && ${runtime(head(divergent(at)), bool, 2)}` : "";
    return `${counter} < ${limit}${more}`;
  };
  const form = random.below(5);
  const write = (): string => {
    scope.add({ text: counter, type, uniform });
    if (form <= 1) return `for (${declaration}; ${goesOn(body)}; ${step}) ${block(body, size - 1, false)}`;
    if (form === 2) return `while ${goesOn(body)} {\n  ${step};${block(body, size - 1, false).slice(1)}`;
    return form === 3
      ? loopWithContinuing(body, size, `if !(${goesOn(body)}) { break; }`, `${step};`, () => "")
      : loopWithContinuing(body, size, "", `${step};`, (closing) => `break if !(${goesOn(closing)});`);
  };
  const loop = scope.nested(write);
  return form <= 1 ? loop : `${declaration};\n${loop}`;
}

/** The commonest shape in a loop: a guard that skips the rest of the trip, or ends the loop. */
function guardedJump(site: Site): string | undefined {
  if (!site.canContinue || site.uniform) return undefined;
  return `if ${condition(site)} { ${site.draft.random.pick(site.canBreak ? ["break", "continue"] : ["continue"])}; } `;
}

let productions: readonly Production<[number]>[] | undefined;

const allProductions = (): readonly Production<[number]>[] => [
  [3, undefined, simple.letDeclaration],
  [3, undefined, (site) => simple.varDeclaration(site)],
  [0.5, undefined, simple.constDeclaration],
  [1.5, "pointers", simple.pointerDeclaration],
  [2.5, undefined, simple.assignment],
  [3, undefined, simple.output],
  [2.5, "operators", simple.compoundAssignment],
  [0.4, "swizzles", simple.swizzleAssignment],
  [0.2, undefined, simple.phonyAssignment],
  [1, undefined, simple.observation],
  [2, "operators", simple.observationOf(operation("operators"), 2)],
  [4, "builtins", simple.observationOf(operation("builtins"))],
  [4, "idioms", computation],
  [2, "idioms", runningValue],
  [0.7, "idioms", chosenValue],
  [2, "idioms", reassignments],
  [0.8, "idioms", tableAccess],
  [1, "idioms", boundsGuard],
  [6, "derivatives", simple.observationOf(operation("derivatives"))],
  [6, "subgroups", simple.observationOf(operation("subgroups"))],
  [4, "textures", simple.observationOf(textureRead)],
  [3, "calls", simple.callStatement],
  [1.5, "atomics", atomicStatement],
  [2.5, "workgroupMemory", barrierStatement],
  [6, "bufferViews", viewDeclaration],
  [3, "textures", textureWrite],
  [3, "builtins", inexactResult],
  [3, "branches", ifStatement],
  [1, "switches", switchStatement],
  [3, "loops", loopStatement],
  [3, "earlyExits", guardedJump],
  [0.3, undefined, (site, size) => (size > 0 ? block(site, size - 1, false) : undefined)],
];
