import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 120_000,
    // The built package is run as Node would run it.
    server: { deps: { external: [/\/dist\//] } },
  },
});
