import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText } from "../src/text/decode.js";
import { fieldHash, linesOf, packVector } from "../src/text/term-vector.js";
import { project } from "./support/project.js";

const CLEAN = '# Café\n\ndef brew_coffee():\n    """Makes “crème”."""\n    return 1\n';
const utf16 = (text) => Buffer.from(text, "utf16le");

test.each([
  ["a BOM", `\ufeff${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["CR", CLEAN.replaceAll("\n", "\r")],
  ["UTF-16 LE", utf16(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}`)],
  ["UTF-16 BE", utf16(`\ufeff${CLEAN}`).swap16()],
  ["UTF-16 without a BOM", utf16(CLEAN)],
  ["Windows-1252", Buffer.from(CLEAN.replace("“", "\x93").replace("”", "\x94"), "latin1")],
])("a file saved with %s answers as a clean one does", async (_, content) => {
  const [clean, saved] = await Promise.all(
    [CLEAN, content].map((text) => project({ "Brew.PY": text }).open().query("creme")),
  );
  expect(clean).toMatchObject([{ start_line: 3, end_line: 5, symbol: "brew_coffee", reason: "Makes “crème”." }]);
  expect(saved).toEqual(clean);
});

test("any bytes decode to text without carriage returns or NULs, or count as binary", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 200 }), (bytes) => !/[\r\0]/.test(decodeText(Buffer.from(bytes)) ?? "")),
    { seed: 1, numRuns: 500 },
  );
});

test("a term vector gives back each term's lines", () => {
  const terms = fc.array(fc.array(fc.integer({ min: 1, max: 3_000_000 }), { minLength: 1, maxLength: 60 }), {
    maxLength: 80,
  });
  fc.assert(
    fc.property(terms, (lists) => {
      const sorted = lists.map((lines) => lines.toSorted((a, b) => a - b));
      const hashes = sorted.map((_, term) => fieldHash(`term${term}`, "text"));
      const vector = packVector(
        hashes,
        Int32Array.from(sorted.flatMap((lines, term) => lines.flatMap((line) => [term, line]))),
      );
      expect(hashes.map((hash) => linesOf(vector, hash))).toEqual(sorted);
      expect(linesOf(vector, fieldHash("absent", "text"))).toEqual([]);
    }),
    { seed: 1, numRuns: 100 },
  );
});
