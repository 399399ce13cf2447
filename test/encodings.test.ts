import fc from "fast-check";
import { expect, test } from "vitest";
import { instance, member, members, namespace, toChain } from "../src/extract/code/expression.js";
import { packDeclarations, packReferences, unpackDeclarations, unpackReferences } from "../src/store/packed-facts.js";
import { decodeText } from "../src/text/decode.js";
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

test("facts come back as they were packed", () => {
  const [text, texts] = [fc.string({ unit: "binary" }), fc.array(fc.string())];
  const declaration = fc.record(
    {
      ...{ name: text, kind: fc.constantFrom("alias", "class"), parent: fc.integer({ min: -1, max: 3 }) },
      ...{ key: text, namespace: text, value: text, returns: text, receiver: text, shape: text },
      ...{ parameters: texts, bases: texts, labels: texts, extension: fc.record({ of: text, name: text }) },
      ...{ static: fc.constant(true), stub: fc.constant(true), unlisted: fc.constant(true) },
      ...{ reach: fc.constantFrom("inside", "block"), arity: fc.tuple(fc.nat(2), fc.nat(2)) },
    },
    { requiredKeys: ["name", "kind", "parent"] },
  );
  const reference = fc.record(
    {
      ...{ from: fc.nat(), rel: fc.constantFrom("references", "calls", "extends", "implements", "uses"), target: text },
      ...{ lines: fc.array(fc.nat(), { minLength: 1, maxLength: 3 }), argumentCount: fc.integer({ min: -1, max: 1 }) },
      ...{ labels: texts, arguments: texts },
    },
    { requiredKeys: ["from", "rel", "target", "lines"] },
  );
  fc.assert(
    fc.property(fc.array(declaration), fc.array(reference), (declarations, references) => {
      expect(unpackDeclarations(packDeclarations(declarations))).toEqual(declarations);
      expect(unpackReferences(packReferences(references))).toEqual(references);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a chain that is cut short for its depth leaves what it shares with others whole", () => {
  const shared = instance(member(namespace("a"), "B"));
  toChain(members(shared, Array(40).fill("x")));
  expect(toChain(shared)).toBe("=a .B :");
});
