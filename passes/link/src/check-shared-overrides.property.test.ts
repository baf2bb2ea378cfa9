import { test } from "vitest";
import { checkLinkedUpTo } from "../../../test/support/linking.ts";
import { checkSharedOverrides } from "./check-shared-overrides.ts";

test("accepts stages that agree", () => {
  checkLinkedUpTo(checkSharedOverrides);
});
