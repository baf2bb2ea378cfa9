import { Decoration, decode, encodeNumber, InstructionReader, Op } from "@nanoshade/spirv-format";

/** Values by `SpecId`. Each is converted to the type of its constant, and any number but zero is `true`. */
export type SpecializationValues = Readonly<Record<number, number>>;

/** A `VkSpecializationInfo`. */
interface SpecializationInfo {
  readonly count: number;
  readonly entries: readonly { id: number; offset: number; size: number }[];
  readonly byteLength: number;
  readonly data: Uint32Array;
}

export function specializationInfo(words: Uint32Array, values: SpecializationValues): SpecializationInfo | null {
  if (Object.keys(values).length === 0) return null;
  const specIds = new Map<number, number>();
  const entries: { id: number; offset: number; size: number }[] = [];
  const data: number[] = [];
  const reader = new InstructionReader(decode(words));
  for (let entry = reader.nextInstruction(); entry; entry = reader.nextInstruction()) {
    const [, first, second, third] = words.subarray(reader.start, reader.end);
    if (entry.value === Op.Decorate && second === Decoration.SpecId) specIds.set(first, third);
    const isBoolean = entry.value === Op.SpecConstantTrue || entry.value === Op.SpecConstantFalse;
    const id = isBoolean || entry.value === Op.SpecConstant ? specIds.get(second) : undefined;
    // Constants can share an id, which Vulkan takes only once.
    if (id === undefined || !(id in values) || entries.some((each) => each.id === id)) continue;

    while (reader.nextOperand());
    const value = values[id];
    entries.push({ id, offset: 4 * data.length, size: isBoolean ? 4 : reader.numberType.width / 8 });
    if (isBoolean) data.push(value === 0 ? 0 : 1);
    else if (!encodeNumber(Object.is(value, -0) ? "-0" : `${value}`, reader.numberType, data)) {
      throw new Error(`${value} does not fit the constant with SpecId ${id}`);
    }
  }
  const unknown = Object.keys(values).find((key) => !entries.some(({ id }) => id === Number(key)));
  if (unknown) throw new Error(`no constant has SpecId ${unknown}`);
  return { count: entries.length, entries, byteLength: 4 * data.length, data: Uint32Array.from(data) };
}
