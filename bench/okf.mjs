// Takes each bundle through import, export, import and export, and checks that nothing is lost and the bytes agree.
// With LLMWIKI set to llm-wiki-compiler's program, that imports each of our bundles too.
// Usage: node bench/okf.mjs <bundle or compiled project>...
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { CORE_SCHEMA, load } from "js-yaml";
import { startModel } from "../test/support/scripted-model.mjs";
import { copyOf, printTable, timed, WIKIPLANE } from "./support/measure.mjs";

const inputs = process.argv.slice(2).map((path) => resolve(path));
if (inputs.length === 0) {
  console.error("Usage: node bench/okf.mjs <bundle or compiled project>...");
  process.exit(2);
}

// Staging calls no model, but llmwiki's default endpoint is a public one.
const model = await startModel();
const json = (root, ...args) => JSON.parse(timed([...WIKIPLANE, ...args, "--root", root, "--json"], root).stdout);
const fieldsOf = (text) => load(/^---\n([\s\S]*?)\n---\n/.exec(text)?.[1] ?? "{}", { schema: CORE_SCHEMA });
const marksOf = (text) => text.match(/\^\[[^\]]+\]|\[\^[^\]]+\]/g) ?? [];

function treeOf(folder) {
  const names = existsSync(folder)
    ? readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".md"))
    : [];
  return new Map(names.sort().map((name) => [name.replaceAll("\\", "/"), readFileSync(join(folder, name), "utf8")]));
}

function emptyProject(beside, name) {
  const root = `${beside}-${name}`;
  mkdirSync(root);
  return root;
}

function imported(bundle, root) {
  const { pages, skipped } = json(root, "import", "--okf", bundle);
  assert.deepEqual(skipped, []);
  assert.equal(json(root, "review", "--approve-all").length, pages.length);
  return pages;
}

/** Every key and every mark of each concept is in ours. */
function checkNothingLost(theirs, ours, pages) {
  for (const { okfPath } of pages) {
    const [before, after] = [theirs, ours].map((tree) => tree.get(okfPath));
    const kept = fieldsOf(after);
    for (const [key, value] of Object.entries(fieldsOf(before)))
      assert.deepEqual(kept[key], value, `${okfPath}: ${key}`);
    assert.deepEqual(marksOf(after), marksOf(before), okfPath);
  }
}

function importedByLlmwiki(bundle, root, pages) {
  timed([process.env.LLMWIKI, "import", "--okf", bundle], root, model.env());
  const folder = join(root, ".llmwiki/candidates");
  const staged = new Map(
    readdirSync(folder)
      .map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")))
      .map(({ okfPath, body }) => [okfPath, body]),
  );
  const concepts = [...treeOf(bundle)].filter(([, text]) => ![undefined, "Folder"].includes(fieldsOf(text).type));
  for (const [path, text] of concepts) {
    assert(staged.has(path), `llmwiki left out ${path}`);
    if (pages.some(({ okfPath }) => okfPath === path)) assert.deepEqual(marksOf(staged.get(path)), marksOf(text), path);
  }
  return `all ${concepts.length}`;
}

const rows = [["Input", "Export", "Pages", "Sources", "Files", "Same again", "llmwiki stages"]];
for (const [index, input] of inputs.entries()) {
  const copy = copyOf(input, String(index));
  const isProject = existsSync(join(copy, ".llmwiki")) || existsSync(join(copy, ".git"));
  const first = isProject ? copy : emptyProject(copy, "first");
  const theirPages = isProject ? [] : imported(copy, first);
  const sources = treeOf(join(first, "sources"));
  const bare = [...treeOf(join(copy, "references")).values()].filter((text) => !fieldsOf(text).type);
  for (const text of bare) assert([...sources.values()].includes(text), "A source was not restored byte for byte");

  for (const target of ["okf", "graph"]) {
    const bundle = json(first, "export", "--target", target).outDir;
    const tree = treeOf(bundle);
    checkNothingLost(treeOf(copy), tree, theirPages);
    const second = emptyProject(copy, `second-${target}`);
    const pages = imported(bundle, second);
    assert.deepEqual(treeOf(json(second, "export", "--target", target).outDir), tree);
    assert.deepEqual(treeOf(join(second, "sources")), sources);
    const peer = process.env.LLMWIKI
      ? importedByLlmwiki(bundle, emptyProject(copy, `peer-${target}`), pages)
      : "not run";
    rows.push([basename(input), target, ...[pages.length, sources.size, tree.size].map(String), "yes", peer]);
  }
}
model.close();
printTable(rows);
