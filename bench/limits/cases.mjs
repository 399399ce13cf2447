// Each stated limit: `given(n)` makes a project and a command of size n, `works` must be in the output at the limit,
// and `refusal` one past it.
import {
  CONFIG,
  filesOf,
  filled,
  KIB,
  MIB,
  NOTHING_SKIPPED,
  nested,
  prose,
  SITE,
  STATUS,
  times,
  words,
} from "./inputs.mjs";

const SOURCE_UNITS = {
  "a.md": (at) => `## Part ${at}\n\nSee [[Note ${at}]], \`step${at}\` and [it](readme.md).\n\n`,
  "a.py": (at) => `def step${at}(amount):\n    return step${at + 1}(amount)\n`,
  "a.ts": (at) => `export function step${at}(amount: number) { return step${at + 1}(amount); }\n`,
  "a.go": (at) => `func Step${at}(amount int) int { return Step${at + 1}(amount) }\n`,
  "a.c": (at) => `int step${at}(int amount) { return step${at + 1}(amount); }\n`,
  "a.java": (at) => `class Step${at} extends Step${at + 1} { int run() { return super.run(); } }\n`,
  "a.pl": (at) => `sub step${at} { my $amount = shift; return step${at + 1}($amount); }\n`,
};
const operation = (at) => ({
  get: {
    summary: `Read thing ${at}`,
    description: "Gives the thing, with all that is known of it. ".repeat(20),
    parameters: times(12, (n) => ({ name: `p${n}`, in: "query", description: "Narrows it. ".repeat(20) })),
  },
});
const pathEntry = (at) => `"/things${at}": ${JSON.stringify(operation(at))}`;
const okfPage = (size = 60) => filled(size, () => "Tides turn.\n\n", "---\ntype: note\n---\n");
const importing = (files) => ({ files, args: ["import", "--okf", "../bundle", "--dry-run"] });
export const posting = (path, body) => ({ args: ["serve", "--port", "0"], request: { path, body } });
const setting = (key, most) => ({
  name: `the most that ${key} may be`,
  limit: most,
  given: (n) => ({ files: { [CONFIG]: JSON.stringify({ [key]: n }) }, args: ["query", "needle"] }),
  works: /readme\.md/,
  refusal: new RegExp(`"${key}" must be .* at most ${most}`),
});

