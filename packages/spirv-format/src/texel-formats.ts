/** SPIR-V's image formats, by the names that WebGPU gives them. */
import { valueNamed } from "./names.ts";

const IRREGULAR: Readonly<Record<string, string>> = {
  // SPIR-V has no name for it, so the format of the bound view decides.
  bgra8unorm: "Unknown",
  rgb10a2unorm: "Rgb10A2",
  rgb10a2uint: "Rgb10a2ui",
  rg11b10ufloat: "R11fG11fB10f",
};

const SUFFIXES: Readonly<Record<string, string>> = { unorm: "", snorm: "Snorm", uint: "ui", sint: "i", float: "f" };

export function imageFormatOf(format: string): number {
  const regular = format.replace(/^r(.*\d)(.*)$/, (_, channels, encoding) => `R${channels}${SUFFIXES[encoding]}`);
  return valueNamed("ImageFormat", IRREGULAR[format] ?? regular) as number;
}

/** Whether the format needs the StorageImageExtendedFormats capability. */
export const isExtendedFormat = (format: string): boolean => !/^(rgba(8|32|16(float|.int))|r32|bgra)/.test(format);
