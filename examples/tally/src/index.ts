import { defineLanguage } from "nanoshade";
import { expandComplement } from "./expand-complement.ts";
import { readTally } from "./read.ts";
import { tallyText } from "./syntax.ts";
import { writeTally } from "./write.ts";

/** Give it to `compile` as `from` or `to`, to `checkPass` in `languages`, or to `run-pipeline.ts` with `--language`. */
export const tally = defineLanguage({
  programs: tallyText,
  extensions: [".tally"],
  frontEnd: { read: readTally },
  backEnd: { lower: expandComplement, write: writeTally },
});
