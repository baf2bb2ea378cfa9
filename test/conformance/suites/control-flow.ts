import type { Suite } from "../suite.ts";

export const CONTROL_FLOW: readonly Suite[] = [];
