import fc from "fast-check";
import { expect, test } from "vitest";
import { readPlainFields } from "../src/extract/markdown/plain-fields.js";
import { CitableText } from "../src/formats/citable-text.js";
import { citationMark, readCitationMarks, readCitations } from "../src/formats/citations.js";
import { readCompileState, renderCompileState } from "../src/formats/compile-state.js";
import { linkResolver } from "../src/formats/link-targets.js";
import { mentionLinker, repairLinks } from "../src/formats/linking.js";
import { isGeneratedListing, renderIndex, renderMapOfContent } from "../src/formats/listings.js";
import { isSafeName, slugForTitle, slugOf } from "../src/formats/slug.js";
import { readWikiSettings } from "../src/formats/wiki-settings.js";
import { proseParagraphs, readWikilinks, wikilinkTo, withoutCode } from "../src/formats/wiki-text.js";
import { readYaml } from "../src/text/yaml.js";
import { FIRING } from "./support/wiki.js";

const SEEDED = { seed: 7, numRuns: 300 };
const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));

test("titles that llmwiki's rule would merge or lose each get a slug", () => {
  const titles = ["C", "C++", "C#", "A* search", "潮汐 磨坊", "???", "!!!", "🎉", "CON", "語".repeat(300)];
  const slugs = titles.map((title) => slugForTitle(title));
  expect(slugs.slice(0, 5)).toEqual(["c", "c-plus-plus", "c-sharp", "a-star-search", "潮汐-磨坊"]);
  expect(new Set(slugs).size).toBe(titles.length);
  expect(slugs).not.toContain("con");
  expect(slugForTitle(".NET", (slug) => slug === "net")).toMatch(/^net-[\da-f]{8}$/);
});

