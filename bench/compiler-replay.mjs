// Replays llm-wiki-compiler's recorded MCP calls against wikiplane. Each recorded key must come back with its value,
// apart from wording, times and scores, and from the differences that docs/from-llm-wiki-compiler.md explains.
// With LLMWIKI set to that program, each of the two also finishes a run that the other began. VERBOSE=1 prints
// every difference.
// Usage: node bench/compiler-replay.mjs <recorded replies> <recorded project>
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { startModel } from "../test/support/scripted-model.mjs";
import { copyOf, printTable, timed, WIKIPLANE } from "./support/measure.mjs";

/** Only the type of these is compared. */
const FREE =
  /\.(?:message|reasoning|timestamp|startedAt|updatedAt|writtenAt|at|integrity|problem)$|\.content\.0\.text$|^(?:get_context_pack|query_wiki).*\.(?:score|estimatedTokens)$/;
/** Lists that are ranked by score, whose items are matched by name. */
const RANKED =
  /^(?:get_context_pack|search_pages|query_wiki).*\.(?:primary|neighbors|reasons|warnings|suggestedActions|pages|refs|selectedPages|pageIds|debug\.chunks)$/;

/** Where we differ on purpose. One that no longer occurs fails the check, so that the manual stays true. */
const DIFFERENCES = [
  ["a submitted page is staged", /^workflow\.[56]\..*\.(?:applied|decision)$|^workflow\..*\.events\.1\.decision$/],
  ["schemas leave out obvious bounds", /^tools\.run_eval\.properties\.sampleSize\.minimum$/],
  ["passages and claims have our own hashes and counts", /\.(?:chunkEmbeddingCount|claimHash)$/],
  ["a pack gives a page's summary and passages", /^get_context_pack.*\.primary\.[^.]+\.(?:summary|chunks\.length)$/],
  [
    "a missing vector store has its documented code",
    /^get_context_pack\.lexical\.warnings\.(?:embedding-index-outdated|length)$/,
  ],
  ["suggested commands are ours", /\.suggestedActions\.(?:length|[^.]+|[^.]+\.(?:command|reason|executable\.binary))$/],
  ["a ref has its page's title, and is of the kind page", /\.(?:refs|debug\.chunks)\.[^.]+\.(?:title|kind)$/],
  ["a neighbour is listed once", /^get_context_pack\.lexical\.neighbors\.[^.]+$/],
  [
    "pages are ranked by our own method",
    /^get_context_pack\.(?:(?:primary|neighbors)\.[^.]+|primary\.[^.]+\.reasons\.length)$|^(?:search_pages|query_wiki)\.(?:debug\.)?(?:pages|refs|chunks|selectedPages|pageIds)\.[^.]+$/,
  ],
];

const [replies, fixture] = process.argv.slice(2);
if (!fixture) {
  console.error("Usage: node bench/compiler-replay.mjs <recorded replies> <recorded project>");
  process.exit(2);
}
const recorded = (name) => JSON.parse(readFileSync(join(replies, `${name}.json`), "utf8"));
const model = await startModel(({ schema }) =>
  schema ? { score: 2, reason: "The cited lines state this." } : recorded("query_wiki").answer,
);
const rows = [["Call", "Values", "On purpose", "Mismatches"]];
const mismatches = [];
const seen = new Set();

function print({ path, expected, actual }) {
  const brief = (value) => JSON.stringify(value)?.slice(0, 100);
  console.log(`${path}: recorded ${brief(expected)}, got ${brief(actual)}`);
}

function byName(items) {
  const nameOf = (item) =>
    item.id ??
    item.pageId ??
    item.slug ??
    item.code ??
    item.executable?.args.join(" ") ??
    (item.to ? `${item.from}>${item.to}` : item);
  return { length: items.length, ...Object.fromEntries(items.map((item) => [nameOf(item), item])) };
}

