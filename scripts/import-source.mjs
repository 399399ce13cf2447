import { createRequire } from "node:module";
import { join } from "node:path";
import { compileFunction } from "node:vm";
import { build } from "esbuild";
import { projectRoot } from "./source-digest.mjs";

/** The exports of a module that imports from src/, for reading definitions without a build of the package. */
export async function importSource(path) {
  const { outputFiles } = await build({
    absWorkingDir: projectRoot,
    entryPoints: [path],
    bundle: true,
    write: false,
    format: "cjs",
    platform: "node",
    packages: "external",
    supported: { "dynamic-import": false },
    define: {
      WIKIPLANE_VERSION: '""',
      WIKIPLANE_INDEX_FORMAT: '""',
      WIKIPLANE_DIST: JSON.stringify(join(projectRoot, "dist")),
    },
  });
  const module = { exports: {} };
  compileFunction(outputFiles[0].text, ["module", "require"])(module, createRequire(import.meta.url));
  return module.exports;
}
