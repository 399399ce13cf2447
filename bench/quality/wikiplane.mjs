import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { openGraph } from "../../dist/index.cjs";
import { partsOf } from "./signals.mjs";

const BINARY = fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url));
const SHOWN_HIT = /^- \[file:(.+?)\] L(\d+)-(\d+)/gm;

export async function wikiplane({ root, queries }, { tokens, signals }) {
  const graph = openGraph({ root, watch: true });
  const run = [];
  for (const { id, query } of queries) {
    const start = performance.now();
    const rows = await graph.query(query, { topK: signals ? 30 : 10, explain: signals });
    run.push({
      id,
      ranked: rows.map(labelOf),
      hits: signals ? rows.map((row) => partsOf(labelOf(row), row)) : undefined,
      ms: performance.now() - start,
      isUnsure: rows[0]?.guess ?? rows.length === 0,
    });
  }
  await graph.close();
  if (tokens) await addReading(root, queries, run);
  return run;
}

function labelOf({ concept_id, path }) {
  return concept_id.startsWith("api:") ? concept_id.slice(concept_id.indexOf("#") + 1) : path;
}

/** An agent reads the tool's answer, and then the lines of each hit in turn. */
async function addReading(root, queries, run) {
  const client = new Client({ name: "bench", version: "1" });
  const args = [BINARY, "serve", "--root", root];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: process.env }));
  for (const [at, { query }] of queries.entries()) {
    const { content } = await client.callTool({ name: "wiki_query", arguments: { question: query } });
    const passages = [...content[0].text.matchAll(SHOWN_HIT)].map(([, path, first, last]) => ({
      path,
      text: () =>
        readFileSync(join(root, path), "utf8")
          .split("\n")
          .slice(first - 1, last)
          .join("\n"),
    }));
    run[at].reading = [{ text: () => content[0].text }, ...passages];
  }
  await client.close();
}
