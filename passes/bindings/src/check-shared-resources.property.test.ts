import { test } from "vitest";
import { checkLinkedUpTo } from "../../../test/support/linking.ts";
import { checkSharedResources } from "./check-shared-resources.ts";

test("accepts stages that only read what they share", () => {
  checkLinkedUpTo(checkSharedResources);
});
