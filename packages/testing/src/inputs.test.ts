import { prepare } from "@nanoshade/interpreter";
import { expect, test } from "vitest";
import { bound, fixture } from "../../../test/support/spirv-fixture.ts";
import { generateJob } from "./inputs.ts";

test("buffers that share a slot get one binding, which fits the largest", () => {
  const block = (name, type) => ({
    annotations: `OpDecorate %${name}Block Block\nOpMemberDecorate %${name}Block 0 Offset 512\n${bound(name, 1)}\n`,
    declarations: `%${name}Block = OpTypeStruct %${type}\n%${name} = OpVariable %_ptr_StorageBuffer_${name}Block StorageBuffer\n`,
    body: `%${name}Value = OpLoad %${name}Block %${name}\n`,
  });
  const [small, large] = [block("small", "uint"), block("large", "v4float")];
  const words = fixture({
    annotations: small.annotations.replace("512", "0") + large.annotations,
    declarations: small.declarations + large.declarations,
    body: small.body + large.body,
  });
  const prepared = prepare(words);
  const job = generateJob(words, prepared.interfaceOf("main"), 1);
  expect(job.bindings.filter(({ binding }) => binding === 1)).toHaveLength(1);
  expect(prepared.run(job).status).toBe("finished");
});
