import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { grammars } from "../scripts/grammars.mjs";
import { parser } from "./support/parser.js";

const describeCopy = (node) => [node.type, node.role, node.start, node.end, node.children.map(describeCopy)];

function describeOriginal(cursor) {
  const children = [];
  for (let more = cursor.gotoFirstChild(); more; more = cursor.gotoNextSibling() || !cursor.gotoParent()) {
    if (cursor.nodeIsNamed && !cursor.nodeType.endsWith("comment")) children.push(describeOriginal(cursor));
  }
  return [cursor.nodeType, cursor.currentFieldName ?? "", cursor.startIndex, cursor.endIndex, children];
}

// One language's text in another's grammar also exercises error recovery.
const samples = [
  readFileSync(new URL("../src/text/lines.ts", import.meta.url), "utf8"),
  "<?php\n// é 😀\nclass A { int f(int a) { return g(a.b, 'x'); } }\ndef h(x): pass\nfunc k() { x := y.z(1) }\n",
];

test.each(Object.keys(grammars).filter((name) => name !== "runtime"))(
  "the copy of a %s tree equals what the public API gives",
  async (grammar) => {
    for (const text of samples) {
      const copy = await parser.parse(grammar, text);
      const original = await parser.withTree(grammar, text, (tree) => describeOriginal(tree.walk()));
      expect(describeCopy(copy.root)[4]).toEqual(original[4]);
    }
  },
);

test("nesting beyond the limit is cut and reported", async () => {
  const { flaw } = await parser.parse("javascript", `x = ${"[".repeat(20_000)}${"]".repeat(20_000)}`);
  expect(flaw?.kind).toBe("nesting too deep");
});

test.each([
  ["typescript", "type T = ", " | ", "type_identifier"],
  ["javascript", "x = ", " + ", "identifier"],
  ["python", "x = ", " or ", "identifier"],
])("a long chain in %s keeps every operand in order, and is not nesting", async (grammar, head, operator, type) => {
  const names = Array.from({ length: 5000 }, (_, index) => `n${index}`);
  const { root, flaw } = await parser.parse(grammar, head + names.join(operator));
  const leaves = (node) => (node.type === type ? [node.text] : node.children.flatMap(leaves));
  expect(flaw).toBeUndefined();
  expect(leaves(root).slice(1)).toEqual(names);
});
