import { CompileError } from "@nanoshade/pipeline";
import { expect, test } from "vitest";
import { Random, times } from "../../random.ts";
import { checked } from "../front-end.ts";
import { phrasesFor } from "./phrases.ts";
import { allIdioms, writeIdiom } from "./write.ts";

test("most ways to write each idiom are valid", () => {
  const phrases = phrasesFor({ numbers: [], names: new Set() });
  const poor = allIdioms().flatMap((idiom) => {
    const errors = times(20, (seed) => checked(writeIdiom(idiom, phrases, new Random(seed)))).filter(
      (each) => each instanceof CompileError,
    );
    return errors.length > 6 ? `${errors.length}: ${idiom.text.slice(0, 70)}: ${errors[0].message.split("\n")[0]}` : [];
  });
  expect(poor).toEqual([]);
});
