import { afterAll, describe, expect, it } from "vitest";
import { SetupError } from "../support/oracles.ts";
import { Sandbox } from "./sandbox.ts";

describe("Sandbox", () => {
  const sandbox = new Sandbox(new URL("sandbox.fixture.ts", import.meta.url), [], 1.5);
  afterAll(() => sandbox.close());

  it("reports a crash, and carries on", async () => {
    expect(await sandbox.run("crash")).toEqual({ message: "the process crashed with SIGKILL", detail: "last words" });
    expect(await sandbox.run("pass")).toBeUndefined();
  });

  it("reports a hang, and carries on", async () => {
    expect(await sandbox.run("hang")).toEqual({ message: "no answer within 1.5 s", detail: "" });
    expect(await sandbox.run("pass")).toBeUndefined();
  });

  it("does not count a missing tool as a failed case", async () => {
    await expect(sandbox.run("lack")).rejects.toThrow(SetupError);
  });
});