function* compared(expected, actual, path) {
  if (RANKED.test(path) && Array.isArray(expected) && Array.isArray(actual)) {
    yield* compared(byName(expected), byName(actual), path);
    return;
  }
  const kindOf = (value) => (Array.isArray(value) ? "array" : value === null ? "null" : typeof value);
  const kind = kindOf(expected);
  if (kind !== kindOf(actual) || (kind !== "array" && kind !== "object")) {
    yield { path, expected, actual, isSame: kind === kindOf(actual) && (expected === actual || FREE.test(path)) };
    return;
  }
  if (kind === "array") yield* compared(expected.length, actual.length, `${path}.length`);
  for (const [key, value] of Object.entries(expected)) {
    if (kind === "object" || key < actual.length) yield* compared(value, actual[key], `${path}.${key}`);
  }
}

function check(name, expected, actual, root) {
  const values = [...compared(expected, JSON.parse(JSON.stringify(actual).replaceAll(root, "<root>")), name)];
  const different = values.filter(({ isSame }) => !isSame);
  const unexplained = different.filter(({ path }) => {
    const [reason] = DIFFERENCES.find(([, pattern]) => pattern.test(path)) ?? [];
    seen.add(reason);
    return reason === undefined;
  });
  mismatches.push(...unexplained);
  if (process.env.VERBOSE) different.forEach(print);
  rows.push([name, ...[values.length, different.length - unexplained.length, unexplained.length].map(String)]);
}

/** Serves a copy of the project for as long as `use` takes. */
async function withServer(name, { prepare, env }, use) {
  const root = realpathSync(copyOf(fixture, name));
  const variables = { ...env, HOME: join(root, "..") };
  await prepare(root, variables);
  const client = new Client({ name: "bench", version: "1" });
  const [command, ...args] = [...WIKIPLANE, "serve", "--root", root];
  await client.connect(new StdioClientTransport({ command, args, env: variables, stderr: "ignore" }));
  const call = async (tool, input = {}) => {
    const reply = await client.callTool({ name: tool, arguments: input });
    if (reply.isError) return reply;
    assert.deepEqual(JSON.parse(reply.content[0].text), reply.structuredContent.result);
    return reply.structuredContent.result;
  };
  try {
    await use({ root, client, call });
  } finally {
    await client.close();
  }
}

/** As in the recording, toy vectors: which of 32 buckets a text's words fall into. */
async function startEmbedder() {
  const vectorOf = (text) => {
    const vector = Array(32).fill(0);
    for (const word of text.toLowerCase().match(/[a-z]+/g) ?? []) vector[crc32(word) % 32]++;
    return vector;
  };
  const server = createServer(async (request, response) => {
    const { input } = JSON.parse(Buffer.concat(await request.toArray()));
    const data = input.map((text, index) => ({ index, embedding: vectorOf(text) }));
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ data }));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  return `http://127.0.0.1:${server.address().port}/v1`;
}

async function replayListings({ root, client }) {
  const by = (key, items, pick = (item) => item) => Object.fromEntries(items.map((item) => [item[key], pick(item)]));
  const inputsOf = ({ inputSchema: { properties, required = [] } }) => ({ properties, required });
  const { tools } = await client.listTools();
  check("tools", by("name", recorded("tools-list").tools, inputsOf), by("name", tools, inputsOf), root);
  const keyed = ({ resources, resourceTemplates }) => {
    const pick = ({ name, mimeType }) => ({ name, mimeType });
    return { count: resources.length, ...by("uri", resources, pick), ...by("uriTemplate", resourceTemplates, pick) };
  };
  const listed = { ...(await client.listResources()), ...(await client.listResourceTemplates()) };
  check("resources", keyed(recorded("resources-list")), keyed(listed), root);
  for (const { uri } of listed.resources)
    assert((await client.readResource({ uri })).contents[0].text, `${uri} is empty`);
}

async function replayCalls({ root, call }, calls) {
  for (const [name, input] of Object.entries(calls))
    check(name, recorded(name), await call(name.split(".")[0], input), root);
}

