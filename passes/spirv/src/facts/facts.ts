/** The facts that are SPIR-V's own policy, what its reader may give, and what its writer cannot take. */
import {
  defineFact,
  FACTS,
  type FactName,
  GUARD_FACTS,
  LAYOUT_FACTS,
  Scalars,
  UNSTRUCTURED_FACTS,
} from "@nanoshade/ir";
import { lackedBuiltins } from "@nanoshade/polyfills";
import { isSpecializable } from "./specializable.ts";
import { strayRoundings } from "./stray-roundings.ts";

export const emulatedBuiltin = lackedBuiltins({
  name: "emulated-builtin",
  description: "a builtin that SPIR-V has no instruction for",
  removedBy: "expand-builtins",
  lacks: {
    "%": Scalars.i32,
    dot: Scalars.integer,
    saturate: true,
    countLeadingZeros: true,
    countTrailingZeros: true,
    pack4xI8: true,
    pack4xU8: true,
    pack4xI8Clamp: true,
    pack4xU8Clamp: true,
    unpack4xI8: true,
    unpack4xU8: true,
    dot4I8Packed: true,
    dot4U8Packed: true,
    textureSampleBaseClampToEdge: true,
    workgroupUniformLoad: true,
  },
});

export const unnumberedOverride = defineFact({
  name: "unnumbered-override",
  description: "an override without an id and a literal default",
  removedBy: "assign-specialization-ids",
  holds: ({ overrides }) =>
    overrides.some(
      ({ derived, id, initializer }) => !derived && (id === undefined || initializer?.kind !== "constant"),
    ),
});

export const computedInitializer = defineFact({
  name: "computed-initializer",
  description: "an initializer that SPIR-V cannot compute while creating a pipeline",
  removedBy: "initialize-on-entry",
  holds: ({ overrides, globals }) =>
    overrides.some(({ initializer }) => initializer && !isSpecializable(initializer)) ||
    globals.some(({ initializer }) => initializer && initializer.kind !== "constant"),
});

export const strayRounding = defineFact({
  name: "stray-rounding",
  description: "a rounding mode that SPIR-V for Vulkan cannot mark",
  removedBy: "emulate-stray-roundings",
  partOf: "rounding-mode",
  incidental: true,
  holds: (program) => strayRoundings(program).length > 0,
});

export const SPIRV_OWN_FACTS = [emulatedBuiltin, unnumberedOverride, computedInitializer, strayRounding];

/** What a Graph cannot hold, or SPIR-V has no way to say. */
export const NEVER_IN_SPIRV: readonly FactName[] = [
  "short-circuit",
  "local-declaration",
  "pointer-let",
  "external-texture",
  "labelled-exit",
  "kill-statement",
];

export const READ_FROM_SPIRV = [
  ...(Object.keys(FACTS) as FactName[]).filter((name) => !NEVER_IN_SPIRV.includes(name)),
  ...SPIRV_OWN_FACTS,
];

export const UNWRITABLE_AS_SPIRV = [
  "short-circuit",
  "local-declaration",
  "pointer-let",
  "pointer-argument",
  "dynamic-value-index",
  "buffer-composite",
  ...GUARD_FACTS,
  "implicit-zeroing",
  "external-texture",
  "buffer-view",
  "entry-point-signature",
  ...UNSTRUCTURED_FACTS,
  ...LAYOUT_FACTS,
  "io-block",
  "kill-statement",
  ...SPIRV_OWN_FACTS,
];
