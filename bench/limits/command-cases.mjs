// The limits of single commands, tools and routes. A case has the shape that cases.mjs describes.
import { posting } from "./cases.mjs";
import { CONFIG, filesOf, KIB, MIB, NOTHING_SKIPPED, prose, SITE, STATUS, times, words } from "./inputs.mjs";

const SOURCES = { "sources/a.md": prose(400) };
const PROFILE = {
  ".wikiplane/profile.json": JSON.stringify({
    schemaVersion: 1,
    profileId: "mill",
    entities: { reports: { directory: "wiki/reports" } },
    artifacts: { log: { fileName: "log.txt", contentKind: "text", maxBytes: MIB } },
    workflows: { grind: { stages: [{ id: "report", reads: [], writes: ["reports"] }] } },
  }),
};
const bridging = (body) => ({ args: ["bridge", "--port", "0"], request: { path: "/message:send", body } });
const bridgeQuestion = (query, sources = 1) => {
  const knowledgeSources = times(sources, (at) => ({ id: `s${at}`, url: `${SITE}/json/20` }));
  return JSON.stringify({ data: { query, mode: "evidence-only", knowledgeSources } });
};
const parameter = (name, most) => ({
  name: `${name} over HTTP, ${most}`,
  limit: most,
  given: (n) => posting("/search", JSON.stringify({ query: "needle", [name]: n })),
  works: /^200 .*readme/s,
  refusal: new RegExp(`^422 .*at most ${most}.*${name}`, "s"),
});

export const COMMAND_CASES = [
  {
    name: "a syntax tree of 600 levels",
    // Each pair of brackets takes three levels, and the statement around them a few.
    limit: 198,
    given: (n) => ({ files: { "a.js": `${"(".repeat(n)}1${")".repeat(n)}` }, args: STATUS }),
    works: NOTHING_SKIPPED,
    refusal: /nesting too deep/,
  },
  {
    name: "an id, 8,192 characters",
    limit: 8192,
    given: (n) => ({ args: ["symbols", "blast", "a/".repeat(n).slice(0, n)] }),
    works: /./,
    refusal: /longer than 8192/,
  },
  {
    name: "a compile's instructions, 64 KiB",
    limit: 64 * KIB,
    given: (n) => ({
      files: { ...SOURCES, "../rules.txt": words(n) },
      args: ["compile", "--dry-run", "--instructions", "../rules.txt"],
    }),
    works: /call/,
    refusal: /64 KiB/,
  },
  {
    name: "a compile's 50 calls at a time",
    limit: 50,
    given: (n) => ({ files: SOURCES, args: ["compile", "--dry-run", "--concurrency", String(n)] }),
    works: /call/,
    refusal: /concurrency.*50/,
  },
  {
    name: "1,000 notes that wait",
    limit: 1000,
    given: (n) => ({
      files: filesOf(n - 1, (at) => [
        `.wikiplane/pending-notes/note_${at}.json`,
        JSON.stringify({ status: "pending", file: `note-${at}.md`, content: "A note." }),
      ]),
      args: ["mcp"],
      call: { name: "wiki_note", arguments: { page_id: "readme.md", text: "One more." } },
    }),
    works: /review_id/,
    refusal: /1000 submissions already wait/,
  },
  {
    name: "100 active runs",
    limit: 100,
    given: (n) => ({ files: PROFILE, args: ["workflow", "start", "grind"], runs: n }),
    works: /grind-/,
    refusal: /100 runs are active/,
  },
  {
    name: "a run's inputs, 64 KiB",
    limit: 64 * KIB,
    given: (n) => ({ files: PROFILE, args: ["workflow", "start", "grind", "--input-json", `{"a":"${words(n - 8)}"}`] }),
    works: /grind-/,
    refusal: /limit of 64 KiB/,
  },
  {
    name: "an artifact, 1 MiB",
    limit: MIB,
    given: (n) => ({
      files: { ...PROFILE, "../log.txt": prose(n) },
      args: ["artifact", "write", "--type", "log", "--slug", "a", "--body-file", "../log.txt"],
    }),
    works: /log\/a@sha256/,
    refusal: /1048576/,
  },
  {
    name: "a picture, 20 MiB",
    limit: 20 * MIB,
    given: (n) => ({
      files: { "../a.png": Buffer.alloc(n, "\x89PNG\r\n\x1a\n", "latin1") },
      args: ["ingest", "../a.png"],
    }),
    works: /^created /m,
    refusal: /20 MiB/,
  },
  {
    name: "a conversion's time, enough and too little",
    limit: 0,
    given: (n) => ({
      files: {
        "../a.html": `<article>${prose(200 * KIB).replaceAll("\n\n", "</p><p>")}</article>`,
        [CONFIG]: JSON.stringify({ convertTimeoutSeconds: n === 0 ? 120 : 0.05 }),
      },
      args: ["ingest", "../a.html"],
    }),
    works: /^created /m,
    refusal: /convertTimeoutSeconds/,
  },
  parameter("limit", 50),
  parameter("snippet_chars", 20_000),
  {
    name: "a source's reply, 16 MiB",
    limit: 16 * MIB,
    given: (n) => ({ args: ["context", "--url", `${SITE}/json/${n}`, "needle"] }),
    works: /./,
    refusal: /larger than 16 MiB/,
  },
  {
    name: "the bridge's body, 2 MiB",
    limit: 2 * MIB,
    given: (n) => bridging(bridgeQuestion("needle").padEnd(n)),
    works: /^200 /,
    refusal: /^413 .*2048 KiB/s,
  },
  {
    name: "the bridge's question, 64 KiB",
    limit: 64 * KIB,
    given: (n) => bridging(bridgeQuestion(words(n))),
    works: /^200 /,
    refusal: /^4\d\d .*64 KiB/s,
  },
  {
    name: "the bridge's 100 sources",
    limit: 100,
    given: (n) => bridging(bridgeQuestion("needle", n)),
    works: /^200 /,
    refusal: /^400 .*100/s,
  },
  {
    name: "a bundle's 100,000 entries",
    limit: 100_000,
    given: (n) => ({
      files: { ...filesOf(n - 1, (at) => [`../bundle/${at}.txt`, ""]), "../bundle/a.md": "---\ntype: note\n---\nText" },
      args: ["import", "--okf", "../bundle", "--dry-run"],
    }),
    works: /1 page/,
    refusal: /more than 100000 files/,
  },
];