test("any title gives a legal name, and a link that llmwiki's rule resolves to it", () => {
  fc.assert(
    fc.property(
      fc.oneof(
        fc.string({ unit: "binary", maxLength: 200 }),
        textOf("C", "+", "#", " ", "|", "]]", "İ", "Σ", "क़ि", "-"),
      ),
      (title) => {
        const slug = slugForTitle(title);
        expect(isSafeName(slug)).toBe(true);
        expect(slugOf(readWikilinks(wikilinkTo(slug, title.replace(/[`\\]/g, "")))[0].target)).toBe(slug);
      },
    ),
    SEEDED,
  );
});

test("a link goes to a concept before an answer, and to a slug before an alias", () => {
  const page = (directory, slug, title, ...aliases) => ({ directory, slug, title, aliases });
  const pages = [
    page("queries", "c", "C?"),
    page("concepts", "c", "C"),
    page("concepts", "c-sharp", "C#", "Mono"),
    page("queries", "mono", "Mono"),
  ];
  const resolve = linkResolver(pages);
  const found = ["C", "C#", "Mono", "queries/c", "c#History", "D"].map((target) => pages.indexOf(resolve(target)));
  expect(found).toEqual([1, 2, 3, 0, 1, -1]);
  expect(repairLinks("[[C#]] [[C]] [[tide]] `[[C#]]`", resolve, ["tide-mill"])).toBe(
    "[[c-sharp|C#]] [[C]] [[tide-mill|tide]] `[[C#]]`",
  );
});

test("mentions become links only in prose, and linking twice changes nothing", () => {
  const link = mentionLinker(["Kiln", "Kiln Shelf", "Go", "C"].map((title) => ({ title, slug: slugOf(title) })));
  const untouched =
    "# Kiln\n`kiln` [kiln](kiln.md) [[Kiln]] https://x.org/kiln ^[kiln.md:1] kiln.md kilns go C++\n```\nkiln\n```\n";
  const linked = link(`${untouched}A kiln shelf in the KILN, in Go.`, "other");
  expect(linked).toBe(`${untouched}A [[kiln-shelf|kiln shelf]] in the [[kiln|KILN]], in [[go|Go]].`);
  expect(link(linked, "other")).toBe(linked);
  expect(link("The kiln shelf.", "kiln-shelf")).toBe("The kiln shelf.");
});

test("code hides links, citations and paragraphs, and keeps every offset", () => {
  const text =
    "One [[a]] \\[[b]] ``[[c]] ` x`` [[d]](url) ![[e.png]]\n\n- ```\n  [[f]] ^[f.md]\n\n  Prose?\n  ```\n\nTwo. ^[g.md]\n";
  expect(readWikilinks(text).map(({ target }) => target)).toEqual(["a"]);
  expect(readCitations(text)).toEqual([{ file: "g.md" }]);
  expect(proseParagraphs(text).map((paragraph) => paragraph.text.slice(0, 3))).toEqual(["One", "Two"]);
  fc.assert(
    fc.property(textOf("`", "```", "~~~", "\n", "\\", "[[a]]", " ", "é"), (any) => {
      expect(withoutCode(any).replace(/[^\n]/g, "x")).toBe(any.replace(/[^\n]/g, "x"));
    }),
    SEEDED,
  );
});

test("a citation survives any file name", () => {
  fc.assert(
    fc.property(textOf("app/", "[id]", ",", ":", "#", "a b", "7"), fc.integer({ min: 1, max: 99 }), (name, start) => {
      const citations = [{ file: `x${name}.ts`, start, end: start + 1 }, { file: "b.md" }];
      expect(readCitationMarks(citationMark(citations))).toMatchObject([{ citations, malformed: [] }]);
    }),
    SEEDED,
  );
});

test.each([
  ["untouched", (text) => text, "current 6-7"],
  ["pushed down", (text) => `New.\n\n${text}`, "moved 8-9"],
  ["indented", (text) => text.replace(/^(?=It|Op)/gm, "    "), "current 6-7"],
  ["rewrapped", (text) => text.replace("days with", "days\nwith").replace("shut.\n", "shut.\n\n"), "moved 6-9"],
  ["reworded and moved", (text) => `New.\n${text.replace("two days", "three days")}`, "changed 7-8"],
  ["negated", (text) => text.replace("It then", "Never: It then"), "changed 6-7"],
  ["deleted", (text) => text.slice(0, text.indexOf("It then")), "gone"],
  ["in another file altogether", () => "a\nb\nc\nd\ne\nf\ng\nh\n", "gone"],
])("cited lines that are %s", (_, edit, expected) => {
  const cited = new CitableText(FIRING).cite({ file: "firing.md", start: 6, end: 7 });
  const { status, start, end } = new CitableText(edit(FIRING)).locate(cited);
  expect(start ? `${status} ${start}-${end}` : status).toBe(expected);
});

test("a repeated line is told from its like by what stands around it", () => {
  const code = (first) =>
    `function first(value) {\n  ${first}\n}\nfunction second(value) {\n  return cleanedUp(value, true);\n}\n`;
  const before = code("return cleanedUp(value, true);");
  const cited = new CitableText(before).cite({ file: "a.js", start: 2, end: 2 });
  expect(new CitableText(`\n\n\n${before}`).locate(cited)).toEqual({ status: "moved", start: 5, end: 5 });
  expect(new CitableText(code("return cleanedUp(value, false);")).locate(cited)).toEqual({
    status: "changed",
    start: 2,
    end: 2,
  });
});

test("lines are found again after any insertions around them", () => {
  const lines = Array.from({ length: 30 }, (_, at) => `Line ${at} says something of its own.`);
  fc.assert(
    fc.property(fc.nat(26), fc.nat(3), fc.array(fc.nat(29), { maxLength: 8 }), (first, more, places) => {
      const cited = new CitableText(lines.join("\n")).cite({ file: "a.md", start: first + 1, end: first + 1 + more });
      const outside = places.filter((at) => at <= first || at > first + more);
      const edited = new CitableText(
        lines.flatMap((line, at) => (outside.includes(at) ? ["Added.", line] : line)).join("\n"),
      );
      const { status, start, end } = edited.locate(cited);
      expect(["current", "moved"]).toContain(status);
      expect(edited.lines.slice(start, end)).toBe(cited.text);
    }),
    SEEDED,
  );
});

test("plain front matter reads as YAML reads it", () => {
  const value = textOf(
    "a",
    "é",
    " ",
    ":",
    "#",
    '"',
    "'",
    "0",
    "1",
    ".",
    "e",
    "-",
    "x",
    "o",
    "_",
    "true",
    "Null",
    "[]",
    ",",
    "&",
    "\\",
  );
  const line = fc.oneof(
    value.map((text) => `key: ${text}`),
    value.map((text) => `key: [${text}]`),
    value.map((text) => `  - ${text}`),
    fc.constantFrom("list:", "n: 0.85", 'at: "1"'),
  );
  let plainCount = 0;
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), (lines) => {
      const source = `${lines.join("\n")}\n`;
      const plain = readPlainFields(source);
      if (plain) plainCount++;
      if (plain) expect(plain).toEqual(readYaml(source).value);
    }),
    { seed: 7, numRuns: 4000 },
  );
  expect(plainCount).toBeGreaterThan(200);
});

test("the state keeps unknown keys, and version 2 its mirrored ids", () => {
  const entry = { hash: "h", concepts: ["a"], compiledAt: "t", entities: ["concepts/a", "people/b"], extraction: {} };
  const state = readCompileState({ version: 2, later: 1, sources: { "s.md": entry } });
  state.sources.get("s.md").concepts = ["c"];
  expect(JSON.parse(renderCompileState(state))).toMatchObject({
    version: 2,
    later: 1,
    sources: { "s.md": { concepts: ["c"], entities: ["concepts/c", "people/b"], extraction: {} } },
  });
  expect([undefined, null, { version: 3 }].map((value) => readCompileState(value).status)).toEqual([
    "missing",
    "corrupt",
    "too-new",
  ]);
});

test.each([
  [{ review: { hold: ["all", "contradicted"] } }, "review.hold"],
  [{ review: { lowConfidenceThreshold: 2 } }, "review.lowConfidenceThreshold"],
  [{ sources: { exclude: ["*.md"] } }, "sources.exclude"],
  [{ sources: { recursive: "yes" } }, "sources.recursive"],
  [{ version: 2 }, "version"],
])("a bad setting is refused by name: %j", (settings, key) => {
  expect(() => readWikiSettings([["config.json", settings]])).toThrow(`"${key}"`);
});

test("a listing is a person's as soon as it holds a line of theirs", () => {
  const pages = ["concepts", "queries", "code"].map((directory) => ({
    directory,
    slug: "a",
    title: "A [1]",
    summary: "See [[b|B]].",
    tags: [],
  }));
  for (const listing of [renderIndex(pages, new Date()), renderMapOfContent(pages)]) {
    expect(isGeneratedListing(listing)).toBe(true);
    expect(isGeneratedListing(`${listing}\n- [[my own pick]]\n`)).toBe(false);
  }
  expect(isGeneratedListing("# Knowledge Wiki\n\n## Concepts\n")).toBe(false);
});
