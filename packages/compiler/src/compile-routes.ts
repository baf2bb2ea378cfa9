/** Chooses the pipeline for an input and its options. */

import type { ByStage } from "@nanoshade/ir";
import type { Pipeline, RunResult } from "@nanoshade/pipeline";
import { emitWgsl, minify } from "@nanoshade/wgsl";
import { isStages, type Shader, type Stages, type ToSpirv, type ToWgsl } from "./compile-options.ts";
import { linkingToSpirv, linkingToWgsl } from "./linked-pipelines.ts";
import { spirvToSpirvOptimized, spirvToWgslOptimized, wgslToSpirvOptimized, wgslToWgslOptimized } from "./optimize.ts";
import { wgslToSpirv, wgslToWgsl } from "./pipelines.ts";
import { spirvToSpirv, spirvToWgsl } from "./spirv-pipelines.ts";

/** The ways to one output. Composing a pipeline takes time, so each that is derived waits until it is needed. */
interface Routes<Out, Options> {
  fromWgsl(): Pipeline<string, Out, Options>;
  fromSpirv(): Pipeline<Uint32Array, Out, Options>;
  fromStages(): Pipeline<ByStage<Uint32Array>, Out, Options>;
}

type WgslOptions = Omit<ToWgsl, "to">;
type ToText<In> = Pipeline<In, string, WgslOptions>;

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

function wgslRoutes(
  fromWgsl: ToText<string>,
  fromSpirv: ToText<Uint32Array>,
  isMinified: boolean,
): Routes<string, WgslOptions> {
  const ending = <In>(base: ToText<In>): ToText<In> => (isMinified ? base.replace(emitWgsl, minify) : base);
  return {
    fromWgsl: once(() => ending(fromWgsl)),
    fromSpirv: once(() => ending(fromSpirv)),
    fromStages: once(() => ending(linkingToWgsl(fromSpirv))),
  };
}

function spirvRoutes(
  fromWgsl: Pipeline<string, Uint32Array, ToSpirv>,
  fromSpirv: Pipeline<Uint32Array, Uint32Array, ToSpirv>,
): Routes<Uint32Array, ToSpirv> {
  return { fromWgsl: () => fromWgsl, fromSpirv: () => fromSpirv, fromStages: once(() => linkingToSpirv(fromSpirv)) };
}

const TO_WGSL = [false, true].map((isMinified) => ({
  plain: wgslRoutes(wgslToWgsl, spirvToWgsl, isMinified),
  optimizing: wgslRoutes(wgslToWgslOptimized, spirvToWgslOptimized, isMinified),
}));

const TO_SPIRV = {
  plain: spirvRoutes(wgslToSpirv, spirvToSpirv),
  optimizing: spirvRoutes(wgslToSpirvOptimized, spirvToSpirvOptimized),
};

export const routesToWgsl = (options: WgslOptions): Routes<string, WgslOptions> =>
  TO_WGSL[options.minify ? 1 : 0][options.optimize ? "optimizing" : "plain"];

export const routesToSpirv = ({ optimize }: ToSpirv): Routes<Uint32Array, ToSpirv> =>
  TO_SPIRV[optimize ? "optimizing" : "plain"];

/** Runs the route that suits the input. The reader takes bytes as well as words, in either order. */
export function take<Out, Options extends object>(
  routes: Routes<Out, Options>,
  input: Shader | Stages,
  options: Options,
): RunResult<Out> {
  if (typeof input === "string") return routes.fromWgsl().run(input, options);
  if (isStages(input)) return routes.fromStages().run(input as ByStage<Uint32Array>, options);
  return routes.fromSpirv().run(input as Uint32Array, options);
}
