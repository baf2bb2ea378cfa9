import type { Suite } from "../suite.ts";

export const RUNNING: readonly Suite[] = [];
