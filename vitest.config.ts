import { defineConfig } from "vitest/config";

const project = (name: string, include: string[], exclude: string[] = []) => ({
  extends: true as const,
  test: { name, include, exclude: ["**/node_modules/**", ...exclude] },
});

export default defineConfig({
  resolve: { tsconfigPaths: true },
  test: {
    // Nothing keeps state between compilations, so test files can share loaded modules.
    isolate: false,
    testTimeout: 60_000,
    projects: [
      project("unit", ["{packages,passes,examples,test}/**/*.test.ts"], ["test/built/**", "test/oracles/**"]),
      project("built", ["test/built/**/*.test.ts"]),
      project("oracles", ["test/oracles/**/*.test.ts"]),
    ],
  },
});
