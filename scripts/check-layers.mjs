// A folder of src/ imports only from those before it in this list.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { cruise } from "dependency-cruiser";
import { projectRoot } from "./source-digest.mjs";

const LAYERS = [
  "model",
  "text",
  "project",
  "extract",
  "formats",
  "llm",
  "store",
  "indexer",
  "remote",
  "retrieve",
  "audit",
  "author",
  "agents",
  "operations",
  "doors",
  "index.ts",
];

process.chdir(projectRoot);
const { output } = await cruise(["src"], { tsPreCompilationDeps: true, doNotFollow: "node_modules" });
const modules = output.modules.filter(({ source }) => source.startsWith("src/") && !source.endsWith(".d.ts"));
const layerOf = (path) => LAYERS.indexOf(path.split("/")[1]);
const faults = modules.flatMap(({ source, dependencies }) => [
  ...(layerOf(source) < 0 ? [`${source} is in no layer`] : []),
  ...dependencies
    .filter(({ couldNotResolve, module }) => couldNotResolve && module.startsWith("."))
    .map(({ module }) => `${source}: cannot resolve ${module}`),
  ...dependencies
    .filter(({ resolved }) => resolved.startsWith("src/") && layerOf(resolved) > layerOf(source))
    .map(({ resolved }) => `${source} imports ${resolved}, which is in a later layer`),
]);

// Without a TypeScript that it can use, the cruiser reads nothing and finds no fault.
const expected = readdirSync(join(projectRoot, "src"), { recursive: true }).filter((path) =>
  /(?<!\.d)\.ts$/.test(path),
).length;
if (modules.length !== expected) faults.push(`read ${modules.length} modules of ${expected}`);
console.log(faults.length > 0 ? faults.join("\n") : `Layers hold in ${modules.length} modules.`);
process.exitCode = faults.length > 0 ? 1 : 0;
