import { expect, test, vi } from "vitest";
import { SOURCES, wikiProject } from "./support/compiled-wiki.js";
import { badJson, cutOff, hang, KEY, status, useVariables } from "./support/model-server.js";
import { skipOnWindows } from "./support/platform.js";
import { seededRandom } from "./support/random.js";
import { author, kindOf } from "./support/scripted-author.mjs";

const isTidePage = ({ prompt }) => prompt.startsWith("Page: Tide Table");
const isTideSource = (request) => kindOf(request) === "extraction" && request.text.includes("Spring tides");
const failing = (isIt, reply) => (request) => (isIt(request) ? reply : author(request));

test.each([
  ["an empty page", isTidePage, "", "is empty"],
  ["a cut-off page", isTidePage, cutOff("Spring tides ^[2] rise"), "cut off"],
  ["a page that cites lines it was not shown", isTidePage, "They rise. ^[40]", "does not name lines from 1 to 2"],
  ["a page that cites the wiki", isTidePage, "They rise. ^[wiki/index.md:1]", "does not name lines"],
  ["a page that cites nothing", isTidePage, "I cannot help with that.", "cites no lines"],
  ["a server error", isTidePage, status(500), "500"],
  ["a body that is not JSON", isTidePage, badJson(), "JSON"],
  ["malformed concepts", isTideSource, '{"concepts": [{"tit', "not what was asked for"],
  ["no concepts", isTideSource, { concepts: [] }, "not what was asked for"],
])("%s publishes nothing, leaves its source pending, and costs the others nothing", async (_, isIt, reply, cause) => {
  const w = await wikiProject();
  w.server.answer = failing(isIt, reply);
  const { errors, pending } = await w.compile();
  expect({ errors, pending }).toEqual({ errors: [expect.stringContaining(cause)], pending: ["tides.md"] });
  expect(w.list("wiki/concepts")).toEqual(["cable-ferry.md", "landing-stage.md"]);
  expect((await w.status()).pendingChanges).toMatchObject([{ file: "tides.md" }]);
  expect(w.server.requests.filter(isIt).length).toBeLessThanOrEqual(4);
  w.server.answer = author;
  expect((await w.compile()).asked).toEqual(isIt === isTidePage ? ["page"] : ["extraction", "revision", "page"]);
  expect(await w.status()).toMatchObject({ pages: { concepts: 3 }, staleCount: 0, pendingChanges: [] });
});

test("a failed edit leaves the old page whole, and shared pages wait for it", async () => {
  const w = await wikiProject();
  await w.compile();
  const before = w.snapshot();
  w.edit("sources/tides.md", "four", "five");
  for (const kinds of [["extraction"], ["revision", "page"]]) {
    w.server.answer = failing((request) => kinds.includes(kindOf(request)), '{"paragraphs": []}');
    expect((await w.compile()).pending).toEqual(["tides.md"]);
    expect(w.snapshot()).toEqual(before);
  }
});

test("a bad citation is repaired, and what a reply wraps its text in is taken off", async () => {
  const w = await wikiProject();
  const mended =
    "```markdown\n---\nslug: ../x\n---\n# Tides\nThey rise [[Nowhere|a lot]] ![](http://127.0.0.1/x) <script> [^2]\n\n## Sources\n- me\n```";
  w.server.answer = failing(isTidePage, ({ prompt }) => (prompt.includes("was refused") ? mended : "They rise. ^[0]"));
  expect((await w.compile()).errors).toEqual([]);
  expect(w.body("tide-table")).toBe(
    "# Tide Table\n\nThey rise a lot [](http://127.0.0.1/x) &lt;script> ^[tides.md:7]\n\n## Sources\n\n- tides.md\n",
  );
});

test("a paragraph that quotes its lines is cited by code, and one that alters them is not", async () => {
  const w = await wikiProject({
    "sources/a.md":
      "Fog is common.\n\nThe harbour light shows white every 10 seconds from dusk until the following dawn.\n",
  });
  const quote = "The harbour light shows white every 10 seconds from dusk until the following dawn.";
  for (const reply of [quote.replace("10", "20"), quote.replace("shows", "never shows"), quote]) {
    w.server.answer = failing((request) => kindOf(request) === "page", reply);
    expect((await w.compile()).errors).toHaveLength(reply === quote ? 0 : 1);
  }
  expect(w.body("notes")).toContain("dawn. ^[a.md:3]");
});

test("a run that was killed between publishing and linking is linked by the next", async () => {
  const w = await wikiProject();
  await w.compile();
  const linked = w.page("cable-ferry");
  w.edit("wiki/concepts/cable-ferry.md", "[[landing-stage|landing stage]]", "landing stage");
  w.write({ ".wikiplane/unlinked.json": '{"written": ["concepts/cable-ferry"]}' });
  await w.compile();
  expect(w.page("cable-ferry")).toBe(linked);
  expect(w.list(".wikiplane")).not.toContain("unlinked.json");
});

test("a request that is too long for the model is halved", async () => {
  const facts = Array.from({ length: 12 }, (_, at) => `Fact number ${at}.`);
  const w = await wikiProject({ "sources/a.md": facts.join("\n\n") });
  w.server.answer = failing(({ prompt }) => /^5\|/m.test(prompt), status(400, "The request exceeds the context size"));
  expect((await w.compile()).errors).toEqual([]);
  for (const fact of facts) expect(w.body("notes")).toContain(fact);
});

