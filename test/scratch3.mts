// @ts-nocheck
import { pipelineFor, reflect } from "nanoshade";
import { glsl } from "nanoshade/glsl";
import { wgsl } from "nanoshade/wgsl";
import { hostContracts } from "../passes/glsl/src/write/result.ts";
import { Corpus } from "./support/corpus.ts";
import { openGlslang } from "./support/glslang-library.ts";
import { openVulkan } from "./support/vulkan.ts";
import { expectResults } from "./conformance/routes/execute.ts";
const glslang = openGlslang(), vk = openVulkan();
const route = pipelineFor({ from: wgsl, to: glsl }).remove("check-webgl");
let n = 0, ok = 0;
for (const c of new Corpus("/work/shared/corpus").wgslExecution()) {
  if (/f16|atomic|var<workgroup|<immediate|texture/.test(c.source)) continue;
  if (!/Bit|Zeros|pack|ldexp|select|fma|array|layout|struct/i.test(c.id) || n++ % 2) continue;
  let text;
  try {
    const r = route.run(c.source, { entryPoint: c.entryPoint, constants: c.constants });
    const size = reflect(c.source, { constants: c.constants }).entryPoints.find(e => e.name === c.entryPoint).workgroupSize;
    text = r.output.replace("#version 300 es", `#version 450\nlayout(local_size_x=${size[0]},local_size_y=${size[1]},local_size_z=${size[2]}) in;`);
    for (const b of r.recorded(hostContracts)[0].uniformBlocks) text = text.replace(new RegExp(`\\) ([a-z ]+) ${b.name} \\{`), `, set=${b.group}, binding=${b.binding}) $1 ${b.name} {`);
    expectResults(c, vk.run({ ...c, entryPoint: "main", words: glslang.compile(text, "compute") })); ok++;
  } catch (e) { console.log(c.id, e.message.slice(0, 150), e.detail); }
}
console.log(ok, n);
