import {
  BIAS_RANGE,
  type Builder,
  type BuiltinCall,
  builtinNamed,
  definePass,
  type Expression,
  FACTS,
  rewrite,
  type TextureRole,
  textureRoles,
  u32,
} from "@nanoshade/ir";

/** The parts of a texel's address. The level comes first, since the size of the texture depends on it. */
const ADDRESS: readonly TextureRole[] = ["level", "coords", "layer", "sample"];

/** One more than the greatest value that a part of the address can have. */
function limitOf(
  role: TextureRole,
  texture: Expression,
  level: Expression | undefined,
  b: Builder,
  isLevelSafe = true,
): Expression {
  const size = builtinNamed("textureDimensions");
  if (role === "coords") return b.op(isLevelSafe ? size.unguarded : size, texture, ...(level ? [level] : []));
  return b.op(
    role === "level" ? "textureNumLevels" : role === "layer" ? "textureNumLayers" : "textureNumSamples",
    texture,
  );
}

/** The operands of a call, with some parts of its address kept inside the texture. */
export function clampedAddress({ op, args }: BuiltinCall, parts: readonly TextureRole[], b: Builder): Expression[] {
  const roles = textureRoles(op, args);
  const operands = b.pinAll(args);
  for (const role of parts) {
    const position = roles.indexOf(role);
    const operand = operands[position];
    // Every texture has a first level, layer and sample.
    if (position < 0 || (operand.kind === "constant" && operand.op.value === 0)) continue;
    const last = b.op("-", limitOf(role, args[0], operands[roles.indexOf("level")], b, parts.includes("level")), 1);
    operands[position] = b.pin(b.op("min", b.convert(operand, u32), last));
  }
  return operands;
}

function storeIfInside({ op, args }: BuiltinCall, b: Builder): void {
  const operands = b.pinAll(args);
  const [texture, coords, layer] = operands;
  const isBelowLimit = (value: Expression, role: TextureRole): Expression =>
    b.op("all", b.op("<", b.convert(value, u32), limitOf(role, texture, undefined, b)));
  const inPlane = isBelowLimit(coords, "coords");
  const inside = args.length === 4 ? b.op("&", inPlane, isBelowLimit(layer, "layer")) : inPlane;
  b.if(inside, () => b.evaluate(b.op(op.unguarded, ...operands)));
}

/**
 * Hardware may not define an access outside a texture. The IR has a load give some texel that is inside, has a store do
 * nothing, and limits a sampling bias.
 *
 * Before: `textureLoad(t, at, 0)`
 * After:  `textureLoad(t, min(vec2u(at), textureDimensions(t, 0) - 1u), 0)`
 */
export const guardTexels = definePass({
  name: "guard-texels",
  summary: "Keeps texture accesses inside their textures",
  requires: ["external-texture"],
  removes: ["texel-needs-guard"],
  introduces: ["local-declaration"],
  run: rewrite({
    only: FACTS["texel-needs-guard"],
    builtin(call, b) {
      const { op, args } = call;
      if (op.row.texture?.action === "store") return undefined;
      if (op.row.texture?.level !== "biased") return b.op(op.unguarded, ...clampedAddress(call, ADDRESS, b));
      const bias = textureRoles(op, args).indexOf("bias");
      return b.op(op.unguarded, ...args.with(bias, b.op("clamp", args[bias], ...BIAS_RANGE)));
    },
    evaluate({ args: [call] }, b) {
      storeIfInside(call as BuiltinCall, b);
      return [];
    },
  }),
});
