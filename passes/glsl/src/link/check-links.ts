import { definePass, type Stage, type StructType, type Tree, type Type, treeStagesLanguage } from "@nanoshade/ir";
import { type Context, SourceError, type Span } from "@nanoshade/pipeline";
import { firstUse } from "@nanoshade/transform";
import { type Field, type InterfaceVariable, interfaceOf, type StageInterface, typeName } from "../interface.ts";
import { isEs } from "../syntax.ts";
import { isBuiltIn, isLoose, linkNameOf, type Stages, treesOf } from "./stages.ts";

/** Says something of a declaration that both stages must say alike, as in "is highp". */
type Aspect = (field: Field) => string;

const innermost = (type: Type): Type => (type.kind === "array" ? innermost(type.element) : type);

const TYPE: Aspect = ({ type }) => `is of type ${typeName(type)}`;
const PRECISION: Aspect = ({ precision }) => `is ${precision}`;
const PACKING: Aspect = ({ layout }) => `has the layout ${layout.packing}`;
const INVARIANCE: Aspect = ({ qualifiers }) => (qualifiers.has("invariant") ? "is invariant" : "is not invariant");
const INTERPOLATION: Aspect = ({ qualifiers }) => (qualifiers.has("flat") ? "is flat" : "is smooth");
const ORDER: Aspect = ({ layout }) => `is ${layout.matrices ?? "column_major"}`;
const MEMBER_ORDER: Aspect = (field) => (["matrix", "struct"].includes(innermost(field.type).kind) ? ORDER(field) : "");

/** Compares the declarations of an earlier stage with those of a later one. */
class Linker {
  private readonly earlier: StageInterface;
  private readonly later: StageInterface;
  private readonly context: Context;
  /** Structures nest, so without this the comparisons could be exponentially many. */
  private readonly compared = new Map<readonly Field[], Aspect[]>();

  constructor(earlier: Tree, later: Tree, context: Context) {
    this.earlier = interfaceOf(earlier);
    this.later = interfaceOf(later);
    this.context = context;
  }

  uniforms(): void {
    const isShared = ({ storage }: InterfaceVariable): boolean => storage === "uniform" || storage === "buffer";
    const keyOf = (each: InterfaceVariable): string => `${each.storage} ${isLoose(each)} ${linkNameOf(each)}`;
    const declared = new Map(this.earlier.variables.filter(isShared).map((each) => [keyOf(each), each]));
    const owners = new Map([...declared.values()].flatMap((each) => ownedNames(each, this.earlier)));
    for (const second of this.later.variables.filter(isShared)) {
      for (const [name, owner] of ownedNames(second, this.later)) {
        const rival = owners.get(name);
        if (rival && rival.place !== owner.place) this.differ(name, rival.place, owner.place, rival.span, owner.span);
      }
      const first = declared.get(keyOf(second));
      if (!first) continue;
      const name = linkNameOf(second);
      const isPrecise = isLoose(second) ? first.isUsed && second.isUsed : this.later.version === 300;
      const aspects = [TYPE, ...(isPrecise ? [PRECISION] : [])];
      if (isLoose(second)) this.compare(name, first, second, aspects, aspects);
      else this.compare(name, first, second, [TYPE, PACKING, ORDER], [...aspects, MEMBER_ORDER]);
      const [one, other] = [first.layout.binding, second.layout.binding];
      if (one !== undefined && other !== undefined && one !== other)
        this.differ(name, `has binding ${one}`, `has binding ${other}`, first.span, second.span);
    }
  }

  varyings(fragment: Tree): void {
    const outputOf = outputFinder(this.earlier);
    for (const input of this.later.variables) {
      if (input.storage !== "in") continue;
      const name = linkNameOf(input);
      const output = outputOf(input);
      if (isBuiltIn(input)) this.builtInInvariance(input);
      else if (output)
        this.compare(name, output, input, [TYPE, this.later.version === 100 ? INVARIANCE : INTERPOLATION], [TYPE]);
      else if (input.isUsed && input.symbol) {
        const message = `the fragment stage reads '${name}', which the vertex stage does not declare as an output`;
        const notes = [{ message: "it is read here", span: firstUse(fragment.functions, input.symbol) }];
        this.context.report({ severity: "error", code: "link", message, span: input.span, notes });
      }
    }
  }

