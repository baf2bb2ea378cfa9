import type { Suite } from "../suite.ts";

export const OPTIMIZING: readonly Suite[] = [];
