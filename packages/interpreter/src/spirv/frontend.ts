import type { Frontend } from "../machine/executable.ts";
import { RunError } from "../outcome.ts";

export function spirvFrontend(_words: Uint32Array): Frontend {
  throw new RunError("unsupported", "SPIR-V cannot be interpreted yet");
}
