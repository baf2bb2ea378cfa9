/** Statements that hold no other statements. */
import { bool, f16, f32, i32, isConstructible, type ScalarType, type Type, u32, vectorOf } from "@nanoshade/ir";
import { times } from "../random.ts";
import { callTo, TRACE } from "./calls.ts";
import { constant, literal } from "./constants.ts";
import { expression, runtime } from "./operands.ts";
import { update } from "./operations.ts";
import { address, addressablePart, pathInto, place, throughPointer } from "./places.ts";
import type { Binding } from "./scope.ts";
import type { Site } from "./site.ts";
import { anyType, contains } from "./types.ts";

const isWritable = (binding: Binding): boolean => binding.writable === true;

export const someDepth = (site: Site): number => site.draft.random.pick([1, 1, 2, 2, 3]);

function bitsOf(site: Site, text: string, type: ScalarType): string {
  if (type === u32) return text;
  if (type.family !== "float") return `u32(${text})`;
  // The sign of a zero is not portable.
  if (site.draft.portable) return `u32(i32(${text} * 4))`;
  return `bitcast<u32>(${type === f16 ? `f32(${text})` : text})`;
}

/** Hashes a value, or some parts of it, into the trace. */
export function observe(site: Site, text: string, type: Type): string {
  const { random } = site.draft;
  const scalars = [u32, i32, f32, f16, bool].filter((scalar) => contains(type, scalar));
  if (scalars.length === 0) return "";
  const parts = times(type.kind === "scalar" ? 1 : 2, () => {
    const scalar = random.pick(scalars);
    return bitsOf(site, pathInto(site, text, type, scalar, 0), scalar);
  });
  return `${TRACE} = ${TRACE} * 31 + ${parts.join(" * 7 + ")};`;
}

export function observation(site: Site): string {
  const type = site.draft.random.pick([u32, i32, f32, bool]);
  return observe(site, runtime(site, type, someDepth(site) + 1), type);
}

/** Observes one operation directly. Deep in an expression, a wrong result is often lost on the way out. */
export function observationOf(write: (site: Site, type: Type, depth: number) => string | undefined, depth = 1) {
  return (site: Site): string | undefined => {
    const { random, types } = site.draft;
    const type = random.pick(types.filter(({ bit }) => bit !== 0));
    const value = write(site, type, depth);
    if (value === undefined || type.kind === "scalar") return value && observe(site, value, type);
    const name = site.draft.name("v");
    return `let ${name} = ${value};\n${observe(site, name, type)}`;
  };
}

/** Call it after writing the initializer, which still sees what the new name hides. */
export function localName(site: Site): string {
  const { draft } = site;
  if (!site.canShadow || !draft.wants("shadowing", 0.15)) return draft.name("v");
  const { visible, declared } = draft.scope;
  const outer = visible.filter(
    (binding) => binding.shadowable && !binding.uniform && !declared.some(({ text }) => text === binding.text),
  );
  return outer.length > 0 ? draft.random.pick(outer).text : draft.name("v");
}

export function letDeclaration(site: Site): string {
  const { draft } = site;
  const type = anyType(draft);
  const value = expression(site, type, someDepth(site));
  const { text } = draft.scope.add({ text: localName(site), type, shadowable: true });
  return `let ${text}${draft.random.chance(0.2) ? `: ${draft.spell(type)}` : ""} = ${value};`;
}

export function varDeclaration(site: Site, type = anyType(site.draft)): string {
  const { draft } = site;
  const form = draft.random.fraction();
  const typed = `: ${draft.spell(type)}`;
  const rest =
    form < 0.35
      ? typed
      : form < 0.45
        ? `${typed} = ${literal(draft, type, true)}`
        : ` = ${expression(site, type, someDepth(site))}`;
  const text = localName(site);
  const variable = draft.scope.add({ text, type, space: "function", writable: true, root: {}, shadowable: true });
  const declaration = `var ${text}${rest};`;
  if (form >= 0.35 || site.trips === 1) return declaration;
  // In a loop, what one trip leaves in the variable must not reach the next.
  return `${declaration}\n${observe(site, text, type)}\n${variable.text} = ${expression(site, type, 1)};`;
}

export function constDeclaration(site: Site): string {
  const { draft } = site;
  const type = anyType(draft);
  const value = constant(draft, type, 2, false);
  const { text } = draft.scope.add({ text: localName(site), type, constant: "const", shadowable: true });
  return `const ${text} = ${value};`;
}

export function pointerDeclaration(site: Site): string | undefined {
  const { draft } = site;
  const variable = draft.random.pick(draft.scope.visible.filter(({ space }) => space));
  const type = addressablePart(site, variable.type);
  const target = address(site, type, 2, (binding) => binding === variable);
  if (!target) return undefined;
  const { pointer, text } = draft.scope.add(throughPointer(draft.name("p"), type, target.binding));
  const declaration = `let ${pointer} = ${target.text};`;
  const writes = variable.writable && isConstructible(type) && draft.random.chance(0.5);
  return writes ? `${declaration}\n${text} = ${expression(site, type, 2)};` : declaration;
}

export function assignment(site: Site): string | undefined {
  const type = anyType(site.draft);
  const target = place(site, type, 2, isWritable);
  return target && `${target.text} = ${expression(site, type, someDepth(site))};`;
}

/** Memory that outlasts the invocation is what a test sees, so it is written more often than its share. */
export function output(site: Site): string | undefined {
  const { random, types } = site.draft;
  // The later types are the composite ones.
  const type = types[Math.max(random.below(types.length), random.below(types.length))];
  const target = place(site, type, 2, (binding) => isWritable(binding) && binding.space === "storage");
  return target && `${target.text} = ${expression(site, type, someDepth(site))};`;
}

export function compoundAssignment(site: Site): string | undefined {
  const { draft } = site;
  const type = anyType(draft);
  const target = place(site, type, 2, isWritable);
  if (!target) return undefined;
  if ((type === i32 || type === u32) && draft.random.chance(0.3))
    return target.text + draft.random.pick(["++;", "--;"]);
  const rest = update(site, type, someDepth(site));
  return rest && `${target.text} ${rest};`;
}

export function swizzleAssignment(site: Site): string | undefined {
  const { random, types } = site.draft;
  const type = random.pick(types.filter((each) => each.kind === "vector"));
  const target = place(site, type, 2, isWritable);
  if (!target) return undefined;
  const letters = random.shuffled([..."xyzw".slice(0, type.count)]).slice(0, random.between(2, type.count));
  return `${target.text}.${letters.join("")} = ${expression(site, vectorOf(type.element, letters.length), 2)};`;
}

export const phonyAssignment = (site: Site): string => `_ = ${expression(site, anyType(site.draft), 2)};`;

export function callStatement(site: Site): string | undefined {
  const { draft } = site;
  if (draft.helpers.length === 0) return undefined;
  const helper = draft.random.pick(draft.helpers);
  const { declared } = draft.scope;
  const count = declared.length;
  const locals = helper.parameters.flatMap((type) =>
    type.kind === "pointer" && type.space === "function" && draft.random.chance(0.6)
      ? [varDeclaration(site, draft.random.pick(draft.types.filter((outer) => contains(outer, type.element))))]
      : [],
  );
  const text = callTo(site, helper, 2);
  if (text === undefined) return declared.length > count ? locals.join("\n") : undefined;
  if (!helper.result || draft.random.chance(0.2)) return [...locals, `${text};`].join("\n");
  const result = draft.scope.add({ text: localName(site), type: helper.result, shadowable: true });
  return [...locals, `let ${result.text} = ${text};`].join("\n");
}
