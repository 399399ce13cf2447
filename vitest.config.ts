import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // What the build defines, for the tests that import from src/.
  define: {
    WIKIPLANE_VERSION: '"0.0.0"',
    WIKIPLANE_INDEX_FORMAT: '"test"',
    WIKIPLANE_DIST: JSON.stringify(fileURLToPath(new URL("dist", import.meta.url))),
  },
  test: {
    include: ["test/**/*.test.ts"],
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 120_000,
    // The built package is run as Node would run it.
    server: { deps: { external: [/\/dist\//] } },
  },
});
