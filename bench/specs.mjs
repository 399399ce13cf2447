// Builds each JSON spec on its own and checks that every operation has a page. Usage: node bench/specs.mjs <spec.json>...
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openGraph } from "../dist/index.cjs";

const BINARY = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const REPORT = 'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

for (const file of process.argv.slice(2)) {
  const root = mkdtempSync(join(tmpdir(), "wikiplane-bench-"));
  copyFileSync(file, join(root, "spec.json"));
  const started = performance.now();
  const { stderr } = spawnSync(process.execPath, ["--import", REPORT, BINARY, "build", "--root", root], {
    encoding: "utf8",
  });
  const seconds = (performance.now() - started) / 1000;
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split("\n").at(-1));
  const ids = Object.entries(JSON.parse(readFileSync(file, "utf8")).paths).flatMap(([path, item]) =>
    Object.keys(item)
      .filter((key) => /^(?:get|put|post|delete|options|head|patch|trace)$/.test(key))
      .map((method) => `api:spec.json#${method.toUpperCase()} ${path}`),
  );
  const graph = openGraph({ root });
  const pages = new Set((await graph.related("file:spec.json")).map((row) => row.concept_id));
  const problems = JSON.stringify(await graph.status()).match(/\$ref /g)?.length ?? 0;
  const missing = ids.filter((id) => !pages.has(id)).length;
  console.log({
    file,
    operations: ids.length,
    missing,
    problems,
    seconds,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: maxRSS >> 10,
  });
  await graph.close();
  rmSync(root, { recursive: true });
}
