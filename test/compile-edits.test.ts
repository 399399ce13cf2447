import fc from "fast-check";
import { expect, test } from "vitest";
import { blocksOf, bodyOf } from "../src/author/compile/blocks.js";
import { mergeEdits } from "../src/author/compile/merge-edits.js";
import { splitIntoParts, tokensOf } from "../src/author/compile/parts.js";
import { align, spansOf } from "../src/author/compile/spans.js";
import { approve } from "../src/operations/review.js";
import { FERRY, SOURCES, wikiProject } from "./support/compiled-wiki.js";
import { seededRandom } from "./support/random.js";
import { author, kindOf } from "./support/scripted-author.mjs";
import { hashOf } from "./support/wiki.js";

const PAGE = "wiki/concepts/cable-ferry.md";
const SEEDED = { seed: 7, numRuns: 150 };

test("a recompile keeps a person's paragraphs, wording, citations and front matter", async () => {
  const w = await wikiProject();
  await w.compile();
  w.edit(PAGE, "summary: About Cable Ferry.", "summary: Mine.\n# Ask Ada first.\nowner:   Ada");
  w.edit(PAGE, "  - notes\n", "  - boats\n");
  w.edit(PAGE, "^[ferry.md:3-4]\n", "^[ferry.md:3-4]\n\nI timed it myself. ^[ferry.md:10]\n");
  w.edit(PAGE, "is tied up", "is moored");
  await w.compile();
  w.write({ "sources/ferry.md": `\n${FERRY.replace("six", "nine")}` });
  expect(await w.compile()).toMatchObject({ pages: ["cable-ferry"], errors: [] });
  expect(w.page("cable-ferry")).toMatch(
    /summary: Mine.\n# Ask Ada first.\nowner: {3}Ada\n[\s\S]*tags:\n {2}- boats\naliases/,
  );
  expect(w.body("cable-ferry")).toMatch(
    /nine minutes.* \^\[ferry.md:4-5\]\n\nI timed it myself. \^\[ferry.md:11\]\n\nThe ferry is moored .* \^\[ferry.md:7\]/,
  );
});

test("a paragraph that both changed becomes a candidate, and the page stays as it is and stale", async () => {
  const w = await wikiProject();
  await w.compile();
  w.edit(PAGE, "six minutes", "about six minutes");
  w.edit(PAGE, 'updatedAt: "2', 'updatedAt: "3');
  const edited = w.page("cable-ferry");
  w.edit("sources/ferry.md", "six", "nine");
  const { review, candidates } = await w.compile();
  expect(review.held).toMatchObject([{ slug: "cable-ferry", reasons: ["edit-conflict"] }]);
  expect(w.page("cable-ferry")).toBe(edited);
  expect((await w.status()).stalePages).toContain("cable-ferry");

  w.edit(PAGE, "## Sources", "Written later.\n\n## Sources");
  await expect(approve(w.workspace, candidates)).rejects.toThrow("has changed since");
  w.remove(".wikiplane/answers");
  expect(await w.compile()).toMatchObject({ candidates, asked: [] });
  await approve(w.workspace, candidates);
  expect(w.body("cable-ferry")).toMatch(/nine minutes[\s\S]*Written later/);
  expect(await w.compile()).toMatchObject({ pages: [], asked: [] });
  expect((await w.status()).staleCount).toBe(0);
});

test("an edit made while the model is writing survives", async () => {
  const w = await wikiProject();
  await w.compile();
  w.edit("sources/ferry.md", "six", "nine");
  w.server.answer = (request) => {
    if (kindOf(request) === "revision") w.edit(PAGE, "## Sources", "Meanwhile.\n\n## Sources");
    return author(request);
  };
  await w.compile();
  expect(w.body("cable-ferry")).toMatch(/nine minutes[\s\S]*Meanwhile/);
});

