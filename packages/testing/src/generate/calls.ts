import { bool, sameType, type Type, u32 } from "@nanoshade/ir";
import { expression } from "./operands.ts";
import { address, fitsPointer } from "./places.ts";
import { type Helper, isUniform, type Site } from "./site.ts";

/** About the most statements that one call of a function may execute. */
const MOST_COST = 250;

/** The private variable that everything observed is hashed into, and that each entry point gives out at its end. */
export const TRACE = "trace";

/** A call whose place in the order of evaluation shows in the trace. */
export function tick(site: Site, type: Type, depth: number): string | undefined {
  if (site.needsUniform || (type.kind !== "scalar" && type.kind !== "vector")) return undefined;
  const { draft } = site;
  draft.declareOnce("tick", () => `fn tick(n: u32) -> u32 { ${TRACE} = ${TRACE} * 31 + n; return ${TRACE} % 7; }`);
  const argument = depth > 1 ? expression(site, u32, depth - 2) : `${draft.random.between(1, 99)}u`;
  // A plain read shows as well whether it came before or after a call.
  const count = draft.random.chance(0.2) ? `(${TRACE} % 7)` : `tick(${argument})`;
  const scalar =
    type.scalar === u32 ? count : type.scalar === bool ? `(${count} < 4)` : `${type.scalar.name}(${count})`;
  return type.kind === "vector" ? `${draft.spell(type)}(${scalar})` : scalar;
}

function canCall(site: Site, { routine }: Helper): boolean {
  const caller = site.routine;
  return (
    (routine.launch === undefined || routine.launch === caller.launch) &&
    (!routine.collective || isUniform(site)) &&
    caller.cost + routine.cost * site.trips <= MOST_COST &&
    !caller.forbidden.some((root) => routine.touched.has(root))
  );
}

/** Nothing if there is no pointer to pass: WGSL forbids two ways to one variable if either writes. */
export function callTo(site: Site, helper: Helper, depth: number): string | undefined {
  if (site.needsUniform || !canCall(site, helper)) return undefined;
  const { routine } = helper;
  const passed = new Set<object | undefined>(routine.touched);
  const args: string[] = [];
  for (const type of helper.parameters) {
    if (type.kind === "texture") {
      args.push(site.draft.textures.find((texture) => texture.type === type)?.name as string);
    } else if (type.kind === "pointer") {
      const target = address(
        site,
        type.element,
        depth,
        (binding) => fitsPointer(binding, type) && !(binding.writable && passed.has(binding.root)),
      );
      if (!target) return undefined;
      passed.add(target.binding.root);
      args.push(target.text);
    } else args.push(expression(site, type, depth - 1));
  }
  for (const root of routine.touched) site.routine.touched.add(root);
  site.routine.cost += routine.cost * site.trips;
  site.routine.collective ||= routine.collective;
  return `${helper.name}(${args.join(", ")})`;
}

export function call(site: Site, type: Type, depth: number): string | undefined {
  const { helpers, random } = site.draft;
  const giving = helpers.filter(({ result }) => result && sameType(result, type));
  return giving.length > 0 ? callTo(site, random.pick(giving), depth) : undefined;
}
