export const MAX_F32 = 3.4028234663852886e38;
export const MAX_F16 = 65504;

const scratch = new DataView(new ArrayBuffer(8));

export function f32ToBits(value: number): number {
  scratch.setFloat32(0, value);
  return scratch.getUint32(0);
}

export function f32FromBits(bits: number): number {
  scratch.setUint32(0, bits);
  return scratch.getFloat32(0);
}

/** The `e` for which a finite, non-zero magnitude lies in [2^e, 2^(e+1)). */
export function exponentOf(value: number): number {
  scratch.setFloat64(0, value);
  const biased = (scratch.getUint16(0) >> 4) & 0x7ff;
  return biased > 0 || value === 0 ? biased - 1023 : exponentOf(value * 2 ** 64) - 64;
}

/** 2^exponent, exactly, for exponents from -1022 to 1023. `**` is not exact on every engine. */
function powerOfTwo(exponent: number): number {
  scratch.setUint32(0, (exponent + 1023) << 20);
  scratch.setUint32(4, 0);
  return scratch.getFloat64(0);
}

/** `value * 2^exponent`, also where the power alone would be out of range. */
export function scaleByPowerOfTwo(value: number, exponent: number): number {
  const bounded = Math.max(-3000, Math.min(exponent, 3000));
  const third = Math.trunc(bounded / 3);
  return value * powerOfTwo(third) * powerOfTwo(third) * powerOfTwo(bounded - 2 * third);
}

export function roundToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** The nearest f16, as `Math.fround` gives the nearest f32. */
export function roundToF16(value: number): number {
  if (!Number.isFinite(value)) return value;
  const unit = powerOfTwo(Math.max(exponentOf(value), -14) - 10);
  const rounded = roundToEven(value / unit) * unit;
  return Math.abs(rounded) > MAX_F16 ? rounded * Infinity : rounded;
}

export function f16ToBits(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  const magnitude = Math.abs(roundToF16(value));
  if (magnitude === Infinity) return sign | 0x7c00;
  const exponent = Math.max(exponentOf(magnitude), -14);
  // The leading one of a normal number carries into the exponent field.
  return sign | (((exponent + 14) << 10) + magnitude * powerOfTwo(10 - exponent));
}

export function f16FromBits(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const biased = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (biased === 31) return fraction === 0 ? sign * Infinity : Number.NaN;
  return sign * (biased === 0 ? fraction : fraction + 1024) * powerOfTwo(Math.max(biased, 1) - 25);
}
