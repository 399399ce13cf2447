// Builds dist/. Each module that is imported lazily becomes one self-contained CommonJS bundle, since a few large
// files start much faster than many shared chunks. So two bundles may each hold a copy of a module.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { setFlagsFromString } from "node:v8";
import { build } from "esbuild";
import { buildKernels } from "./build-kernels.mjs";
import { buildWeb } from "./build-web.mjs";
import { grammars } from "./grammars.mjs";
import { thirdPartyNotices } from "./notices.mjs";
import { buildDigest, digestOf, projectRoot } from "./source-digest.mjs";

const dist = join(projectRoot, "dist");
const manifest = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"));
// Any change to the code that fills an index gives it a new format, so no one has to remember to say so.
const indexFormat = digestOf(
  "src/model",
  "src/text",
  "src/extract",
  "src/store",
  "src/indexer",
  "kernels",
  "package-lock.json",
);

/** What a thread or process is started with, and the bundle that it loads. */
const STARTERS = { worker: "indexer-worker", builder: "operations-builder-child" };
/** The bundles on the way to a quick answer, which get bytecode. */
const QUICK =
  /^(?:doors-cli-(?:main|hook|commands-(?:query|pages|symbols|indexing|serve(?:-index|-http)?))|doors-mcp-server|agents-hook.*|indexer-.*|operations-builder-.*|store-.*|extract-document)$/;

const entries = new Map([
  ["cli", "src/doors/cli/cli.ts"],
  ["index", "src/index.ts"],
  ["loader", "src/project/bundle-loader.ts"],
  [STARTERS.worker, "src/indexer/worker.ts"],
  [STARTERS.builder, "src/operations/builder/child.ts"],
]);
const loading = (name) => `require("./loader.cjs").loadBundle(${JSON.stringify(name)})`;
const lazyBundles = {
  name: "lazy-bundles",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir, namespace, importer }) => {
      if (namespace === "lazy") return { path, external: true };
      if (kind !== "dynamic-import" || !importer.startsWith(join(projectRoot, "src"))) return undefined;
      const source = join(resolveDir, path.replace(/\.js$/, ".ts"));
      const name = relative(join(projectRoot, "src"), source).slice(0, -".ts".length).replace(/[\\/]/g, "-");
      entries.set(name, source);
      return { path: name, namespace: "lazy" };
    });
    onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({ contents: `module.exports = ${loading(path)};` }));
  },
};

rmSync(dist, { recursive: true, force: true });
mkdirSync(join(dist, "grammars"), { recursive: true });
const inputs = [];
// Building the known entries finds more.
for (let built = 0; built < entries.size; ) {
  const round = [...entries].slice(built);
  built = entries.size;
  const { metafile } = await build({
    absWorkingDir: projectRoot,
    entryPoints: Object.fromEntries(round),
    outdir: dist,
    outExtension: { ".js": ".cjs" },
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20",
    supported: { "dynamic-import": false },
    mainFields: ["module", "main"],
    alias: {
      "@modelcontextprotocol/server/_shims": "./src/doors/mcp/sdk-shims.ts",
      "web-tree-sitter": "./node_modules/web-tree-sitter/web-tree-sitter.cjs",
    },
    external: Object.keys(manifest.optionalDependencies),
    plugins: [lazyBundles],
    minifyWhitespace: !process.env.WIKIPLANE_READABLE,
    legalComments: "none",
    metafile: true,
    define: {
      WIKIPLANE_VERSION: JSON.stringify(manifest.version),
      WIKIPLANE_INDEX_FORMAT: JSON.stringify(indexFormat),
      WIKIPLANE_DIST: "__dirname",
    },
  });
  inputs.push(...Object.keys(metafile.inputs));
}
for (const [name, bundle] of Object.entries(STARTERS))
  writeFileSync(join(dist, `${name}.cjs`), `${loading(bundle)};\n`);

const { compileBundle } = createRequire(import.meta.url)(join(dist, "loader.cjs"));
for (const name of [...entries.keys()].filter((each) => QUICK.test(each))) {
  // Every function is compiled now. The flag is restored first, because bytecode is only valid under the same flags.
  setFlagsFromString("--no-lazy");
  const script = compileBundle(name);
  setFlagsFromString("--lazy");
  writeFileSync(join(dist, `${name}.bytecode`), script.createCachedData());
}
chmodSync(join(dist, "cli.cjs"), 0o755);
for (const [name, { file }] of Object.entries(grammars)) {
  copyFileSync(join(projectRoot, "node_modules", file), join(dist, "grammars", `${name}.wasm`));
}
inputs.push(...(await buildKernels(join(dist, "kernels"))));
const hasWeb = !process.argv.includes("--no-web");
if (hasWeb) inputs.push(...(await buildWeb(join(dist, "web"))));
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
if (hasWeb) writeFileSync(join(dist, ".built"), buildDigest());
