import type { CompileResult } from "./language.ts";
import type { CommonOptions } from "./options.ts";
import type { Languages } from "./request.ts";
import { pipelineFor } from "./route.ts";
import { translateBy } from "./translate-by.ts";

/** As `translateBy`, between any languages. */
export const translate = (input: unknown, languages: Languages, options: CommonOptions): CompileResult<unknown> =>
  translateBy(pipelineFor, input, languages, options);
