import { type ByStage, definePass, stagesLanguage } from "@nanoshade/ir";
import type { Context, Source } from "@nanoshade/pipeline";
import { glslSourceLanguage } from "../languages.ts";
import type { InterfaceOptions } from "./options.ts";

const SAMPLERS = { "2d": "sampler2D", "3d": "sampler3D", cube: "samplerCube" };

const INPUTS = `#version 300 es
#define HW_PERFORMANCE 1
precision highp float;
precision highp int;
precision highp sampler3D;
uniform vec3 iResolution;
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate;
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];
`;

/** The author's macros still hold here, so its names are unlikely ones. */
const MAIN = `layout(location = 0) out vec4 shadertoyOutput;
void main() { vec4 shadertoyColor; mainImage(shadertoyColor, gl_FragCoord.xy); shadertoyOutput = shadertoyColor; }
`;

/** One triangle that covers the target, and needs no buffer. */
const VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }
`;

function withInputs(source: Source, file: string, { shadertoy }: InterfaceOptions): Source {
  const { channels = [] } = typeof shadertoy === "object" ? shadertoy : {};
  const samplers = [0, 1, 2, 3].map((i) => `uniform highp ${SAMPLERS[channels[i] ?? "2d"]} iChannel${i};\n`);
  const pasted = typeof source === "string" ? [{ file, text: source }] : source;
  return [
    { file: "<shadertoy inputs>", text: INPUTS + samplers.join("") },
    ...pasted,
    { file: "<shadertoy main>", text: MAIN },
  ];
}

/**
 * Shadertoy puts declarations and a `main` around the author's text. Given the option `shadertoy`, so does this, in files
 * of their own, so that no line of the text moves.
 *
 * Before: `void mainImage(out vec4 color, in vec2 coord) { … }`
 * After:  `uniform vec3 iResolution; …`, that text, and `void main() { … }`
 */
export const completeShadertoy = definePass({
  name: "complete-shadertoy",
  summary: "Declares what Shadertoy gives a shader, if that is asked for",
  from: glslSourceLanguage,
  run: (source: Source, { options }: Context<InterfaceOptions>) =>
    options.shadertoy ? withInputs(source, "", options) : source,
});

/** The same for the fragment stage of a program, which also gets a vertex stage if it has none. */
export const completeShadertoyStages = definePass({
  name: "complete-shadertoy-stages",
  summary: "Makes a whole program of a Shadertoy shader, if that is asked for",
  from: stagesLanguage(glslSourceLanguage),
  run(stages: ByStage<Source>, { options }: Context<InterfaceOptions>) {
    const { vertex = VERTEX, fragment } = stages;
    if (!options.shadertoy || fragment === undefined) return stages;
    return { ...stages, vertex, fragment: withInputs(fragment, "fragment", options) };
  },
});
