// Takes a copy of an AgentWiki project through the four tools and review, and checks that it stays in that format.
// Usage: node bench/agentwiki.mjs <project with at least one page>
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { load } from "js-yaml";

const BINARY = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const PROPOSAL_KEYS = ["id", "entity_id", "author_agent", "claim", "evidence", "patch", "status", "created_at"];

const [fixture] = process.argv.slice(2);
if (!fixture) {
  console.error("Usage: node bench/agentwiki.mjs <AgentWiki project>");
  process.exit(2);
}
const root = mkdtempSync(join(tmpdir(), "wikiplane-bench-"));
cpSync(fixture, root, { recursive: true });

const run = (...args) => spawnSync(process.execPath, [BINARY, ...args, "--root", root], { encoding: "utf8" });
const json = (...args) => JSON.parse(run(...args, "--json").stdout);
const textsIn = (folder) =>
  readdirSync(join(root, ".agentwiki", folder)).map((name) =>
    readFileSync(join(root, ".agentwiki", folder, name), "utf8"),
  );
const readPages = () =>
  textsIn("pages").map((text) => {
    const [, yaml, body] =
      /^---\n([\s\S]*?)\n---\n\n(\S[\s\S]*\S)\n$/.exec(text.replaceAll("\r\n", "\n")) ??
      assert.fail(`Not a page:\n${text}`);
    return { fields: load(yaml), body };
  });

const client = new Client({ name: "bench", version: "1" });
const call = async (name, input) => {
  const { isError, content } = await client.callTool({ name: `agentwiki_${name}`, arguments: input });
  assert(!isError, content[0].text);
  return content[0].text;
};

async function checkReading(pages) {
  for (const { fields, body } of pages) {
    const { id, name, category, relations } = fields;
    assert((await call("search", { query: name, category })).includes(`(\`${id}\``), `search misses ${id}`);
    assert((await call("read", { id })).endsWith(`\n\n${body}`), `read changes ${id}`);
    const found = JSON.parse(await call("explore_relations", { id }));
    const naming = (rel) =>
      pages.filter((other) => other.fields.relations[rel].includes(id)).map((other) => other.fields.id);
    assert.deepEqual(
      [found.requires, found.required_by, found.superseded_by],
      [relations.requires, naming("requires"), naming("supersedes")],
    );
    assert.deepEqual(new Set(found.related), new Set([...relations.related, ...naming("related")]));
  }
  console.log(`search, read, explore_relations: ${pages.length} of ${pages.length} pages`);
}

async function checkReview(pages) {
  const propose = async (entity_id, claim) =>
    JSON.parse(await call("propose_update", { entity_id, claim, evidence: "```\n## quoted" })).proposal_id;
  const refused = await propose(pages[0].fields.id, "A claim to reject");
  for (const { fields } of pages) await propose(fields.id, `A claim about ${fields.id}`);
  assert.equal(run("review", "--reject", refused).status, 0);
  assert.equal(run("review", "--approve", refused).status, 1);
  const waiting = json("review");
  assert.equal(json("status").pending_reviews, waiting.length);
  for (const { id, target, title } of waiting) {
    assert(json("review", "show", id).diff.includes(`+### Discovery: ${title}`));
    assert.deepEqual([run("review", "approve", id).status, run("review", "approve", id).status], [0, 1]);
    assert((await call("read", { id: target, section: "verified" })).includes(title));
  }
  console.log(`propose_update, review: ${waiting.length} approved once each, 1 rejected`);
}

function checkFormat(before) {
  for (const [at, { fields, body }] of readPages().entries()) {
    assert.equal(JSON.stringify({ ...fields, updated_at: 0 }), JSON.stringify({ ...before[at].fields, updated_at: 0 }));
    assert.match(fields.updated_at, /^\d{4}-\d\d-\d\dT[\d:.]+Z$/);
    assert(
      before[at].body.split("\n").every((line) => body.includes(line)),
      `${fields.id} lost a line`,
    );
    assert.equal(body.match(/^## Verified Invariants & Fixes$/gm).length, 1);
  }
  for (const text of textsIn("proposals")) {
    const keys = Object.keys(JSON.parse(text));
    assert.deepEqual(
      keys,
      PROPOSAL_KEYS.filter((key) => keys.includes(key)),
    );
    assert.equal(text, JSON.stringify(JSON.parse(text), null, 2));
  }
  assert.deepEqual(readdirSync(join(root, ".wikiplane")), ["cache"]);
  console.log("format: pages and proposals are as AgentWiki writes them");
}

try {
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BINARY, "serve", "--root", root] }),
  );
  const pages = readPages();
  await checkReading(pages);
  await checkReview(pages);
  checkFormat(pages);
} finally {
  await client.close();
  rmSync(root, { recursive: true, force: true });
}
