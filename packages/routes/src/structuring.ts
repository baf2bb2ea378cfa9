import { pipeline } from "@nanoshade/pipeline";
import {
  eliminateLabels,
  eliminatePhis,
  makeReducible,
  nestExpressions,
  placeLocals,
  recoverLoops,
  structurize,
  unwindKills,
} from "@nanoshade/structurize";

/** Any jumps to ifs, loops and switches. */
export const structure = pipeline(eliminatePhis, makeReducible, structurize, eliminateLabels);

/** Graph to a Tree that reads as a person would write it. */
export const graphToTree = pipeline(unwindKills, structure, nestExpressions, recoverLoops, placeLocals);
