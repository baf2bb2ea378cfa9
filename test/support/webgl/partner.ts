/** Writes, in WGSL, the other stage that an entry point needs in order to draw. */
import type { EntryPointInfo, StageVariable } from "nanoshade";

const located = (variables: readonly StageVariable[]): StageVariable[] =>
  variables.filter(({ location }) => location !== undefined);

function member({ location, interpolation = "perspective", sampling, type }: StageVariable): string {
  return `@location(${location}) @interpolate(${interpolation}${sampling ? `, ${sampling}` : ""}) v${location}: ${type.name},`;
}

const struct = (variables: readonly StageVariable[]): string =>
  `struct Varyings { @builtin(position) position: vec4f, ${variables.map(member).join(" ")} }`;

/** Covers most of the picture, and gives each input values that differ from those of the others. */
function vertexFor(inputs: readonly StageVariable[]): string {
  const values = inputs.map(({ location = 0, type, sampling }) => {
    const wave = `(0.55 + 0.45 * corner.xyyx * vec4f(1, 1, -0.5, -0.25) + ${(location % 5) / 16})`;
    // Any vertex may give a value that is sampled at `either`, so those of a triangle must agree.
    const count = `(vec4u(index${sampling === "either" ? " / 3" : ""}) + vec4u(0, 1, 2, 3)) % 3`;
    const all = type.name.includes("f32") && sampling !== "either" ? wave : count;
    return `${type.name}((${all}).${"xyzw".slice(0, type.count ?? 1)})`;
  });
  return `${struct(inputs)}
    @vertex fn partner(@location(0) corner: vec4f, @builtin(vertex_index) index: u32) -> Varyings {
      return Varyings(vec4f(corner.xy, corner.z * 0.5 + 0.25, 1), ${values.join(", ")});
    }`;
}

/** Shows every output, the depth and the facing, in colours that a small error in any of them changes. */
function fragmentFor(outputs: readonly StageVariable[]): string {
  const terms = outputs.flatMap(({ location = 0, type }) =>
    Array.from({ length: type.count ?? 1 }, (_, i) => {
      const value = `f32(given.v${location}${type.count ? `[${i}]` : ""})`;
      return `sum[${(location + i) % 3}] += ${value} / (1 + abs(${value})) * ${1 + (location % 4) / 4};`;
    }),
  );
  return `${struct(outputs)}
    @fragment fn partner(given: Varyings, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
      var sum = vec3f(given.position.xy / 32, given.position.w);
      ${terms.join("\n")}
      return vec4f(0.5 + 0.5 * sin(2 * sum), 0.5 * given.position.z + select(0, 0.5, isFront));
    }`;
}

/** Its entry point is called `partner`. */
export const partnerOf = ({ stage, inputs, outputs }: EntryPointInfo): string =>
  stage === "vertex" ? fragmentFor(located(outputs)) : vertexFor(located(inputs));
