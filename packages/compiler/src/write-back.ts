import { type Finished, isBuffer, isTexture, type Job } from "@nanoshade/interpreter";

/** Copies what a run stored into the job's own data. */
export function writeBack({ bindings = [] }: Job, { buffers, textures }: Finished): void {
  for (const [i, { data }] of bindings.filter(isBuffer).entries()) {
    const result = buffers[i].data;
    if (result.buffer !== data.buffer) new Uint8Array(data.buffer, data.byteOffset, data.byteLength).set(result);
  }
  for (const [i, { levels }] of bindings.filter(isTexture).entries()) {
    if (textures[i].levels !== levels)
      for (const [level, texels] of levels.entries()) texels.set(textures[i].levels[level]);
  }
}