  private builtInInvariance({ name, qualifiers, span }: InterfaceVariable): void {
    const source = name === "gl_FragCoord" ? "gl_Position" : "gl_PointSize";
    const isInvariant = this.earlier.variables.some((each) => each.name === source && each.qualifiers.has("invariant"));
    if (!qualifiers.has("invariant") || isInvariant) return;
    const message = `'${name}' can be invariant only if '${source}' is invariant in the vertex stage`;
    this.context.report({ severity: "error", code: "link", message, span });
  }

  private compare(name: string, first: Field, second: Field, own: Aspect[], ofMembers: Aspect[]): void {
    const membersOf = ({ type }: Field, { fields }: StageInterface): readonly Field[] =>
      fields.get(innermost(type) as StructType) ?? [];
    const [left, right] = [membersOf(first, this.earlier), membersOf(second, this.later)];
    const members: Aspect = (field) =>
      `has the members ${(field === first ? left : right).map((each) => each.name).join(", ")}`;
    const aspect = [...own, members].find((each) => each(first) !== each(second));
    if (aspect) this.differ(name, aspect(first), aspect(second), first.span, second.span);
    if (aspect || this.compared.get(right) === ofMembers) return;
    this.compared.set(right, ofMembers);
    for (const [i, member] of right.entries())
      this.compare(`${name}.${member.name}`, left[i], member, ofMembers, ofMembers);
  }

  private differ(name: string, first: string, second: string, firstSpan: Span, span: Span): void {
    const [earlier, later]: Stage[] = [this.earlier.stage, this.later.stage];
    const message = `'${name}' ${second} in the ${later} stage, but ${first} in the ${earlier} stage`;
    const notes = [{ message: `the ${earlier} stage declares it here`, span: firstSpan }];
    this.context.report({ severity: "error", code: "link", message, span, notes });
  }
}

/** The names that a uniform or a block puts in the one scope that all stages share. */
function ownedNames(
  variable: InterfaceVariable,
  { fields }: StageInterface,
): [string, { readonly place: string; readonly span: Span }][] {
  const { name, blockName, type, span } = variable;
  if (isLoose(variable)) return [[name, { place: "is in no block", span }]];
  const members = name === "" && type.kind === "struct" ? (fields.get(type) ?? []) : [];
  return members.map((member) => [member.name, { place: `is in the block '${blockName}'`, span: member.span }]);
}

/** Finds the output of a vertex stage that feeds an input: by location if that has one, and otherwise by name. */
export function outputFinder({
  variables,
}: StageInterface): (input: InterfaceVariable) => InterfaceVariable | undefined {
  const keyOf = (each: InterfaceVariable): string | number => each.layout.location ?? linkNameOf(each);
  const outputs = new Map(variables.filter(({ storage }) => storage === "out").map((each) => [keyOf(each), each]));
  return (input) => outputs.get(keyOf(input));
}

const mainOf = ({ functions }: Tree): Span => functions.find(({ entryPoint }) => entryPoint)?.symbol.span ?? 0;

function checkPair(earlier: Tree, later: Tree, context: Context): void {
  const [first, second] = [interfaceOf(earlier), interfaceOf(later)];
  if (!isEs(first.version) && !isEs(second.version)) return;
  if (first.version !== second.version) {
    const message = `the ${second.stage} stage is of version ${second.version}, but the ${first.stage} stage is of version ${first.version}`;
    throw new SourceError("link", message, mainOf(later));
  }
  const linker = new Linker(earlier, later, context);
  linker.uniforms();
  if (second.stage === "fragment") linker.varyings(later);
}

/**
 * GLSL ES joins stages by name, and what two of them declare under one name must be the same. Vulkan's GLSL joins them by
 * location and binding, which the back ends check. This changes nothing.
 *
 * Accepts: `out highp vec2 uv;` with `in mediump vec2 uv;`
 * Rejects: `uniform highp float time;` with `uniform mediump float time;`, if both stages read it
 */
export const checkLinks = definePass({
  name: "check-links",
  summary: "Refuses stages that GLSL would not link",
  from: treeStagesLanguage,
  run(stages: Stages, context) {
    const trees = treesOf(stages);
    for (const [i, later] of trees.entries())
      for (const earlier of trees.slice(0, i)) checkPair(earlier, later, context);
    return stages;
  },
});
