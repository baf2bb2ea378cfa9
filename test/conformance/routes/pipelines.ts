import type { EntryPointInfo } from "nanoshade";
import type { Program } from "../../support/corpus.ts";
import { pipelineProblem } from "../../support/dawn-pipelines.ts";
import { Failure, type Route } from "../suite.ts";

/** A vertex shader that gives a fragment shader just what it takes. */
function vertexFor({ inputs }: EntryPointInfo): string {
  const members = inputs.flatMap(({ location, interpolation, sampling, type }) => {
    const attribute = interpolation ? `@interpolate(${[interpolation, sampling].filter(Boolean)})` : "";
    return location === undefined ? [] : `@location(${location}) ${attribute} v${location}: ${type.name},`;
  });
  return `\nstruct Made_ { @builtin(position) at: vec4<f32>, ${members.join(" ")} }\n@vertex fn made_() -> Made_ { return Made_(); }`;
}

/** Under the default limits, Dawn makes just those pipelines that `check` accepts: of each entry point, and of each pair. */
export const pipelinesAgree: Route<Program<string>> = async ({ source: original }, tools) => {
  const { check, reflect } = await tools.library();
  const { device } = await tools.dawnWithDefaultLimits();
  const { entryPoints, overrides } = reflect(original);
  const constants = Object.fromEntries(overrides.filter(({ required }) => required).map(({ key }) => [key, 1]));
  const compare = async (source: string, entries: readonly EntryPointInfo[]): Promise<void> => {
    const names = Object.fromEntries(entries.map(({ stage, name }) => [stage, name]));
    const ours = check(source, { limits: "default", entryPoints: names, constants }).find(
      ({ severity }) => severity === "error",
    );
    const theirs = await pipelineProblem(device, { source, constants, entries });
    if (!ours !== !theirs)
      throw new Failure(
        ours ? `only we refuse: ${ours.code}` : `only Dawn refuses: ${theirs?.split("\n")[0]}`,
        `${Object.values(names)}: ${ours?.message ?? theirs}`,
      );
  };
  for (const entry of entryPoints) {
    if (entry.stage !== "fragment") await compare(original, [entry]);
    else {
      const source = original + vertexFor(entry);
      for (const vertex of reflect(source).entryPoints.filter(({ stage }) => stage === "vertex"))
        await compare(source, [vertex, entry]);
    }
  }
};
