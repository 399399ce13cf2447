// Prints a seeded sample of a project's `mentions` edges, each with its line, for someone to label.
// Usage: node bench/mentions-sample.mjs <project> [count] [seed]
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openGraph } from "../dist/index.cjs";

const [root, count = "100", seed = "1"] = process.argv.slice(2);
const graph = openGraph({ root, watch: true });

async function documentsUnder(id) {
  const children = await graph.related(id, { rel: "contains", direction: "out" });
  const found = children.filter((child) => child.category === "document").map((child) => child.concept_id);
  for (const child of children)
    if (child.category === "overview") found.push(...(await documentsUnder(child.concept_id)));
  return found;
}

const edges = [];
for (const id of await documentsUnder("dir:.")) {
  for (const { concept_id: target, line } of await graph.related(id, { rel: "mentions", direction: "out" })) {
    const order = createHash("sha1").update(`${seed} ${id} ${target}`).digest("hex");
    edges.push({ path: id.slice("file:".length), line, target, order });
  }
}
await graph.close();

console.log(`${edges.length} edges`);
for (const { path, line, target } of edges.sort((a, b) => (a.order < b.order ? -1 : 1)).slice(0, Number(count))) {
  const text = readFileSync(join(root, path), "utf8").split("\n")[line - 1].trim();
  const at = Math.max(0, text.indexOf(target.split(/[#./:]/).at(-1)) - 70);
  console.log(`${path}:${line} -> ${target}\n    ${text.slice(at, at + 150)}`);
}
