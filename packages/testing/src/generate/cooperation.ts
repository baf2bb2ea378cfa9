/** Atomics and barriers, used so that the order in which invocations run cannot show. */
import { atomicOf, bool, i32, isConstructible, type Type, u32, words } from "@nanoshade/ir";
import { expression } from "./operands.ts";
import { address, addressablePart } from "./places.ts";
import { observe } from "./simple-statements.ts";
import { claimCollective, type Site } from "./site.ts";

export const COMMUTATIVE_ATOMICS = words("atomicAdd atomicSub atomicMax atomicMin atomicAnd atomicOr atomicXor");

/** On an atomic that only this invocation uses, so the value that it gives is known. */
export function atomicOperation(site: Site, type: Type, depth: number): string | undefined {
  if (type !== u32 && type !== i32 && type !== bool) return undefined;
  const { random } = site.draft;
  const scalar = type === i32 ? i32 : u32;
  const target = address(site, atomicOf(scalar), depth, () => true)?.text;
  if (!target) return undefined;
  if (type !== bool && random.chance(0.15)) return `atomicLoad(${target})`;
  const value = expression(site, scalar, depth - 1);
  if (type !== bool && random.chance(0.85)) {
    return `${random.pick([...COMMUTATIVE_ATOMICS, "atomicExchange"])}(${target}, ${value})`;
  }
  const expected = `${random.below(2)}${scalar.name[0]}`;
  return `atomicCompareExchangeWeak(${target}, ${expected}, ${value}).${type === bool ? "exchanged" : "old_value"}`;
}

export function atomicStatement(site: Site): string | undefined {
  const { random } = site.draft;
  const total = site.routine.launch?.total;
  if (total && random.chance(0.5)) return `${total.operation}(&${total.name}, ${expression(site, u32, 2)});`;
  const scalar = random.pick([u32, i32]);
  const target = address(site, atomicOf(scalar), 2, () => true)?.text;
  return (
    target && `${random.pick(["atomicStore", ...COMMUTATIVE_ATOMICS])}(${target}, ${expression(site, scalar, 2)});`
  );
}

/** Reads what another invocation wrote. The second barrier keeps that one from writing again too soon. */
function exchange(site: Site): string | undefined {
  const { draft, routine } = site;
  const { tile, team } = routine.launch ?? {};
  if (!tile || !team || routine.forbidden.includes(tile)) return undefined;
  routine.touched.add(tile);
  const name = draft.name("v");
  const { element: type, length } = tile;
  if (draft.random.chance(0.3)) {
    return `let ${name} = workgroupUniformLoad(&${tile.name}[${length} - 1]);\n${observe(site, name, type)}`;
  }
  const other = `${tile.name}[(${team.lane} + ${draft.random.between(1, 3)}) % ${length}]`;
  return `workgroupBarrier();\nlet ${name} = ${other};\nworkgroupBarrier();\n${observe(site, name, type)}`;
}

function uniformLoad(site: Site): string | undefined {
  const { draft } = site;
  const variables = draft.scope.visible.filter(({ space, shadowable }) => space === "workgroup" && shadowable);
  if (variables.length === 0) return undefined;
  const variable = draft.random.pick(variables);
  const type = addressablePart(site, variable.type);
  const target = isConstructible(type) && address(site, type, 0, (binding) => binding === variable);
  if (!target) return undefined;
  const name = draft.name("v");
  draft.scope.add({ text: name, type, uniform: true, shadowable: true });
  return `let ${name} = workgroupUniformLoad(${target.text});`;
}

export function barrierStatement(site: Site): string | undefined {
  if (!claimCollective(site, "compute")) return undefined;
  const { random } = site.draft;
  const shared = random.chance(0.85) ? (exchange(site) ?? uniformLoad(site)) : undefined;
  return shared ?? (random.chance(0.3) ? `${random.pick(["workgroup", "storage", "texture"])}Barrier();` : undefined);
}
