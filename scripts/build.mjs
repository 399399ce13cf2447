// Builds dist/: the binary, its worker and the SDK as CommonJS, which starts faster than ES modules.
// esbuild splits code only as ES modules, so it splits first and each chunk is converted after.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, transform } from "esbuild";
import { grammars } from "./grammars.mjs";
import { thirdPartyNotices } from "./notices.mjs";
import { buildDigest, digestOf, projectRoot } from "./source-digest.mjs";

const dist = join(projectRoot, "dist");
const manifest = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"));
// Any change to the code that fills an index gives it a new format, so no one has to remember to say so.
const indexFormat = digestOf("src/model", "src/text", "src/extract", "src/store", "src/indexer", "package-lock.json");

const common = {
  absWorkingDir: projectRoot,
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  outdir: dist,
  outExtension: { ".js": ".cjs" },
  external: Object.keys(manifest.optionalDependencies),
  write: false,
  metafile: true,
  legalComments: "none",
  define: {
    WIKIPLANE_VERSION: JSON.stringify(manifest.version),
    WIKIPLANE_INDEX_FORMAT: JSON.stringify(indexFormat),
    WIKIPLANE_DIST: "__dirname",
  },
};
const results = await Promise.all([
  build({
    ...common,
    format: "esm",
    splitting: true,
    entryPoints: { cli: "src/doors/cli/cli.ts", index: "src/index.ts" },
  }),
  build({
    ...common,
    format: "cjs",
    alias: { "web-tree-sitter": "./node_modules/web-tree-sitter/web-tree-sitter.cjs" },
    entryPoints: { worker: "src/indexer/worker.ts" },
  }),
]);

rmSync(dist, { recursive: true, force: true });
mkdirSync(join(dist, "grammars"), { recursive: true });
for (const { path, text } of results.flatMap((result) => result.outputFiles)) {
  const options = { format: "cjs", platform: "node", target: "node20", supported: { "dynamic-import": false } };
  writeFileSync(path, (await transform(text, { ...options, minifyWhitespace: !process.env.WIKIPLANE_READABLE })).code);
}
chmodSync(join(dist, "cli.cjs"), 0o755);
for (const [name, { file }] of Object.entries(grammars)) {
  copyFileSync(join(projectRoot, "node_modules", file), join(dist, "grammars", `${name}.wasm`));
}
const inputs = results.flatMap((result) => Object.keys(result.metafile.inputs));
writeFileSync(join(dist, "THIRD-PARTY-NOTICES.md"), thirdPartyNotices(inputs));

if (process.argv.includes("--types")) {
  const options = [
    "--noEmit",
    "false",
    "--declaration",
    "--emitDeclarationOnly",
    "--noCheck",
    "--outDir",
    join(dist, "types"),
  ];
  execFileSync(
    process.execPath,
    [join(projectRoot, "node_modules/typescript/bin/tsc"), "-p", projectRoot, ...options],
    { stdio: "inherit" },
  );
}
writeFileSync(join(dist, ".built"), buildDigest());