async function replayWorkflow({ root, call }) {
  const run = (...args) => timed([...WIKIPLANE, ...args], root, { LLMWIKI_TRUSTED_WRITE: "mill" });
  const transcript = recorded("workflow-transcript");
  const runIdOf = ({ result }) => result.runId;
  const recordedId = runIdOf(transcript.find(({ arguments: { actionId } }) => actionId === "repair.start").result);
  const unfenced = (value) => JSON.stringify(value).replace(/(?<=CONFIG )[0-9a-f]{16}/g, "<code>");
  run("artifact", "write", "--type", "reading", "--slug", "april", "--body", '{"metres":2.4}');
  let [runId, staged] = [recordedId];
  for (const [index, { tool, arguments: input, result }] of transcript.entries()) {
    if (staged && input.actionId === "repair.advance") {
      run("review", "approve", staged);
      staged = undefined;
    }
    if (index === transcript.length - 1)
      writeFileSync(join(root, "artifacts/reading/april/reading.json"), '{"metres":9.9}');
    const reply = await call(tool, JSON.parse(JSON.stringify(input).replaceAll(recordedId, runId)));
    if (input.actionId === "repair.start") runId = runIdOf(reply);
    staged ??= reply.result?.candidateId;
    check(
      `workflow.${index}`,
      JSON.parse(unfenced(result)),
      JSON.parse(unfenced(reply).replaceAll(runId, recordedId)),
      root,
    );
  }
}

function installProfile(root) {
  copyFileSync(join(replies, "workflow-profile.json"), join(root, ".llmwiki/profile.json"));
}

/** The two programs take turns on one run, which each can do only if it accepts the other's signature. */
function takeTurns(first, second, name) {
  const root = copyOf(fixture, name);
  installProfile(root);
  const run = (program, ...args) => timed([...program, "workflow", ...args], root, model.env()).stdout;
  const [runId] = /repair-\d{4}-\d\d-\d\d-[0-9a-f]{16}/.exec(run(first, "start", "repair"));
  run(second, "gate", "approve", runId, "checked");
  writeFileSync(join(root, "draft.txt"), "---\ntitle: New seal\n---\n\nThe seal was changed.\n");
  const kind = first === WIKIPLANE ? [] : ["--kind", "page"];
  run(first, "submit", runId, ...kind, "--entity-type", "repairs", "--slug", "new-seal", "--body-file", "draft.txt");
  run(second, "advance", runId);
  run(first, "advance", runId);
  const [{ classification, awaitingGate }] = JSON.parse(run(WIKIPLANE, "status", runId, "--json"));
  assert.deepEqual([classification, awaitingGate], ["current", "miller"]);
  assert.deepEqual(JSON.parse(timed([...WIKIPLANE, "profile", "validate", "--json"], root).stdout).findings, []);
  console.log(`${name}: one run through both programs, to its human gate`);
}

try {
  const withVectors = (root, env) =>
    promisify(execFile)(WIKIPLANE[0], [WIKIPLANE[1], "embed", "--root", root], { env });
  const models = { ...model.env(), LLMWIKI_MODEL: "mock-model", OPENAI_EMBEDDINGS_BASE_URL: await startEmbedder() };
  await withServer("reads", { prepare: withVectors, env: models }, async (server) => {
    await replayListings(server);
    await replayCalls(server, {
      wiki_status: {},
      lint_wiki: {},
      run_eval: {},
      "run_eval.full": { suite: "full", sampleSize: 2 },
      get_context_pack: { prompt: "mill pond", topPages: 2, includeSources: true },
      read_page: { slug: "mill-pond" },
      search_pages: { question: "silt" },
      query_wiki: { question: "How often is the pond dug out?", debug: true },
    });
  });
  const withoutVectors = (root) => rmSync(join(root, ".llmwiki/embeddings.json"));
  await withServer(
    "lexical",
    { prepare: withoutVectors, env: { LLMWIKI_PROVIDER: "openai", OPENAI_BASE_URL: model.url } },
    (server) => replayCalls(server, { "get_context_pack.lexical": { prompt: "silt", omitRoot: true } }),
  );
  await withServer(
    "workflow",
    { prepare: installProfile, env: { ...model.env(), LLMWIKI_ACTOR: "miller" } },
    replayWorkflow,
  );
  printTable(rows);
  if (process.env.LLMWIKI) {
    takeTurns(WIKIPLANE, [process.env.LLMWIKI], "wikiplane first");
    takeTurns([process.env.LLMWIKI], WIKIPLANE, "llmwiki first");
  }
} finally {
  model.close();
}
mismatches.forEach(print);
const outdated = DIFFERENCES.filter(([reason]) => !seen.has(reason));
for (const [reason] of outdated) console.log(`No longer a difference: ${reason}`);
process.exitCode = mismatches.length + outdated.length > 0 ? 1 : 0;