test("a hand-written page is added to only through review", async () => {
  const own = "---\ntitle: The Cable Ferry\n---\n\n# Our ferry\n\nGrandfather built it.\n";
  const w = await wikiProject({ ...SOURCES, "wiki/concepts/our-ferry.md": own });
  const { review, candidates } = await w.compile();
  expect(review.held).toMatchObject([{ slug: "our-ferry", reasons: ["edit-conflict"] }]);
  expect(w.page("our-ferry")).toBe(own);
  await approve(w.workspace, candidates);
  expect(w.body("our-ferry")).toMatch(/^# Our ferry\n\nGrandfather built it.\n\nThe ferry crosses/);
  w.edit("sources/ferry.md", "six", "nine");
  expect((await w.compile()).pages).toEqual(["our-ferry"]);
  expect(w.body("our-ferry")).toMatch(/^# Our ferry\n\nGrandfather built it.\n\nThe ferry crosses in nine/);
});

/** A project as llmwiki leaves it. */
function adopted(more = {}) {
  const entry = {
    hash: hashOf(FERRY),
    concepts: ["cable-ferry"],
    compiledAt: "2026-01-01T00:00:00.000Z",
  };
  return wikiProject({
    "sources/ferry.md": FERRY,
    ".llmwiki/state.json": JSON.stringify({
      version: 1,
      sources: { "ferry.md": entry },
      frozenSlugs: [],
      custom: 1,
      ...more,
    }),
    [PAGE]: `---\ntitle: Cable Ferry\nsummary: A boat.\nsources:\n  - ferry.md\npromptVersion: v3\n---\n
# Cable Ferry\n\nCrossing takes six minutes. ^[ferry.md:3]\n\nAda says to bring a coat.\n\nIt is tied up at night. ^[ferry.md:6]\n`,
  });
}

test("an adopted wiki takes no call until a line changes, and its uncited paragraphs are a person's", async () => {
  const w = await adopted();
  const before = w.page("cable-ferry");
  expect((await w.compile()).asked).toEqual([]);
  expect(w.page("cable-ferry")).toBe(before);
  w.write({ "sources/ferry.md": `\n${FERRY}` });
  expect((await w.compile()).asked).toEqual([]);
  w.edit("sources/ferry.md", "six", "nine");
  expect((await w.compile()).asked).toEqual(["extraction", "revision"]);
  expect(w.body("cable-ferry")).toContain(
    "nine minutes. ^[ferry.md:4]\n\nAda says to bring a coat.\n\nIt is tied up at night. ^[ferry.md:7]",
  );
  expect(JSON.parse(w.read(".llmwiki/state.json")).custom).toBe(1);
});

test.each([
  ["its source changed before we saw it", {}, {}, `\n${FERRY.replace("six", "nine")}`],
  ["it is frozen", { frozenSlugs: ["cable-ferry"] }, {}, FERRY],
  ["the language changes", {}, { lang: "fr" }, FERRY],
])("an adopted page is written anew around a person's words when %s", async (_, state, input, text) => {
  const w = await adopted(state);
  w.write({ "sources/ferry.md": text });
  expect((await w.compile(input)).pages).toContain("cable-ferry");
  expect(w.body("cable-ferry")).toMatch(/The ferry crosses[\s\S]*Ada says/);
  expect(w.body("cable-ferry")).not.toContain("Crossing takes");
  expect(w.body("cable-ferry").match(/ferry crosses/g)).toHaveLength(1);
  expect(JSON.parse(w.read(".llmwiki/state.json")).frozenSlugs).toEqual([]);
  expect((await w.compile(input)).asked).toEqual([]);
});

test("a merge loses a person's block only by naming it as a conflict", () => {
  const base = ["a b", "c d", "e f", "g h"];
  const version = (who) =>
    fc
      .array(fc.constantFrom("keep", "drop", "edit", "add"), { minLength: 4, maxLength: 4 })
      .map((acts) =>
        base.flatMap(
          (block, at) =>
            ({ keep: [block], drop: [], edit: [`${block} ${who}`], add: [block, `${who}${at}`] })[acts[at]],
        ),
      );
  fc.assert(
    fc.property(version("person"), version("model"), (person, compiled) => {
      const { blocks, conflicts } = mergeEdits(base, person, compiled);
      expect([...blocks, ...conflicts]).toEqual(
        expect.arrayContaining(person.filter((block) => !base.includes(block))),
      );
      expect(blocks).toEqual(expect.arrayContaining(compiled.filter((block) => !base.includes(block))));
      expect(mergeEdits(base, base, compiled)).toEqual({ blocks: compiled, conflicts: [] });
      expect(mergeEdits(base, person, base)).toEqual({ blocks: person, conflicts: [] });
    }),
    SEEDED,
  );
});

const TEXTS = fc
  .array(
    fc.constantFrom(
      "",
      "## Head",
      "```",
      "A line. ",
      "}",
      "字。".repeat(400),
      "x".repeat(1500),
      "Word after word. ".repeat(60),
    ),
    { maxLength: 25 },
  )
  .map((lines) => lines.join("\n"));

test("spans, parts and blocks hold all of a text, and parts keep to their size", () => {
  const squeezed = (text) => text.replace(/\s/g, "");
  fc.assert(
    fc.property(TEXTS, (text) => {
      const parts = splitIntoParts(spansOf("a.md", text), 1000);
      expect(
        squeezed(
          parts
            .flat()
            .map((span) => span.text)
            .join(""),
        ),
      ).toBe(squeezed(text));
      expect(parts.filter((part) => tokensOf(part) > 1000)).toEqual([]);
      expect(squeezed(bodyOf(blocksOf(text)))).toBe(squeezed(text));
    }),
    SEEDED,
  );
});

test("aligning finds every line of a shuffled text once", () => {
  const shuffled = fc
    .array(fc.constantFrom(..."abcde"))
    .chain((lines) => fc.tuple(fc.constant(lines), fc.shuffledSubarray(lines)));
  fc.assert(
    fc.property(shuffled, ([before, after]) => {
      const places = align(before, after);
      expect(places.map((place) => before[place])).toEqual(after);
      expect(new Set(places).size).toBe(after.length);
      expect(align(before, before)).toEqual([...before.keys()]);
    }),
    SEEDED,
  );
});

test("an edit near the start of a long source leaves most of its parts as they were", () => {
  const lines = Array.from({ length: 3000 }, (_, at) => `Line ${at} of the log.\n`);
  const partsOf = (all) =>
    splitIntoParts(spansOf("a.md", all.join("\n")), 1000).map((part) => part.map(({ digest }) => digest).join());
  const before = partsOf(lines);
  expect(
    partsOf(["A new first paragraph. ".repeat(10), ...lines]).filter((part) => !before.includes(part)).length,
  ).toBeLessThan(4);
});

test.each([1, 2])(
  "after random edits (%i) the pages say what the sources say, citations hold, and a second run is idle",
  async (start) => {
    const random = seededRandom(start * 7919);
    let serial = 0;
    const fact = () => `Fact ${++serial} holds.`;
    const section = (title) => [`## ${title}`, "", fact(), fact(), "", fact(), ""];
    const sources = {
      "a.md": [...section("Quay"), ...section("Shed")],
      "b.md": [...section("Shed"), ...section("Slip")],
    };
    const w = await wikiProject({});
    for (let step = 0; step < 8; step++) {
      for (let edits = 1 + random(3); edits > 0; edits--) {
        const [lines, other] = Object.values(sources).sort(() => random(2) - 0.5);
        const at = 1 + random(lines.length - 1);
        [
          () => lines.splice(at, 1, fact()),
          () => lines.splice(at, 0, ...[fact(), ""].slice(random(2))),
          () => lines.splice(at, 0, fact()),
          () => lines.splice(at, 1),
          () => lines.splice(1 + random(lines.length), 0, ...lines.splice(at, 2)),
          () => other.push(...lines.splice(at, 1)),
        ][random(6)]();
      }
      for (const [id, lines] of Object.entries(sources)) w.write({ [`sources/${id}`]: lines.join("\n") });
      expect((await w.compile()).errors).toEqual([]);
      const pages = w.snapshot();
      const live = Object.values(pages)
        .filter((text) => !text.includes("orphaned: true"))
        .join("");
      const factsIn = (text) => [...new Set(text.match(/Fact \d+/g))].sort();
      expect(factsIn(live)).toEqual(factsIn(Object.values(sources).join()));
      for (const [, claim, mark] of live.matchAll(/^(.*) \^\[(.*)\]$/gm)) {
        const cited = [...mark.matchAll(/(\w\.md):(\d+)(?:-(\d+))?/g)].map(([, id, first, last = first]) =>
          sources[id].slice(first - 1, Number(last)),
        );
        expect(factsIn(cited.join())).toEqual(factsIn(claim));
      }
      expect(await w.compile()).toMatchObject({ asked: [], pages: [], refreshed: [], compiled: 0 });
      expect(w.snapshot()).toEqual(pages);
    }
  },
);
