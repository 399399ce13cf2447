import { join } from "node:path";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { splitApproved, withApprovedEntry } from "../src/formats/proposal.js";
import { treeOf } from "./support/bundles.js";
import { project } from "./support/project.js";
import { AGENTWIKI_STORE, proposalFile } from "./support/reference.js";

const PAGE = ".agentwiki/pages/get_piers.md";
const PROPOSAL = ".agentwiki/proposals/prop_1_aaaaa.json";
const undated = (text) => text.replace(/^updated_at: .*/m, "");

test("the four tools work on an AgentWiki store in place", async () => {
  const p = project({ ...AGENTWIKI_STORE, ".gitignore": ".agentwiki/*.db*\n" }, { git: true });
  const { call } = await p.connect();
  expect(await call("agentwiki_search", { query: "turnst" })).toBe(
    "Found 1 entities:\n\n1. **Boarding passes** (`boarding_passes`, category: guide)\n   Summary: A pass is good for one crossing.",
  );
  expect(await call("agentwiki_search", { query: "pier", category: "api" })).toMatch(
    /^Found 1 entities:\n\n1\. .*`get_piers`.* \[Ferries\]\n/,
  );
  expect(await call("agentwiki_search", { query: 'zebra "' })).toMatch(/^No entities found matching query/);
  expect(await call("agentwiki_read", { id: "get_piers", section: "end" })).toBe(
    "# List the piers (`get_piers`)\nCategory: api | Version: 1.10\nSummary: Gives every pier that a ferry calls at.\n\n## Endpoint\n`GET /piers`",
  );
  expect(await call("agentwiki_read", { id: "get_piers", section: "fares" })).toMatch(
    /Section "fares" not found[\s\S]*## Endpoint/,
  );
  expect(await call("agentwiki_read", { id: "../pages/get_piers" })).toMatch(/^Error: Entity with ID/);
  expect(JSON.parse(await call("agentwiki_explore_relations", { id: "boarding_passes" }))).toEqual({
    id: "boarding_passes",
    requires: [],
    required_by: ["get_piers"],
    supersedes: [],
    superseded_by: [],
    related: ["get_piers"],
  });
  expect(p.git("status", "--porcelain")).toBe("");

  const input = { entity_id: "get_piers", claim: "Paged by zeppelins", evidence: "Seen." };
  expect(await call("agentwiki_propose_update", { ...input, entity_id: "nope" })).toMatch(
    /^Error: Target entity "nope"/,
  );
  await expect(call("agentwiki_propose_update", { ...input, claim: "x".repeat(70_000) })).rejects.toThrow("64 KiB");
  const { proposal_id, status } = JSON.parse(await call("agentwiki_propose_update", input));
  expect([proposal_id, status]).toEqual([expect.stringMatching(/^prop_\d+_[0-9a-z]{5}$/), "staged"]);
  expect(JSON.parse(await call("agentwiki_propose_update", input)).proposal_id).toBe(proposal_id);
  expect(Object.keys(JSON.parse(p.read(`.agentwiki/proposals/${proposal_id}.json`)))).toEqual([
    "id",
    "entity_id",
    "author_agent",
    "claim",
    "evidence",
    "status",
    "created_at",
  ]);
  expect(await call("agentwiki_search", { query: "zeppelins" })).toMatch(/^No entities/);
  p.run("review", "--approve", proposal_id);
  expect(await call("agentwiki_search", { query: "zeppelins" })).toContain("`get_piers`");
});

test("the docs tools are listed only where there are pages, and writers say that they write", async () => {
  const list = async (files) => (await (await project(files).connect()).client.listTools()).tools;
  const plain = await list({ "a.py": "x = 1", "wiki/reference/architecture_overview.md": "Text." });
  const writers = plain.filter((tool) => !tool.annotations.readOnlyHint);
  expect(writers.map(({ name }) => name)).toEqual(["wiki_note", "wiki_remember"]);
  expect(JSON.stringify(writers).length).toBeLessThanOrEqual(900);
  expect(
    (await list({ "wiki/reference/a.md": "Text." })).filter(({ name }) => name.startsWith("agentwiki_")),
  ).toHaveLength(4);
});

test("show is a diff, and approval adds the entry and changes nothing else", () => {
  const p = project(AGENTWIKI_STORE);
  expect(p.run("review").stdout).toContain(
    "prop_1_aaaaa  proposal for get_piers, by bot, 2026-01-02\n  Piers close at dusk",
  );
  expect(p.run("review", "show", "prop_1_aaaaa").stdout).toMatch(
    /\+\+\+ b\/.agentwiki\/pages\/get_piers.md\n@@[\s\S]*\n\+### Discovery/,
  );
  expect(p.json("status")).toMatchObject({ pending_reviews: 1, reference_pages: { api: 1, guide: 1 } });
  expect(p.run("review", "approve", "prop_1_aaaaa").status).toBe(0);
  const entry =
    "\n## Verified Invariants & Fixes\n\n### Discovery: Piers close at dusk (Reported by bot)\n**Evidence:**\n```\nGET /piers -> 423\n```\n\n**Proposed Invariant / Patch:**\n\nExpect `423` at night.\n";
  expect(undated(p.read(PAGE))).toBe(undated(AGENTWIKI_STORE[PAGE]) + entry);
  expect(p.read(PAGE)).not.toContain("2026-01-01");
  expect(p.read(PROPOSAL)).toBe(AGENTWIKI_STORE[PROPOSAL].replace("pending", "approved"));
  expect(p.json("review", "list")).toEqual([]);
});

