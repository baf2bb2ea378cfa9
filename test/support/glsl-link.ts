/** Shorthands for the tests of GLSL's interface. */
import { check, compile } from "nanoshade";
import { type GlslOptions, glsl } from "nanoshade/glsl";

type Stages = Partial<Record<"vertex" | "fragment" | "compute", string>>;

/** The text starts on line 2. */
export const es3 = (text: string, version = 300): string => `#version ${version} es\nprecision highp float; ${text}`;

export const ANY_VERTEX = es3("void main() { gl_Position = vec4(0); }");

export const ported = (stages: Stages, options: GlslOptions = {}) =>
  compile(stages, { from: glsl, to: "wgsl", ...options });

/** Each diagnostic and note, with its place. */
export const said = (stages: Stages, options: GlslOptions = {}): string[] =>
  check(stages, { from: glsl, ...options })
    .flatMap((diagnostic) => [diagnostic, ...diagnostic.notes])
    .map(({ file, line, message }) => `${file}:${line} ${message}`);
