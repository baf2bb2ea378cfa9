import type { Suite } from "./suite.ts";
import { BAD_INPUT } from "./suites/bad-input.ts";
import { CONTROL_FLOW } from "./suites/control-flow.ts";
import { GENERATED } from "./suites/generated.ts";
import { GLSL_PROGRAMS } from "./suites/glsl-programs.ts";
import { OPTIMIZING } from "./suites/optimizing.ts";
import { PORTING } from "./suites/porting.ts";
import { READING_GLSL } from "./suites/reading-glsl.ts";
import { REDUCING } from "./suites/reducing.ts";
import { RUNNING } from "./suites/running.ts";
import { TRANSLATING } from "./suites/translating.ts";
import { WRITING_GLSL } from "./suites/writing-glsl.ts";

export const SUITES: readonly Suite[] = [
  ...TRANSLATING,
  ...RUNNING,
  ...GENERATED,
  ...CONTROL_FLOW,
  ...PORTING,
  ...GLSL_PROGRAMS,
  ...OPTIMIZING,
  ...REDUCING,
  ...READING_GLSL,
  ...WRITING_GLSL,
  ...BAD_INPUT,
];
