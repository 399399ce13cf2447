// Builds the workbench. Vite takes longer than all the rest, so its output is kept under a digest of what went in.
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, relative } from "node:path";
import { digestOf, projectRoot } from "./source-digest.mjs";

/** The modules of src/ that run in the browser too. Of the others, web/ may import only types. */
const SHARED = [
  "src/extract/markdown/links.ts",
  "src/formats/citations.ts",
  "src/model/collections.ts",
  "src/model/paths.ts",
  "src/text/lines.ts",
];
const CACHE = join(projectRoot, "node_modules", ".cache", "wikiplane-web");
const KEPT_MS = 7 * 24 * 3600_000;

/** Puts the web app in `folder`, and returns the files that went into it. */
export async function buildWeb(folder) {
  const kept = join(CACHE, digestOf("web", ...SHARED, "scripts/build-web.mjs", "package-lock.json"));
  if (!existsSync(kept)) await buildInto(kept);
  cpSync(join(kept, "web"), folder, { recursive: true });
  return JSON.parse(readFileSync(join(kept, "inputs.json"), "utf8"));
}

async function buildInto(kept) {
  mkdirSync(CACHE, { recursive: true });
  for (const old of readdirSync(CACHE).map((name) => join(CACHE, name))) {
    const builtMs = statSync(old, { throwIfNoEntry: false })?.mtimeMs;
    if (Date.now() - builtMs > KEPT_MS) rmSync(old, { recursive: true, force: true });
  }
  const draft = mkdtempSync(`${kept}-`);
  try {
    const inputs = await runVite(join(draft, "web"));
    const strays = inputs.filter((input) => input.startsWith("src/") && !SHARED.includes(input));
    if (strays.length > 0) throw new Error(`web/ runs code that SHARED does not list: ${strays.join(", ")}`);
    writeFileSync(join(draft, "inputs.json"), JSON.stringify(inputs));
    // Another build may have got there first.
    if (!existsSync(kept)) renameSync(draft, kept);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

async function runVite(outDir) {
  // A test runner sets this, and React would then be built for development.
  process.env.NODE_ENV = "production";
  const [{ build }, { default: react }] = await Promise.all([import("vite"), import("@vitejs/plugin-react")]);
  const root = join(projectRoot, "web");
  const { output } = await build({
    root,
    configFile: false,
    logLevel: "warn",
    plugins: [react()],
    build: {
      outDir,
      emptyOutDir: false,
      // The first browsers with `light-dark()`.
      target: ["chrome123", "firefox120", "safari17.5"],
      modulePreload: { polyfill: false },
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      rolldownOptions: { input: [join(root, "index.html"), join(root, "settings.html")] },
    },
  });
  const modules = output.flatMap(({ moduleIds = [] }) => moduleIds).filter((id) => !id.startsWith("\0"));
  return [...new Set(modules)].map((id) =>
    relative(projectRoot, id)
      .replaceAll("\\", "/")
      .replace(/^.*?(?=node_modules\/)/, ""),
  );
}
