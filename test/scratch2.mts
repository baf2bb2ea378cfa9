// @ts-nocheck
import { compile, reflect } from "nanoshade";
import { glsl } from "nanoshade/glsl";
import { generateWgsl } from "nanoshade/testing";
import { openGlslang } from "./support/glslang-library.ts";
const glslang = openGlslang(); const seen = {};
for (let seed = 0; seed < +process.argv[2]; seed++) {
  const source = generateWgsl(seed, seed % 2 ? { weights: { awkwardNames: 5, shadowing: 5 } } : {});
  const r = reflect(source); const constants = Object.fromEntries(r.overrides.filter(o => o.required).map(o => [o.key, 1]));
  for (const { name } of r.entryPoints) { let out;
    try { out = compile(source, { to: glsl, entryPoint: name, constants, glslVersion: "450" }); glslang.compile(out.output, out.stage); }
    catch (e) { const k = e.message.replace(/\d+/g, "N").slice(0, 100); if ((seen[k] = (seen[k] ?? 0) + 1) < 4) console.log(seed, e.message.slice(0, 200), out?.output.split("\n")[/0:(\d+)/.exec(e.message)?.[1] - 1]); }
  }
}
console.log(seen);