test("a missing key, a wrong key and a wrong model are named, and end the run at once", async () => {
  const w = await wikiProject();
  for (const [reply, named] of [
    [status(401, "bad key"), "OPENAI_API_KEY"],
    [status(404, "The model does not exist"), "LLMWIKI_MODEL"],
  ]) {
    w.server.answer = reply;
    await expect(w.compile({ concurrency: 1 })).rejects.toThrow(named);
  }
  expect(w.server.requests).toHaveLength(2);
  useVariables({});
  await expect(w.compile()).rejects.toMatchObject({
    code: "provider_unavailable",
    message: expect.stringContaining("ANTHROPIC_API_KEY"),
  });
  await expect(w.compile({ provider: "nope" })).rejects.toMatchObject({ code: "unknown_provider" });
  expect((await w.status()).stateStatus).toBe("missing");
});

test("a source that is binary or blank does not stop the others", async () => {
  const w = await wikiProject({
    ...SOURCES,
    "sources/blank.md": "\n",
    "sources/bad.md": Buffer.from([0, 1, 2, 3, 0, 0, 5]),
  });
  expect(await w.compile()).toMatchObject({
    compiled: 3,
    pending: ["bad.md"],
    errors: [expect.stringContaining("binary")],
  });
});

test.each(["openai", "anthropic"])(
  "killed at random points amid 429s and 500s, %s is never asked again for a saved answer",
  async (provider) => {
    const sources = Object.fromEntries(
      Array.from({ length: 4 }, (_, at) => [
        `sources/${at}.md`,
        `## Own ${at}\n\nFact ${at}.\n\n## Shared ${at % 2}\n\nShared fact ${at}.\n`,
      ]),
    );
    const reference = await wikiProject(sources, { provider });
    await reference.compile();
    const w = await wikiProject(sources, { provider });
    const random = seededRandom(provider.length);
    const saved = () =>
      w
        .list(".wikiplane/answers")
        .filter((name) => /^\w+\.json$/.test(name))
        .map((name) => JSON.parse(w.read(`.wikiplane/answers/${name}`)).text);
    const askedAgain = [];
    for (let round = 0; round < 4; round++) {
      const run = w.startCompile("--concurrency", "2");
      let left = round === 3 ? Number.POSITIVE_INFINITY : 1 + random(3);
      w.server.answer = (request) => {
        const reply = author(request);
        if (saved().includes(typeof reply === "string" ? reply : JSON.stringify(reply)))
          askedAgain.push(request.prompt);
        if (random(5) === 0 && w.server.requests.filter(({ prompt }) => prompt === request.prompt).length === 1)
          return status(random(2) ? 429 : 500);
        if (--left === 0) setTimeout(() => run.child.kill("SIGKILL"), random(25));
        return reply;
      };
      // The last round is killed as it starts to publish.
      const poll = setInterval(() => w.list(".wikiplane/baselines").length > 0 && run.child.kill("SIGKILL"), 1);
      await run.done;
      clearInterval(poll);
    }
    expect(await w.compile()).toMatchObject({ errors: [], asked: [] });
    expect(askedAgain).toEqual([]);
    expect(w.snapshot()).toEqual(reference.snapshot());
    expect(await w.status()).toMatchObject({ staleCount: 0, pendingChanges: [], pendingCandidates: 0 });
  },
);

test("the command exits 1 on a failed page, keeps finished pages when stopped, and says what it used", async (context) => {
  skipOnWindows(context, "signals");
  const w = await wikiProject();
  w.server.answer = failing(isTidePage, hang());
  const stopped = w.startCompile("--concurrency", "1");
  await vi.waitUntil(() => w.server.requests.some(isTidePage), 20_000);
  stopped.child.kill("SIGINT");
  expect(await stopped.done).toMatchObject({ status: 1, stderr: expect.stringContaining("run it again") });
  expect(w.list("wiki/concepts")).toEqual(["cable-ferry.md", "landing-stage.md"]);
  w.server.answer = "";
  const failed = await w.startCompile().done;
  expect(failed).toMatchObject({ status: 1, stderr: expect.stringContaining('Page "Tide Table": ') });
  expect(failed.stdout).toMatch(/Pending, for the next run: tides.md\nUsed 1 call to gpt-4o: \d+ tokens in/);
  expect(failed.stdout + failed.stderr).not.toContain(KEY);
});

test("--watch compiles again after an edit, until it is stopped", async (context) => {
  skipOnWindows(context, "signals");
  const w = await wikiProject();
  const { child, done } = w.startCompile("--watch");
  await vi.waitUntil(() => w.list("wiki").includes("index.md"), 20_000);
  w.edit("sources/tides.md", "four", "five");
  await vi.waitUntil(() => w.page("tide-table").includes("five"), 20_000);
  child.kill("SIGTERM");
  expect(await done).toMatchObject({ status: 0, stdout: expect.stringContaining("Written: tide-table\n") });
});

test("compile_wiki reports progress, can be cancelled, and resumes", async () => {
  const w = await wikiProject();
  const { client } = await w.connect(["--tools", "compiler"], { env: { ...w.env, ...w.server.env("anthropic") } });
  w.server.answer = failing(isTidePage, hang());
  const [progress, cancel] = [[], new AbortController()];
  const call = client.callTool(
    { name: "compile_wiki", arguments: {} },
    { signal: cancel.signal, onprogress: (one) => progress.push(one) },
  );
  await vi.waitUntil(
    () =>
      w.list(".wikiplane/answers").filter((name) => name.endsWith(".json")).length === 4 &&
      w.server.requests.some(isTidePage),
    20_000,
  );
  cancel.abort();
  await expect(call).rejects.toThrow();
  expect(progress[0]).toMatchObject({ progress: 1, total: 2, message: "extracting" });
  w.server.answer = author;
  const { structuredContent } = await client.callTool({ name: "compile_wiki", arguments: {} });
  expect(structuredContent.result).toMatchObject({ pages: ["tide-table"], errors: [], usage: { calls: 1 } });
});
