// Times lint and the fast eval on made-up wikis, with at most 256 open files, and checks that they find what was planted.
// Usage: node bench/lint.mjs [pages...]. With LLMWIKI set to the command of llm-wiki-compiler, that is timed too.
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { median, printTable, profiled, timed, WIKIPLANE } from "./support/measure.mjs";

const PAGES_PER_SOURCE = 5;
const CLAIMS_PER_PAGE = 4;
/** One page in so many has a broken link. */
const BROKEN_EVERY = 100;
const TARGET = { pages: 2000, seconds: 1 };

let seed = 1;
const random = (below) => {
  seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
  return Math.floor((seed / 2 ** 32) * below);
};
const syllable = () => "bdfgklmnprstvz"[random(14)] + "aeiou"[random(5)];
const WORDS = Array.from({ length: 4000 }, () => Array.from({ length: 1 + random(4) }, syllable).join(""));
const sentence = (length) => `${Array.from({ length }, () => WORDS[random(1 + random(WORDS.length))]).join(" ")}.`;

function writeWiki(root, pageCount) {
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  const sources = {};
  for (let first = 0; first < pageCount; first += PAGES_PER_SOURCE) {
    const id = `source-${first}.md`;
    const text = `${Array.from({ length: PAGES_PER_SOURCE * CLAIMS_PER_PAGE * 2 }, () => sentence(14)).join("\n")}\n`;
    const numbers = Array.from({ length: Math.min(PAGES_PER_SOURCE, pageCount - first) }, (_, at) => first + at);
    const hash = createHash("sha256").update(text).digest("hex");
    sources[id] = { hash, concepts: numbers.map((number) => `topic-${number}`), compiledAt: "2026-01-01T00:00:00Z" };
    write(`sources/${id}`, text);
    for (const number of numbers) write(`wiki/concepts/topic-${number}.md`, pageText(number, id, pageCount));
  }
  write(".llmwiki/state.json", JSON.stringify({ version: 1, indexHash: "", sources }, null, 2));
}

function pageText(number, source, pageCount) {
  const claims = Array.from({ length: CLAIMS_PER_PAGE }, (_, at) => {
    const line = ((number % PAGES_PER_SOURCE) * CLAIMS_PER_PAGE + at) * 2 + 1;
    const link = at === 0 && number % BROKEN_EVERY === 0 ? "Nowhere" : `Topic ${random(pageCount)}`;
    return `${sentence(20)} See [[${link}]], ${sentence(20)} ^[${source}:${line}-${line + 1}]`;
  });
  return `---
title: Topic ${number}
summary: ${sentence(12)}
sources:
  - ${source}
kind: concept
createdAt: "2026-01-01T00:00:00.000Z"
updatedAt: "2026-01-01T00:00:00.000Z"
tags:
  - ${WORDS[random(50)]}
aliases:
  - topic-${number}
confidence: 0.9
provenanceState: extracted
modelId: made-up
promptVersion: v3
---

# Topic ${number}

${claims.join("\n\n")}
`;
}

/** Findings exit 1, so it is the output that tells whether a run finished. */
const limited = (command) => ["sh", "-c", 'ulimit -n 256; "$@" 2>&1; exit 0', "sh", ...command];

function measure(command, root, runs) {
  const results = Array.from({ length: runs }, () => profiled(limited(command), root));
  return ["seconds", "cpuSeconds", "peakMb"].map((key) => median(results.map((result) => result[key])));
}

const rows = [["", "pages", "s", "CPU s", "peak MB", "result"]];
for (const pageCount of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [TARGET.pages, 20_000]) {
  const root = mkdtempSync(join(tmpdir(), "wikiplane-lint-"));
  try {
    writeWiki(root, pageCount);
    const runs = pageCount > TARGET.pages ? 1 : 5;
    const planted = Math.ceil(pageCount / BROKEN_EVERY);
    const outputOf = (command) => timed(limited(command), root).stdout;
    const add = (name, command, count, result) => {
      const figures = measure(command, root, count);
      rows.push([name, String(pageCount), ...figures, result]);
      return figures[0];
    };
    add("wikiplane build (index and baselines, once)", [...WIKIPLANE, "build"], 1, "");
    const found = {
      lint: JSON.parse(outputOf([...WIKIPLANE, "lint", "--json"])).findings.length,
      eval: JSON.parse(outputOf([...WIKIPLANE, "eval", "--json"])).health.rules.reduce(
        (sum, { count }) => sum + count,
        0,
      ),
    };
    for (const [name, count] of Object.entries(found)) {
      const seconds = add(`wikiplane ${name}`, [...WIKIPLANE, name], runs, `${count} of ${planted} planted`);
      if (count !== planted || (pageCount <= TARGET.pages && seconds >= TARGET.seconds)) process.exitCode = 1;
    }
    for (const name of process.env.LLMWIKI ? ["lint", "eval"] : []) {
      const command = [...process.env.LLMWIKI.split(" "), name];
      add(`llmwiki ${name}`, command, 1, /EMFILE/.test(outputOf(command)) ? "EMFILE" : "finished");
    }
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
printTable(rows);
