import type { Suite } from "../suite.ts";

export const PORTING: readonly Suite[] = [];
