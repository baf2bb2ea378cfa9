import { conversionRange, definePass, FACTS, rewrite, scalarOf } from "@nanoshade/ir";

/**
 * Hardware may not define converting a float to an integer that cannot hold it. The IR gives the nearest value that
 * both types can hold.
 *
 * Before: `u32(x)`
 * After:  `u32(clamp(x, 0.0, 4294967040.0))`
 */
export const guardConversions = definePass({
  name: "guard-conversions",
  summary: "Clamps a float to the range of the integer that it is converted to",
  removes: ["conversion-needs-guard"],
  run: rewrite({
    only: FACTS["conversion-needs-guard"],
    convert({ type, args: [value] }, b) {
      const [low, high] = conversionRange(scalarOf(value.type), scalarOf(type));
      return b.convert(b.op("clamp", value, low, high), scalarOf(type), "unguarded");
    },
  }),
});
