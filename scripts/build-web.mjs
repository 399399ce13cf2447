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

const CACHE = join(projectRoot, "node_modules", ".cache", "wikiplane-web");
const KEPT_MS = 7 * 24 * 3600_000;

/** Puts the web app in `folder`, and returns the files that went into it. */
export async function buildWeb(folder) {
  mkdirSync(CACHE, { recursive: true });
  const own = digestOf("web", "scripts/build-web.mjs", "package-lock.json");
  const isCurrent = (name) => name.startsWith(own) && name === nameOf(own, inputsOf(name));
  const name = readdirSync(CACHE).find(isCurrent) ?? (await buildAndKeep(own));
  cpSync(join(CACHE, name, "web"), folder, { recursive: true });
  return inputsOf(name);
}

function inputsOf(name) {
  return JSON.parse(readFileSync(join(CACHE, name, "inputs.json"), "utf8"));
}

/** A few modules of src/ run in the browser too, and only a build tells which. */
function nameOf(own, inputs) {
  const shared = inputs.filter((input) => input.startsWith("src/") && existsSync(join(projectRoot, input)));
  return `${own}-${digestOf(...shared)}`;
}

async function buildAndKeep(own) {
  for (const old of readdirSync(CACHE).map((name) => join(CACHE, name))) {
    const builtMs = statSync(old, { throwIfNoEntry: false })?.mtimeMs;
    if (Date.now() - builtMs > KEPT_MS) rmSync(old, { recursive: true, force: true });
  }
  const draft = mkdtempSync(join(CACHE, "draft-"));
  try {
    const inputs = await runVite(join(draft, "web"));
    writeFileSync(join(draft, "inputs.json"), JSON.stringify(inputs));
    const name = nameOf(own, inputs);
    // Another build may have got there first.
    if (!existsSync(join(CACHE, name))) renameSync(draft, join(CACHE, name));
    return name;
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
