import { exponentOf, roundToEven, roundToF16 } from "@nanoshade/ir";

/** Gives `low` for a NaN. */
export const clamp = (value: number, low: number, high: number): number => (value > low ? Math.min(value, high) : low);

/** The nearest unsigned float with five bits of exponent, and this many of fraction. */
function smallFloat(value: number, fraction: number): number {
  if (Number.isNaN(value) || value === Infinity) return value;
  if (value <= 0) return 0;
  const unit = 2 ** (Math.max(exponentOf(value), -14) - fraction);
  return Math.min(roundToEven(value / unit) * unit, (2 - 2 ** -fraction) * 2 ** 15);
}

function channelRounding(encoding: string, bits: number): (value: number) => number {
  const unsigned = 2 ** bits - 1;
  const signed = 2 ** (bits - 1) - 1;
  switch (encoding) {
    case "unorm":
      return (value) => roundToEven(clamp(value, 0, 1) * unsigned) / unsigned;
    case "snorm":
      return (value) => (Number.isNaN(value) ? 0 : (roundToEven(clamp(value, -1, 1) * signed) + 0) / signed);
    case "uint":
      return (value) => clamp(value, 0, unsigned);
    case "sint":
      return (value) => clamp(value, -signed - 1, signed);
    case "ufloat":
      return (value) => smallFloat(value, bits - 5);
    default:
      return bits === 16 ? roundToF16 : (value) => value;
  }
}

/**
 * What reading a texel gives after a value is stored in it, channel by channel. Nothing if WebGPU has no such
 * storage format.
 */
export function texelRounding(format: string): ((value: number, channel: number) => number) | undefined {
  const [, layout, encoding] = /^((?:[rgba]+\d+)+)(unorm|snorm|uint|sint|ufloat|float)$/.exec(format) ?? [];
  if (!layout) return undefined;
  const channels = [...layout.matchAll(/([rgba]+)(\d+)/g)].flatMap(([, names, bits]) =>
    [...names].map(() => channelRounding(encoding, Number(bits))),
  );
  return (value, channel) => channels[channel]?.(value) ?? (channel === 3 ? 1 : 0);
}