export const CASES = [
  ...Object.entries(SOURCE_UNITS).map(([path, unit]) => ({
    name: `a file, 2 MiB (${path})`,
    limit: 2 * MIB,
    given: (n) => ({ files: { [path]: filled(n, unit) }, args: ["status"] }),
    works: /^(?!.*(?:Skipped|ran out|crashed))/s,
    refusal: /maxFileKb/,
  })),
  {
    name: "a spec, 64 MiB (JSON)",
    limit: 64 * MIB,
    given: (n) => ({
      files: { "a.json": filled(n, (at) => `${pathEntry(at)},\n`, '{"openapi": "3.1.0", "paths": {', '"/": {}}}') },
      args: ["status"],
    }),
    works: /\d{2},?\d{3} api/,
    refusal: /maxSpecKb/,
  },
  {
    name: "a spec, 64 MiB (YAML)",
    limit: 64 * MIB,
    given: (n) => ({
      files: { "a.yaml": filled(n, (at) => `  ${pathEntry(at)}\n`, "openapi: 3.1.0\npaths:\n") },
      args: ["status"],
    }),
    works: /\d{2},?\d{3} api/,
    refusal: /maxSpecKb/,
  },
  ...[
    ["../a.txt", prose],
    ["../a.srt", (n) => filled(n, (at) => `${at}\n00:00:01,000 --> 00:00:02,000\nTide ${at} turns.\n\n`)],
  ].map(([path, make]) => ({
    name: `an ingested document, 64 MiB (${path.slice(3)})`,
    limit: 64 * MIB,
    given: (n) => ({ files: { [path]: make(n) }, args: ["ingest", path] }),
    works: /^created /m,
    refusal: /maxSourceKb/,
  })),
  {
    name: "a download, 64 MiB",
    limit: 64 * MIB,
    given: (n) => ({ args: ["ingest", `${SITE}/bytes/${n}`] }),
    works: /^created /,
    refusal: /maxSourceKb/,
  },
  {
    name: "10 redirects",
    limit: 10,
    given: (n) => ({ args: ["ingest", `${SITE}/hops/${n}`] }),
    works: /^created /,
    refusal: /redirects more than 10 times/,
  },
  {
    name: "a fetch's time, set to 3.5 s",
    limit: 1,
    given: (n) => ({ files: { [CONFIG]: '{"fetchTimeoutSeconds": 3.5}' }, args: ["ingest", `${SITE}/wait/${n}`] }),
    works: /^created /,
    refusal: /fetchTimeoutSeconds/,
  },
  {
    name: "a question, 64 KiB",
    limit: 64 * KIB,
    given: (n) => ({ args: ["query", words(n)] }),
    works: /results|match/,
    refusal: /maxQuestionKb/,
  },
  {
    name: "a note, 64 KiB",
    limit: 64 * KIB,
    given: (n) => ({ args: ["remember", words(n), "--by", "Ann"] }),
    works: /wiki\/notes\//,
    refusal: /longer than 64 KiB/,
  },
  {
    name: "a note's 100 links",
    limit: 100,
    given: (n) => ({
      files: filesOf(n, (at) => [`${at}.md`, "Text"]),
      args: ["remember", "A fact", "--by", "Ann", ...times(n, (at) => ["--link", `${at}.md`]).flat()],
    }),
    works: /wiki\/notes\//,
    refusal: /at most 100 links/,
  },
  {
    name: "a request body, 2 MiB",
    limit: 2 * MIB,
    given: (n) => posting("/query", '{"query": "needle"}'.padEnd(n)),
    works: /^200 .*readme/s,
    refusal: /^413 .*2048 KiB/s,
  },
  {
    name: "a question over HTTP, 64 KiB",
    limit: 64 * KIB,
    given: (n) => posting("/query", JSON.stringify({ query: words(n) })),
    works: /^200 /,
    refusal: /^400 .*64 KiB/s,
  },
  {
    name: "100 levels in a request",
    limit: 100,
    given: (n) => posting("/query", `{"query": "needle", "extra": ${nested(n - 1)}}`),
    works: /^200 .*readme/s,
    refusal: /^4\d\d .*100/s,
  },
  {
    name: "100 levels in front matter",
    limit: 100,
    given: (n) => ({ files: { "a.md": `---\na: ${nested(n - 1)}\n---\nText\n` }, args: STATUS }),
    works: NOTHING_SKIPPED,
    refusal: /"message":.*100/,
  },
  ...[
    ["a.json", (n) => `{"openapi": "3.1.0", "paths": {}, "x-a": ${nested(n - 1)}}`],
    ["a.yaml", (n) => `openapi: 3.1.0\npaths: {}\nx-a: ${nested(n - 1)}\n`],
  ].map(([path, make]) => ({
    name: `100 levels in a spec (${path})`,
    limit: 100,
    given: (n) => ({ files: { [path]: make(n) }, args: STATUS }),
    works: NOTHING_SKIPPED,
    refusal: /"message":.*100/,
  })),
  {
    name: "100 levels of $ref",
    limit: 100,
    given(n) {
      const to = (at) => ({ $ref: `#/components/pathItems/P${at}` });
      const pathItems = filesOf(n, (at) => [`P${at}`, at < n - 1 ? to(at + 1) : { get: {} }]);
      const spec = { openapi: "3.1.0", paths: { "/a": to(0) }, components: { pathItems } };
      return { files: { "a.json": JSON.stringify(spec) }, args: STATUS };
    },
    works: NOTHING_SKIPPED,
    refusal: /"message":.*100/,
  },
  {
    name: "100 levels in the config",
    limit: 100,
    given: (n) => ({ files: { [CONFIG]: nested(n) }, args: ["query", "needle"] }),
    works: /readme\.md/,
    refusal: /config\.json.*100/,
  },
  {
    name: "YAML aliases that multiply",
    limit: 0,
    given(n) {
      const rows = times(1 + n * 30, (at) => `x-${at + 1}: &a${at + 1} [*a${at}, *a${at}]\n`).join("");
      return { files: { "a.yaml": `openapi: 3.1.0\npaths: {}\nx-0: &a0 [1]\n${rows}` }, args: STATUS };
    },
    works: NOTHING_SKIPPED,
    refusal: /"message":.*alias/,
  },
  {
    name: "the config, 1 MiB",
    limit: MIB,
    given: (n) => ({ files: { [CONFIG]: "{}".padEnd(n) }, args: ["query", "needle"] }),
    works: /readme\.md/,
    refusal: /at most 1 MiB/,
  },
  {
    name: "maxFiles, set to 5,000",
    limit: 5000,
    given: (n) => ({
      files: { ...filesOf(n - 1, (at) => [`d${at % 50}/${at}.txt`, "Text"]), [CONFIG]: '{"maxFiles": 5000}' },
      args: ["query", "needle"],
    }),
    works: /readme\.md/,
    refusal: /maxFiles/,
  },
  {
    name: "50,000 symbols in a file",
    limit: 50_000,
    given: (n) => ({ files: { "a.py": times(n, (at) => `def f${at}(): pass\n`).join("") }, args: STATUS }),
    works: /"symbols": ?50000/,
    refusal: /"reason":.*50,?000/,
    quickSeconds: 20,
  },
  {
    name: "a bundle's file, 2,000,000 bytes",
    limit: 2_000_000,
    given: (n) => importing({ "../bundle/a.md": okfPage(n) }),
    works: /1 page/,
    refusal: /limit of 2000000 bytes/,
  },
  {
    name: "a bundle's 5,000 files",
    limit: 5000,
    given: (n) => importing(filesOf(n, (at) => [`../bundle/${at}.md`, okfPage()])),
    works: /5,?000 pages/,
    refusal: /limit of 5000 Markdown files/,
  },
  {
    name: "a bundle, 100,000,000 bytes",
    limit: 50,
    given: (n) => importing(filesOf(n, (at) => [`../bundle/${at}.md`, okfPage(2_000_000)])),
    works: /50 pages/,
    refusal: /limit of 100000000 bytes/,
  },
  ...Object.entries({
    maxFileKb: 65_536,
    maxSpecKb: 262_144,
    maxSourceKb: 65_536,
    maxQuestionKb: 1024,
    maxFiles: 10_000_000,
    maxHeldDeclarations: 100_000_000,
    parseTimeoutSeconds: 600,
    writerWaitSeconds: 3600,
    namespaceWaitSeconds: 600,
    fetchTimeoutSeconds: 3600,
    convertTimeoutSeconds: 3600,
  }).map(([key, most]) => setting(key, most)),
];
