import { CompileError } from "@nanoshade/pipeline";
import { expect, test } from "vitest";
import { assert } from "../../../../../examples/assert.ts";
import { average, bump, repeat, swap, sync } from "../../../../../test/support/constructs.ts";
import { dialectOf } from "../../dialect.ts";
import { Random } from "../../random.ts";
import { checked } from "../front-end.ts";
import { idiomsOf } from "./constructs.ts";
import { writeIdiom } from "./write.ts";

test.each([swap, repeat, bump, average, sync, assert])(
  "the shaders around $name are valid, and use it",
  (construct) => {
    const [constructs, random] = [[construct], new Random(0)];
    for (const idiom of idiomsOf(constructs, random).slice(0, 30)) {
      const tree = checked(writeIdiom(idiom, {}, random), dialectOf({ constructs }));
      if (tree instanceof CompileError) throw tree;
      // A builtin of constants alone is evaluated.
      if (construct !== average) expect(construct.holds(tree)).toBe(true);
    }
  },
);
