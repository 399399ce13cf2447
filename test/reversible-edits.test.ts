import fc from "fast-check";
import { expect, test } from "vitest";
import { MARKDOWN_MARKERS, putBlock, removeBlock } from "../src/agents/edits/block.js";
import { putValue, removeValue } from "../src/agents/edits/json.js";
import { openText } from "../src/agents/edits/text-file.js";
import { parseJsonc } from "../src/text/json.js";

const RUNS = { seed: 1, numRuns: 500 };
const joined = (...parts) => fc.array(fc.constantFrom(...parts), { maxLength: 6 }).map((list) => list.join(""));

test("a JSON member comes and goes without a trace, whatever stands around it", () => {
  const gap = joined(" ", "\n", "\t", "\r\n", "// a, }\n", "/* , */");
  const objects = fc
    .tuple(gap, gap, gap, gap, fc.boolean())
    .map(([a, b, c, d, hasComma]) => `${a}{${b}"x": [1]${c}${hasComma ? "," : ""}${d}}`);
  fc.assert(
    fc.property(objects, (text) => {
      const added = putValue(text, ["list", "ours"], { args: ["a"] });
      expect(parseJsonc(added)).toEqual({ x: [1], list: { ours: { args: ["a"] } } });
      expect(removeValue(added, ["list", "ours"])).toBe(text);
    }),
    RUNS,
  );
});

test.each([
  ['{"ours": 1, "x": 2}', '{ "x": 2}'],
  ['{"x": 2, // why\n"ours": 1}', '{"x": 2 // why\n}'],
  ['{\n  "ours": 1,\n  // why\n  "x": 2\n}', '{\n  // why\n  "x": 2\n}'],
])("a member that has been moved is still removed: %j", (text, rest) => {
  expect(removeValue(text, ["ours"])).toBe(rest);
});

test("a block comes and goes without a trace, even beside prose that shows our markers", () => {
  const { begin, end } = MARKDOWN_MARKERS;
  const texts = joined("word", "\n", "\r\n", " ", `See \`${begin}\``, `\n\`\`\`\n${begin}\n${end}\n\`\`\`\n`);
  fc.assert(
    fc.property(texts, (text) => {
      const added = putBlock(text, MARKDOWN_MARKERS, "old");
      expect(putBlock(added, MARKDOWN_MARKERS, "new")).toBe(putBlock(text, MARKDOWN_MARKERS, "new"));
      expect(removeBlock(added, MARKDOWN_MARKERS)).toBe(text);
    }),
    RUNS,
  );
});

test("an unchanged text is saved as the same bytes", () => {
  const texts = joined("plain words", "é", "\n", "\r\n", "\r");
  fc.assert(
    fc.property(texts, fc.constantFrom("utf8", "latin1", "utf16le"), fc.boolean(), (text, encoding, hasMark) => {
      const bytes = Buffer.from(`${hasMark && encoding !== "latin1" ? "\ufeff" : ""}Some rules${text}`, encoding);
      const file = openText(bytes);
      expect(file.encode(file.text)).toEqual(bytes);
    }),
    RUNS,
  );
});
