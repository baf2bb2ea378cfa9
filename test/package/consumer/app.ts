import type { Reflection } from "nanoshade";
import ported, { bindings } from "./blur.spv";
import code, { reflection } from "./blur.wgsl";

export const imported: [string, Reflection, string, number] = [code, reflection, ported, bindings.length];
