import type { Global, PointerType } from "@nanoshade/ir";
import type { CommonOptions } from "@nanoshade/routes";

export type MinifyOptions = Pick<CommonOptions, "keepNames">;

export const isSetByHost = ({ group, symbol }: Global): boolean =>
  group !== undefined || (symbol.type as PointerType).space === "immediate";
