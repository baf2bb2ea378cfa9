import type { Suite } from "../suite.ts";

export const GENERATED: readonly Suite[] = [];
