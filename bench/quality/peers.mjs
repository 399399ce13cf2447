// Other ways to answer the same queries. Each gives `{ id, ranked }` for a query, and may give `reading`:
// what an agent would read, in order, each part with the path that it shows.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";

const COMMON_WORD = /^(?:and|are|does|for|from|how|into|its|that|the|this|what|when|where|which|with)$/i;
const wordsOf = (text) => [...new Set(text.match(/[\p{L}\p{N}]+/gu))];

/** A row for each file or API operation, Porter stemming, any of the words, BM25. */
export function fts5({ root, set, queries }) {
  const db = new DatabaseSync(":memory:");
  db.exec("CREATE VIRTUAL TABLE pages USING fts5(label UNINDEXED, text, tokenize = 'porter unicode61')");
  const insert = db.prepare("INSERT INTO pages VALUES (?, ?)");
  for (const [label, text] of set === "openapi" ? textsIn(root).flatMap(operationsOf) : textsIn(root))
    insert.run(label, text);
  const select = db.prepare("SELECT label FROM pages WHERE pages MATCH ? ORDER BY rank LIMIT 10");
  return queries.map(({ id, query }) => {
    const match = wordsOf(query).map((word) => `"${word}"`);
    return { id, ranked: select.all(match.join(" OR ")).map((row) => row.label) };
  });
}

function textsIn(root) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.includes(".wikiplane"))
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => [relative(root, file).replaceAll("\\", "/"), readFileSync(file, "utf8")])
    .filter(([, text]) => !text.includes("\0"));
}

function operationsOf([, text]) {
  return Object.entries(JSON.parse(text).paths).flatMap(([path, item]) =>
    Object.entries(item)
      .filter(([, operation]) => operation.responses)
      .map(([method, { summary = "", description = "" }]) => [
        `${method.toUpperCase()} ${path}`,
        `${method} ${path} ${summary} ${description}`,
      ]),
  );
}

/** Files by their count of matching lines, each read whole. */
export function ripgrep({ root, queries }) {
  return queries.map(({ id, query }) => {
    const words = wordsOf(query).filter((word) => word.length > 2 && !COMMON_WORD.test(word));
    const patterns = (words.length > 0 ? words : [query]).flatMap((word) => ["-e", word]);
    const counts = output("rg", ["--count", "--ignore-case", "--fixed-strings", ...patterns, "."], { cwd: root });
    const ranked = [...counts.matchAll(/^\.[/\\](.+):(\d+)$/gm)]
      .sort((a, b) => b[2] - a[2] || (a[1] < b[1] ? -1 : 1))
      .slice(0, 10)
      .map(([, path]) => path);
    return {
      id,
      ranked,
      reading: ranked.map((path) => ({ path, text: () => readFileSync(join(root, path), "utf8") })),
    };
  });
}

export function codegraphQuery(corpus, options) {
  const run = codegraphIn(corpus.root, options);
  return corpus.queries.map(({ id, query }) => {
    const hits = JSON.parse(/^\[[\s\S]*\]/m.exec(run("query", "--json", "--limit", "50", "--", query))?.[0] ?? "[]");
    return { id, ranked: hits.map((hit) => hit.node.filePath) };
  });
}

export function codegraphExplore(corpus, options) {
  const run = codegraphIn(corpus.root, options);
  return corpus.queries.map(({ id, query }) => {
    const answer = run("explore", "--", query);
    const shown = [...answer.matchAll(/^\*\*`(.+?)`\*\*/gm)].map(([, path]) => path);
    const listed = [...answer.matchAll(/^- (\S+\.\w+): /gm)].map(([, path]) => path);
    return {
      id,
      ranked: [...shown, ...listed],
      reading: [{ text: () => answer }, ...shown.map((path) => ({ path, text: () => "" }))],
    };
  });
}

function codegraphIn(root, { codegraph, work }) {
  const HOME = join(work, "home");
  mkdirSync(HOME, { recursive: true });
  const offline = {
    DO_NOT_TRACK: "1",
    CODEGRAPH_TELEMETRY: "0",
    CODEGRAPH_NO_UPDATE_CHECK: "1",
    CODEGRAPH_NO_DOWNLOAD: "1",
  };
  const env = { PATH: process.env.PATH, HOME, ...offline, CODEGRAPH_DAEMON_IDLE_TIMEOUT_MS: "500" };
  const run = (...args) => output(codegraph, args, { cwd: root, env });
  if (!existsSync(join(root, ".codegraph"))) run("init", "-y", ".");
  return run;
}

function output(command, args, options) {
  const { stdout, error } = spawnSync(command, args, { encoding: "utf8", maxBuffer: 1 << 28, ...options });
  if (error) throw new Error(`${command} did not run: ${error.message}`);
  return stdout;
}
