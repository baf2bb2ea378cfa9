import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { upTo } from "../../../../test/support/legalize.ts";
import { checkBarriers } from "./check-barriers.ts";

test("accepts a shader that WGSL accepted, after it has been through SPIR-V", () => {
  checkPass(upTo(checkBarriers), { runs: 16, inputs: 1 });
});
