import {
  type Builtin,
  bool,
  builtinFunctions,
  comparisonSampler,
  f16,
  f32,
  i32,
  matrixOf,
  sampler,
  TEXEL_FORMATS,
  TEXTURE_SHAPES,
  type Type,
  textureOf,
  u32,
  vectorOf,
} from "@nanoshade/ir";

export type Predeclared =
  | { readonly kind: "type"; readonly type: Type }
  /** Gives a type once it has a template list, as `vec3` does. */
  | { readonly kind: "generator" }
  | { readonly kind: "builtin"; readonly builtin: Builtin }
  | { readonly kind: "bitcast" }
  | { readonly kind: "buffer-function" }
  | { readonly kind: "enumerant" };

export const ACCESS_MODES = ["read", "write", "read_write"] as const;
export const SPELLABLE_SPACES = ["function", "private", "workgroup", "uniform", "storage", "immediate"] as const;

function predeclare(): ReadonlyMap<string, Predeclared> {
  const names = new Map<string, Predeclared>([["bitcast", { kind: "bitcast" }]]);
  const addType = (name: string, type: Type) => names.set(name, { kind: "type", type });
  const addGenerator = (name: string) => names.set(name, { kind: "generator" });

  for (const type of [bool, i32, u32, f32, f16, sampler, comparisonSampler]) addType(type.name, type);
  for (const name of ["array", "atomic", "buffer", "ptr"]) addGenerator(name);
  for (const name of ["bufferView", "bufferArrayView", "bufferLength"]) names.set(name, { kind: "buffer-function" });
  for (const count of [2, 3, 4]) {
    addGenerator(`vec${count}`);
    for (const [suffix, scalar] of Object.entries({ i: i32, u: u32, f: f32, h: f16 })) {
      addType(`vec${count}${suffix}`, vectorOf(scalar, count));
    }
    for (const rows of [2, 3, 4]) {
      addGenerator(`mat${count}x${rows}`);
      addType(`mat${count}x${rows}f`, matrixOf(f32, count, rows));
      addType(`mat${count}x${rows}h`, matrixOf(f16, count, rows));
    }
  }
  for (const shape of Object.values(TEXTURE_SHAPES)) {
    if (shape.class === "sampled" || shape.class === "storage") addGenerator(shape.keyword);
    else addType(shape.keyword, textureOf(shape));
  }
  for (const name of [...ACCESS_MODES, ...SPELLABLE_SPACES, ...TEXEL_FORMATS]) names.set(name, { kind: "enumerant" });
  for (const [name, builtin] of builtinFunctions) names.set(name, { kind: "builtin", builtin });
  return names;
}

/** The names that every module starts with. Any of them can be declared again. */
export const PREDECLARED = predeclare();