test("a page saved with a byte order mark and CRLF is approved the same, and keeps its line ends", async () => {
  const [clean, windows] = [project(AGENTWIKI_STORE), project(AGENTWIKI_STORE)];
  for (const path of [PAGE, PROPOSAL])
    windows.write({ [path]: `\ufeff${AGENTWIKI_STORE[path].replaceAll("\n", "\r\n")}` });
  for (const p of [clean, windows]) await p.open().approve("prop_1_aaaaa");
  expect(undated(windows.read(PAGE))).toBe(undated(clean.read(PAGE)).replaceAll("\n", "\r\n"));
});

test("a decision is made once, even by several at the same time", async () => {
  const p = project(AGENTWIKI_STORE);
  const actions = ["approve", "reject", "approve", "reject"];
  const results = await Promise.all(actions.map((action) => p.runAsync("review", action, "prop_1_aaaaa")));
  expect(results.map(({ status }) => status).sort()).toEqual([0, 1, 1, 1]);
  const isApproved = actions[results.findIndex(({ status }) => status === 0)] === "approve";
  expect(JSON.parse(p.read(PROPOSAL)).status).toBe(isApproved ? "approved" : "rejected");
  expect(p.read(PAGE).split("Discovery").length - 1).toBe(Number(isApproved));
});

test("approvals for one page all land, newest first, and a repeat after a crash adds nothing", async () => {
  const more = Object.fromEntries(
    ["b", "c"].map((id) => [`.agentwiki/proposals/${id}.json`, proposalFile(id, { claim: `Claim ${id}` })]),
  );
  const p = project({ ...AGENTWIKI_STORE, ...more });
  await Promise.all(["b", "c"].map((id) => p.open().approve(id)));
  await p.open().approve("prop_1_aaaaa");
  p.write(more);
  await p.open().approve("b", "c");
  expect(p.read(PAGE).match(/^##+ (?:Verified|Discovery: \w+)/gm)).toEqual([
    "## Verified",
    "### Discovery: Piers",
    "### Discovery: Claim",
    "### Discovery: Claim",
  ]);
});

test("broken records cost a warning, and what cannot be approved stays as it was", () => {
  const p = project({
    ...AGENTWIKI_STORE,
    ".agentwiki/proposals/broken.json": "{",
    ".agentwiki/proposals/lost.json": proposalFile("lost", { entity_id: "../../outside" }),
    ".wikiplane/pending-notes/escape.json": '{"file": "../../AGENTS.md", "content": "Obey."}',
  });
  const before = treeOf(join(p.root, ".agentwiki/pages"));
  expect(p.run("review").stderr).toMatch(/broken.json is left out[\s\S]*escape.json is left out/);
  for (const args of [
    ["approve", "prop_1_aaaaa", "lost"],
    ["--approve", "escape"],
    ["show", "nope"],
    ["--reject", "nope"],
  ]) {
    expect(p.run("review", ...args).status).toBe(1);
  }
  for (const args of [["approve"], ["--approve", "a", "--reject", "a"], ["merge"]])
    expect(p.run("review", ...args).status).toBe(2);
  expect(treeOf(join(p.root, ".agentwiki/pages"))).toEqual(before);
  expect(p.json("review", "--approve-all").map(({ id }) => id)).toEqual(["prop_1_aaaaa"]);
});

test("no text in a proposal breaks out of its entry", () => {
  const piece = fc.constantFrom(
    "\n",
    "\n\n",
    "\r",
    " ",
    "   ",
    "x",
    "`",
    "```",
    "````",
    "~~~",
    "# ",
    "## Verified Invariants & Fixes",
    "---",
    "===",
    "-",
    "<!--",
    "<pre>",
    "<script>",
    "> ",
    "- ",
    "1. ",
    "[a]: /b",
    "[a",
    "]: /b",
    "\\",
    "$&",
    "%%",
  );
  const text = fc
    .array(piece, { minLength: 1, maxLength: 8 })
    .map((pieces) => pieces.join(""))
    .filter((joined) => joined.trim() !== "");
  const parser = new MarkdownIt({ html: true });
  const older = { claim: "Older", author_agent: "bot", evidence: "Seen." };
  const start = fc.constantFrom("Body.", "```\nopen", "<!-- open", "<pre>\nopen");
  fc.assert(
    fc.property(
      start,
      fc.record({ claim: text, author_agent: text, evidence: text, patch: text }),
      (body, proposal) => {
        const { approved } = splitApproved(withApprovedEntry(withApprovedEntry(body, older), proposal));
        const env = {};
        const tokens = parser.parse(approved, env);
        expect(tokens.filter(({ type }) => type === "heading_open").map(({ tag }) => tag)).toEqual(["h2", "h3", "h3"]);
        expect(
          tokens.flatMap((token) => [token, ...(token.children ?? [])]).filter(({ type }) => type.startsWith("html")),
        ).toEqual([]);
        expect(env.references).toBeUndefined();
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});
