import { loadFunction } from "nanoshade";
import { expect, test } from "vitest";
import code, { type Light, Scene } from "./shaders/scene.wgsl";

const light: Light = { position: [1, 0], color: [4, 2, 0], reach: 2 };

test("a light fades to nothing at its reach", () => {
  const falloff = loadFunction<number>(code, "falloff");
  expect([1, 2, 3, 4].map((x) => falloff(light, [x, 0]))).toEqual([1, 0.25, 0, 0]);
});

test("the shader reads the bytes that the page would send, and lights that are left out are off", () => {
  const bytes = Scene.write({ ambient: [0.5, 0.5, 0.5], lights: [light] });
  const lit = loadFunction(code, "lit", { bindings: [{ group: 0, binding: 0, data: new Uint8Array(bytes) }] });
  expect(lit([1, 1, 1], [0, 0])).toEqual([1.5, 1, 0.5]);
});
