// What a compile sends to a model, beside llmwiki on the same scripted model, and whether each can read the other's project.
// Usage: [LLMWIKI=<its binary, with Node 24 first in PATH>] node bench/compile.mjs [a project that llmwiki compiled]
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { author } from "../test/support/scripted-author.mjs";
import { startModel, status } from "../test/support/scripted-model.mjs";
import { copyOf, printTable, WIKIPLANE } from "./support/measure.mjs";

const SOURCES = 20;
const SHARED = [
  "Harbour Dues",
  "Pilot Boats",
  "Dredging Plan",
  "Fog Signals",
  "Customs House",
  "Mooring Rules",
  "Tug Service",
];
const WORDS =
  "anchor berth cable chart crane current depth fender gauge hawser keel ladder mast quay rope silt tide winch".split(
    " ",
  );
const LAST_LINE = "The last entry of the log was made on a Tuesday.";

const [fixture] = process.argv.slice(2);
const tools = { wikiplane: WIKIPLANE, ...(process.env.LLMWIKI && { llmwiki: [process.env.LLMWIKI] }) };
const home = mkdtempSync(join(tmpdir(), "wikiplane-bench-"));
process.on("exit", () => rmSync(home, { recursive: true, force: true }));
const server = await startModel(answer);

/** Both tools are given the same concepts, one for each `##` heading, and the same paragraphs. */
function answer(request) {
  const { path, text, body } = request;
  if (path.endsWith("/embeddings")) return status(400, "No embeddings here");
  if (body.tools) {
    const source = text.split("--- SOURCE DOCUMENT ---")[1];
    const titles = new Set([...source.matchAll(/^## (.+)$/gm)].map(([, title]) => title));
    const concepts = [...titles].map((concept) => ({
      concept,
      summary: `About ${concept}.`,
      is_new: true,
      tags: ["notes"],
      confidence: 0.9,
    }));
    return asToolCall(body.tools[0].function.name, { concepts });
  }
  const [, title] = /markdown page about "(.+?)"/.exec(text) ?? [];
  if (!title) return author(request);
  const paragraphs = text
    .split("--- SOURCE: ")
    .slice(1)
    .flatMap((source) => {
      const file = source.slice(0, source.indexOf(" ---"));
      const section = source.split(/^ *\d+ \| ## /m).find((part) => part.startsWith(`${title}\n`)) ?? "";
      return section.split(/^ *\d+ \| ?$/m).flatMap((block) => {
        const lines = [...block.matchAll(/^ *(\d+) \| (.+)$/gm)];
        return lines.length > 0
          ? `${lines.map((line) => line[2]).join(" ")} ^[${file}:${lines[0][1]}-${lines.at(-1)[1]}]`
          : [];
      });
    });
  return `# ${title}\n\n${paragraphs.join("\n\n")}`;
}

function asToolCall(name, input) {
  const message = {
    role: "assistant",
    content: null,
    tool_calls: [{ id: "1", type: "function", function: { name, arguments: JSON.stringify(input) } }],
  };
  const reply = JSON.stringify({ choices: [{ index: 0, message, finish_reason: "tool_calls" }] });
  return Object.assign(status(200), {
    act: (response) => response.writeHead(200, { "content-type": "application/json" }).end(reply),
  });
}

function run([program, ...start], cwd, ...args) {
  const env = { PATH: process.env.PATH, HOME: home, DO_NOT_TRACK: "1", NO_COLOR: "1", ...server.env("openai") };
  return new Promise((resolve) => {
    execFile(program, [...start, ...args], { cwd, env, maxBuffer: 1 << 28 }, (error, stdout, stderr) =>
      resolve({ hasFailed: error !== null, stdout, stderr }),
    );
  });
}

/** The characters are those of all messages, and of the schema or tools beside them. */
async function compile(tool, root) {
  server.requests.length = 0;
  const { hasFailed, stdout, stderr } = await run(tools[tool], root, "compile");
  assert(!hasFailed, `${tool} failed: ${stdout}${stderr}`);
  const sent = server.requests.filter(({ path }) => !path.endsWith("/embeddings"));
  const sizes = sent.map(
    ({ text, body }) => text.length + JSON.stringify(body.tools ?? body.response_format ?? "").length,
  );
  return { calls: sent.length, characters: sizes.reduce((sum, size) => sum + size, 0) };
}

let seed = 1;
let serial = 0;
function section(title) {
  const word = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return WORDS[seed % WORDS.length];
  };
  const line = () =>
    `Entry ${++serial} says that the ${Array.from({ length: 4 }, word).join(" and the ")} were checked.`;
  const paragraph = () => Array.from({ length: 3 }, line).join("\n");
  return `## ${title}\n\n${Array.from({ length: 4 }, paragraph).join("\n\n")}\n`;
}

function projectWith(name, sources) {
  const root = join(home, name);
  mkdirSync(join(root, "sources"), { recursive: true });
  for (const [file, text] of sources) writeFileSync(join(root, "sources", file), text);
  return root;
}

function edit(root, file, change) {
  const path = join(root, "sources", file);
  writeFileSync(path, change(readFileSync(path, "utf8")));
}

const pagesOf = (root) =>
  readdirSync(join(root, "wiki/concepts")).map((name) => readFileSync(join(root, "wiki/concepts", name), "utf8"));

// Each source has three concepts of its own, and two that it shares with others.
const sources = Array.from({ length: SOURCES }, (_, at) => {
  const titles = [
    ...["Quay", "Shed", "Slip"].map((place) => `${place} ${at + 1}`),
    SHARED[at % 7],
    SHARED[(at + 3) % 7],
  ];
  return [`report-${at + 1}.md`, titles.map(section).join("\n")];
});
const logSections = Array.from({ length: 2000 }, (_, at) => section(`Voyage ${Math.floor(at / 20) + 1}`));
const log = `${logSections.join("\n")}\n${LAST_LINE}\n`;
const steps = {
  "First compile": () => {},
  "No change": () => {},
  "One line, in a concept of its own": (root) =>
    edit(root, "report-1.md", (text) => text.replace("were checked", "were mended")),
  "One line, in a shared concept": (root) =>
    edit(root, "report-2.md", (text) => text.replace(/checked\.\n$/, "painted.\n")),
  "Lines moved down": (root) => edit(root, "report-3.md", (text) => `\n\n\n${text}`),
  "Sections in another order": (root) =>
    edit(root, "report-4.md", (text) =>
      text
        .split(/^(?=## )/m)
        .reverse()
        .join("\n"),
    ),
};

const figures = {};
for (const tool of Object.keys(tools)) {
  const root = projectWith(tool, sources);
  figures[tool] = {};
  for (const [step, change] of Object.entries(steps)) {
    change(root);
    figures[tool][step] = await compile(tool, root);
  }
  const large = projectWith(`${tool}-large`, [["log.md", log]]);
  const cost = await compile(tool, large);
  const text = pagesOf(large).join("\n");
  const entries = new Set(text.match(/Entry \d+ /g)).size / log.match(/Entry \d+ /g).length;
  figures[tool][`One source of ${(log.length / 2 ** 20).toFixed(1)} MB`] = cost;
  const isCovered = text.includes(`${LAST_LINE} ^[log.md:${log.split("\n").length - 1}]`);
  console.log(
    `${tool}: ${(entries * 100).toFixed(1)}% of the large source's lines are on a page; its last line is ${isCovered ? "cited" : "not"}.`,
  );
  if (tool === "wikiplane") assert(isCovered && entries === 1);
}
printTable([
  ["", ...Object.keys(tools).flatMap((tool) => [`${tool} calls`, "characters"])],
  ...Object.keys(figures.wikiplane).map((step) => [
    step,
    ...Object.values(figures).flatMap((all) => Object.values(all[step]).map(String)),
  ]),
]);
const [first, same, own, shared, moved, reordered] = Object.values(figures.wikiplane);
assert(own.calls <= 3 && shared.calls <= 3 && same.calls + moved.calls + reordered.calls === 0);

if (tools.llmwiki) {
  const share = first.characters / figures.llmwiki["First compile"].characters;
  console.log(`A first compile sends ${(share * 100).toFixed(0)}% of llmwiki's characters.`);
  assert(share <= 0.5);

  const theirs = join(home, "llmwiki");
  assert.equal((await compile("wikiplane", theirs)).calls, 0);
  edit(theirs, "report-5.md", (text) => text.replace(/checked\.\n$/, "tarred.\n"));
  console.log(
    `In the project that llmwiki compiled, one line takes wikiplane ${(await compile("wikiplane", theirs)).calls} calls.`,
  );
  assert.equal((await compile("llmwiki", theirs)).calls, 0);

  for (const [name, root] of [
    ["a project of ours", join(home, "wikiplane")],
    ["its own, after our compile", theirs],
  ]) {
    const { pages, staleCount } = JSON.parse((await run(tools.llmwiki, root, "status", "--json")).stdout);
    await run(tools.llmwiki, root, "lint");
    const { errors, warnings } = JSON.parse(readFileSync(join(root, ".llmwiki/last-lint.json"), "utf8"));
    console.log(
      `llmwiki on ${name}: ${pages.concepts} concepts, ${staleCount} stale; lint gives ${errors} errors and ${warnings} warnings.`,
    );
    assert(errors === 0 && pages.concepts === pagesOf(root).length);
  }
}

if (fixture) {
  const root = copyOf(fixture, "wikiplane");
  const before = pagesOf(root);
  assert.equal((await compile("wikiplane", root)).calls, 0);
  assert.deepEqual(pagesOf(root), before);
  console.log(`The given project recompiles with no call, and its ${before.length} concepts keep their bytes.`);
}
server.close();
