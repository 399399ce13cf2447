// Inputs so long and so repetitive that a reader whose time grew faster than the input would never finish.
import { expect, test } from "vitest";
import { patternsIn } from "../bench/fuzz/patterns.mjs";
import { blockIn, MARKDOWN_MARKERS, putBlock } from "../src/agents/edits/block.js";
import { putValue, removeValue } from "../src/agents/edits/json.js";
import { MANIFESTS } from "../src/agents/overview/manifests.js";
import { make } from "../src/audit/doctor/runners/make.js";
import { mergeEdits } from "../src/author/compile/merge-edits.js";
import { prepare as prepareKotlin } from "../src/extract/code/languages/kotlin/prepare.js";
import { readTokens } from "../src/extract/code/languages/perl/tokens.js";
import { readFrontMatter } from "../src/extract/markdown/front-matter.js";
import { readSpec } from "../src/extract/openapi/read-spec.js";
import { mentionLinker } from "../src/formats/linking.js";
import { isGeneratedListing } from "../src/formats/listings.js";
import { knownLines } from "../src/formats/page-origin.js";
import { diffSymbols } from "../src/retrieve/symbol-diff.js";
import { parseJsonc } from "../src/text/json.js";
import { graphOf } from "./support/graph.js";

const many = (unit) => unit.repeat(1_500_000 / unit.length);
const times = (count, each) => Array.from({ length: count }, (_, at) => each(at));

test("fences that never close hide no managed block", () => {
  const text = putBlock(many("~~~x\n"), MARKDOWN_MARKERS, "ours");
  expect(blockIn(text, MARKDOWN_MARKERS)).toContain("ours");
});

test("a client's config may hold any comment", () => {
  const text = `{"a": 1 // ${many("/* ")}\n}`;
  expect(removeValue(putValue(text, ["b"], 2), ["b"]) === text).toBe(true);
});

test("manifests with lists that never close", () => {
  expect(MANIFESTS["go.mod"](`${many("require (\n")}a.io/b v1.0.0`).dependencies).toEqual(["a.io/b"]);
  expect(make.read(`a ${many("$(")}: b\n${" c: d\n".repeat(50_000)}`).tasks.has("a")).toBe(true);
});

test("a rule above many lines without a word is no front matter", () => {
  expect(readFrontMatter(`---\n${many("*\n")}`).bodyStart).toBe(0);
});

test("the wiki's own files", () => {
  expect(isGeneratedListing(`# Map of Content\n- [[${many("|")}`)).toBe(false);
  expect(isGeneratedListing(`# Knowledge Wiki\n- **[${many("](")}\n_1 pages | Generated now_`)).toBe(false);
  expect(knownLines({ sources: [{ file: "a", lines: `${many("9")} 7:x` }] })).toMatchObject([{ line: 7 }]);
  expect(mentionLinker([{ title: "Mill", slug: "m" }])(`mill ${many("[")}`, "own")).toMatch(/^\[\[m\|mill\]\]/);
});

test("a long word in Perl's documentation", async () => {
  const graph = await graphOf({ "a.pl": `sub f {}\n=item ${many("a")}` });
  expect(graph.symbols("a.pl")).toHaveLength(1);
});

test("a long run of Perl's sigils", () => {
  expect(readTokens("$".repeat(400_000)).root.children).toHaveLength(200_000);
});

test("comments that open no doc, between a decorator and its method", async () => {
  const graph = await graphOf({ "a.ts": `class A {\n@b\n// ${many("/** ")}\nrun() {}\n}\n` });
  expect(graph.symbols("a.ts")).toHaveLength(2);
});

test("many annotations after a Kotlin class's name", () => {
  const text = `class A${" @b()".repeat(400)}`;
  expect(prepareKotlin(text)).toBe(text);
});

