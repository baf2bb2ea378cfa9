/** Every concrete overload in the builtin table, by its result. A row added to the table is generated at once. */
import {
  type Builtin,
  binaryOperators,
  bool,
  builtinFunctions,
  FIRST_VARIABLE,
  f16,
  f32,
  i32,
  matrixOf,
  type Pattern,
  preferredScalar,
  resultStruct,
  Scalars,
  type ScalarType,
  type Signature,
  scalarOrVector,
  type Type,
  u32,
  unaryOperators,
} from "@nanoshade/ir";

export interface Overload {
  readonly builtin: Builtin;
  readonly parameters: readonly Type[];
  /** The member to take, if the builtin gives a structure. */
  readonly suffix: string;
  readonly usesF16: boolean;
}

export type Family = "operators" | "builtins" | "derivatives" | "subgroups";

/** For each result type, the overloads of each builtin that can give it. */
type Catalogue = Map<Type, Overload[][]>;

/** The sizes for a signature's variables N, C, R and K. */
type Sizes = readonly number[];

function instantiate(pattern: Pattern, scalar: ScalarType, sizes: Sizes): Type | undefined {
  const element = pattern.scalars ? preferredScalar(pattern.scalars) : scalar;
  const [count, rows] = [pattern.count, pattern.rows].map((size) => sizes[size - FIRST_VARIABLE] ?? size);
  if (element.bit & Scalars.abstract) return undefined;
  if (pattern.shape === "scalar") return element;
  if (pattern.shape === "matrix") return matrixOf(element, count, rows);
  const fits = pattern.shape === "scalar-or-vector" || (pattern.shape === "vector" && count > 1);
  return fits ? scalarOrVector(element, count) : undefined;
}

function sizesFor({ text }: Signature): Sizes[] {
  const choices = [/\bT\b|vecN/.test(text) ? [1, 2, 3, 4] : [2]];
  for (const letter of "CRK") choices.push(new RegExp(`(mat|x)${letter}`).test(text) ? [2, 3, 4] : [2]);
  return choices.reduce<Sizes[]>((all, sizes) => all.flatMap((some) => sizes.map((size) => [...some, size])), [[]]);
}

function* overloadsOf(builtin: Builtin): Generator<[Type, Overload]> {
  for (const signature of builtin.signatures) {
    for (const sizes of sizesFor(signature)) {
      for (const scalar of [bool, i32, u32, f32, f16]) {
        if (!(signature.scalars & scalar.bit)) continue;
        const result = instantiate(signature.result, scalar, sizes);
        const parameters = signature.parameters.map((pattern) => instantiate(pattern, scalar, sizes));
        if (!result || !parameters.every((type) => type !== undefined)) continue;
        const overload = { builtin, parameters, suffix: "", usesF16: scalar === f16 };
        const { resultOf } = signature.result;
        if (!resultOf) yield [result, overload];
        else
          for (const { name, type } of resultStruct(resultOf, result).members)
            yield [type, { ...overload, suffix: `.${name}` }];
      }
    }
  }
}

function familyOf({ form, isConst, row }: Builtin): Family | undefined {
  if (isConst) return form === "function" ? "builtins" : "operators";
  return row.collective === "derivative" ? "derivatives" : row.collective === "subgroup" ? "subgroups" : undefined;
}

function catalogue(family: Family): Catalogue {
  const byResult: Catalogue = new Map();
  for (const builtin of [...binaryOperators.values(), ...unaryOperators.values(), ...builtinFunctions.values()]) {
    if (familyOf(builtin) !== family) continue;
    for (const [result, overload] of overloadsOf(builtin)) {
      const groups = byResult.get(result) ?? [];
      byResult.set(result, groups);
      if (groups.at(-1)?.[0].builtin === builtin) groups[groups.length - 1].push(overload);
      else groups.push([overload]);
    }
  }
  return byResult;
}

const catalogues: Partial<Record<Family, Catalogue>> = {};

export function overloadsGiving(family: Family, result: Type): readonly (readonly Overload[])[] {
  catalogues[family] ??= catalogue(family);
  return catalogues[family].get(result) ?? [];
}
