import { reflect } from "nanoshade";
import { afterAll, expect, test } from "vitest";
import { Dawn } from "../support/dawn.ts";
import { pipelineProblem } from "../support/dawn-pipelines.ts";
import { PIPELINE_CASES } from "../support/pipeline-cases.ts";

const dawn = await Dawn.open("null", "default");
afterAll(() => dawn.close());

const problemOf = (source) =>
  pipelineProblem(dawn.device, { source, constants: {}, entries: reflect(source).entryPoints });

test.each(PIPELINE_CASES)("Dawn draws the line in the same place: %s", async (_, within, past) => {
  expect(await problemOf(within)).toBeUndefined();
  expect(await problemOf(past)).toBeDefined();
});