// Their callers pass only short texts today, so each is taken from its source file.
test.each([
  ["author/ingest/docx", "<table><tr>.", "<table><tr>", true],
  ["author/reference/markdown-pages", "(?:#+ |", "[\r", false],
  ["doors/text/touched", "sym:", "a::sym:", false],
  ["extract/code/languages/javascript/index", "sconfig", "tsconfig", false],
  ["extract/code/languages/rust/docs", "\\t]*$", "/// a short doc comment ", false],
  ["operations/bridge/anchors", "evidence|ref", " ", false],
])("the pattern in %s that holds %s", (file, part, unit, isMatch) => {
  const patterns = patternsIn(`src/${file}.ts`).filter(({ pattern }) => pattern.source.includes(part));
  expect(patterns.map(({ pattern }) => pattern.test(`${many(unit).repeat(3)}!`))).toEqual([isMatch]);
});

test("a merge of pages that differ throughout keeps both sides' changes", () => {
  const version = (remainder, word) => times(60_000, (at) => (at % 4 === remainder ? `${word} ${at}` : `old ${at}`));
  const { blocks, conflicts } = mergeEdits(version(), version(0, "mine"), version(2, "new"));
  expect([blocks.length, blocks.slice(-4), conflicts]).toEqual([
    60_000,
    ["mine 59996", "old 59997", "new 59998", "old 59999"],
    [],
  ]);
  const list = (last) => [`${"- a\n".repeat(100_000)}${last}`];
  expect(mergeEdits(list("- b"), list("- c"), list("- d")).conflicts).toHaveLength(1);
});

test("a diff of many symbols with one body", () => {
  const version = (prefix) => ({
    path: "a",
    text: "x\n".repeat(50_000),
    symbols: times(50_000, (at) => ({
      path: "a",
      key: prefix + at,
      name: prefix + at,
      startLine: at + 1,
      endLine: at + 1,
    })),
  });
  expect(diffSymbols([{ before: version("a"), after: version("b") }]).changes).toHaveLength(100_000);
});

test("JSON may nest 100 levels, however its brackets are paired", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  expect(parseJsonc(`[${nested(99)}, "${many("[")}"]`)).toHaveLength(2);
  for (const text of [nested(101), many("["), many("[},")]) expect(() => parseJsonc(text)).toThrow(/limit of 100/);
});

test("a chain of 100 references resolves, and a longer one is reported", () => {
  const problemsOf = (length) => {
    const to = (at) => ({ $ref: `#/x-list/${at}` });
    const list = times(length, (at) => (at < length - 1 ? to(at + 1) : { get: {} }));
    const spec = { openapi: "3.1.0", paths: { "/a": to(0) }, "x-list": list };
    return readSpec("a.json", JSON.stringify(spec), () => undefined).problems;
  };
  expect([problemsOf(100), problemsOf(101)]).toMatchObject([[], [{ cause: expect.stringContaining("100 deep") }]]);
});

test("a file with more symbols than are kept says so", async () => {
  const { analyses } = await graphOf({ "a.py": times(50_001, (at) => `def f${at}(): 0\n`).join("") });
  expect(analyses.get("a.py").problem).toBe("more than 50000 symbols at line 50001");
});

test("a chain of bases may be of any length", async () => {
  const classes = times(5000, (at) => `class C${at} extends C${at + 1} { run() {} }\n`);
  const graph = await graphOf({ "a.ts": classes.join("") });
  expect(graph.targetsOf("a.ts#C0.run", "overrides")).toEqual(["a.ts#C1.run"]);
});

test("a name may be declared any number of times, and its definition is still found", async () => {
  const graph = await graphOf({ "a.py": `${"def f(): f()\n".repeat(20_000)}class A(${"B,".repeat(100_000)}): 0\n` });
  expect(graph.targetsOf("a.py#f")).toHaveLength(1);
  const overloads = await graphOf({ "a.ts": `${"function f(a: 1);\n".repeat(600)}function f(a) {}\nf(1);` });
  expect(overloads.targetsOf("a.ts")).toEqual(["a.ts#f"]);
});
