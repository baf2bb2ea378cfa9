/** Installs the native tools that conformance runs and `pnpm test:oracles` compare against. */
import { spawnSync } from "node:child_process";
import { ORACLES_DIRECTORY } from "../test/support/oracles.ts";

const PACKAGES = ["spirv-tools", "glslang", "spirv-headers", "mesa-lavapipe", "libvulkan-loader"];

const { error, status } = spawnSync(
  "micromamba",
  ["create", "--yes", "--prefix", ORACLES_DIRECTORY, "--override-channels", "--channel", "conda-forge", ...PACKAGES],
  { stdio: "inherit" },
);
if (error) {
  console.error(`Could not start micromamba (${error.message}).`);
  console.error("Install it (for example, `brew install micromamba`), put it on PATH, and run `pnpm oracles` again.");
}
process.exitCode = status ?? 1;
