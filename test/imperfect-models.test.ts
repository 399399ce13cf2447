import { expect, test } from "vitest";
import { extractionShape, revisionShape } from "../src/author/compile/prompts.js";
import { checkReply } from "../src/author/compile/reply.js";
import { spansOf } from "../src/author/compile/spans.js";
import { withoutReasoning } from "../src/llm/reasoning.js";
import { jsonSchemaOf, parseReply } from "../src/llm/structured.js";

// The request numbers these 1 to 3, and the file has them on lines 5, 7 and 8.
const SHOWN = spansOf("oven.md", "---\ntitle: Oven\n---\n\n# Oven\n\nThe oven burns beech.\nIts door is iron.\n");
const PAGE = "It burns beech. ^[2]";

test.each([
  ["a greeting and a farewell", `Sure! Here is the page:\n\n${PAGE}\n\n---\n\nLet me know if you want more.`],
  ["a greeting right above it", `Here's the wiki page for Oven:\n${PAGE}`],
  ["a fence between words", `Voilà :\n\n\`\`\`markdown\n# Oven\n\n${PAGE}\n\`\`\`\n\nBonne lecture !`],
  ["words above its title", `Hier ist die Seite.\n\n# Oven\n\n${PAGE}`],
  ["a greeting and front matter", `Certainly!\n\n---\ntitle: Oven\n---\n\n${PAGE}`],
])("a page is taken out of %s", (_, reply) => {
  expect(checkReply(reply, SHOWN)).toEqual({ value: ["It burns beech. ^[oven.md:7]"] });
});

test("a page keeps its own code, and an opening that cites", () => {
  const blocks = ["Here is where the page of the log goes. ^[2]", "```\nlight the oven\n```"];
  expect(checkReply(blocks.join("\n\n"), SHOWN).value).toEqual([blocks[0].replace("2", "oven.md:7"), blocks[1]]);
});

test("the text between two pieces of code is not taken for a fenced page", () => {
  for (const code of ["```\nlight\n```", "```sh\nlight\n```"])
    expect(checkReply([code, PAGE, code].join("\n\n"), SHOWN).value).toEqual([
      code,
      "It burns beech. ^[oven.md:7]",
      code,
    ]);
});

test.each([
  ["oven.md:2", "oven.md:7"],
  ["oven.md#L7-L8", "oven.md:7-8"],
  ["sources/oven.md:7", "oven.md:7"],
  ["oven.md:2-7", "oven.md:7-8"],
  ["oven.md:1,7", "oven.md:5-7"],
  ["oven.md", "oven.md:5-8"],
  ["2-9", "oven.md:7-8"],
  ["source.md:2", "oven.md:7"],
  ["source.md:3", undefined],
  ["oven.md:40", undefined],
  ["9", undefined],
])("^[%s] means %s", (mark, meant) => {
  expect(checkReply(`It burns beech. ^[${mark}]`, SHOWN).value).toEqual(meant && [`It burns beech. ^[${meant}]`]);
});

test("a citation that fits both numberings goes by the claim's words", () => {
  const shown = spansOf("oven.md", "Beech burns hot.\n\nThe door is iron.\nThe floor is brick.\n");
  expect(checkReply("It has an iron door. ^[oven.md:3]", shown).value).toEqual(["It has an iron door. ^[oven.md:3]"]);
  expect(checkReply("Its floor is brick. ^[oven.md:3]", shown).value).toEqual(["Its floor is brick. ^[oven.md:4]"]);
});

const OVEN = { title: "Oven", summary: "Hot.", confidence: 0.8, tags: ["a"] };

test.each([
  [
    "llmwiki's names",
    { concepts: [{ concept: "Oven", summary: "Hot.", is_new: true, confidence: 0.8, tags: ["a"] }] },
    { ...OVEN, lines: "" },
  ],
  ["a bare list", [{ ...OVEN, lines: [1, [2, 3], { start: 5, end: 6 }] }], { ...OVEN, lines: "1, 2-3, 5-6" }],
  ["a lone concept", { ...OVEN, lines: 2 }, { ...OVEN, lines: "2" }],
  ["a list under another name", { topics: [OVEN] }, OVEN],
  ["nulls and texts", { Concepts: [{ ...OVEN, confidence: "0.8", tags: "a", aliases: null, provenance: "x" }] }, OVEN],
  [
    "contradictions by slug",
    { concepts: [{ ...OVEN, provenance_state: "inferred", contradicted_by: [{ slug: "hob", reason: "No." }, "pan"] }] },
    { provenance: "inferred", contradicts: [{ title: "hob", reason: "No." }, { title: "pan" }] },
  ],
])("concepts are read from %s", (_, reply, concept) => {
  expect(parseReply(JSON.stringify(reply), extractionShape(100)).value.concepts).toMatchObject([concept]);
});

test("what is forgiven in a reply is still asked for strictly, and a reply with no title is refused", () => {
  const { concepts } = jsonSchemaOf(extractionShape(100)).properties;
  expect(concepts).toMatchObject({ maxItems: 3, items: { required: ["title", "summary", "lines"] } });
  for (const reply of ["[1]", '{"error": "busy"}', '{"concepts": [{"summary": "Hot."}]}'])
    expect(parseReply(reply, extractionShape(100))).toHaveProperty("problem");
});

test("paragraphs may come as a bare list, with their tasks as texts or not at all", () => {
  expect(parseReply('[{"text": "a"}, {"task": "2", "text": ""}]', revisionShape(2)).value.paragraphs).toEqual([
    { task: 1, text: "a" },
    { task: 2, text: "" },
  ]);
});

test("reasoning is dropped when only its closing tag is in the reply", () => {
  expect(withoutReasoning("Let me see.\n</think>\n\nIt burns beech.", true)).toBe("It burns beech.");
  const aboutTags = "Models write:\n<think>\n…\n</think>\nand then answer.";
  expect(withoutReasoning(aboutTags, true)).toBe(aboutTags);
});
