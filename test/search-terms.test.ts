import fc from "fast-check";
import { expect, test } from "vitest";
import { TermReader } from "../src/extract/search-terms.js";
import { fieldHash, linesOf } from "../src/text/term-vector.js";
import { termsOf } from "../src/text/terms.js";

const PIECES = [
  "A",
  "URL",
  "s",
  "Server",
  "ing",
  "ties",
  "x",
  "256",
  "_",
  "_",
  "é",
  "安装",
  "Ж",
  " ",
  "\n",
  "Long".repeat(9),
];

test("a file is indexed under the very terms that a question would have, whatever was read before", () => {
  const reader = new TermReader();
  const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(text, (text) => {
      const { postings, vector, termCount } = reader.read("", text, [], "main");
      const terms = termsOf(text);
      expect(Buffer.from(postings).toString().split(/_\d /).slice(0, -1)).toEqual([...new Set(terms)]);
      expect(termCount).toBe(terms.length);
      const byLine = text.split("\n").map(termsOf);
      for (const term of terms) {
        const lines = byLine.flatMap((own, at) => own.filter((other) => other === term).map(() => at + 1));
        expect(linesOf(vector, fieldHash(term, "text"))).toEqual(lines);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
