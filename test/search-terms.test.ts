import fc from "fast-check";
import { expect, test } from "vitest";
import { TermReader } from "../src/extract/search-terms.js";
import { addTo } from "../src/model/collections.js";
import { Kernel } from "../src/project/kernel.js";
import { fieldHash, linesOf } from "../src/text/term-vector.js";
import { exactNameTerm, termsOf } from "../src/text/terms.js";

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
  "𠮷",
  " ",
  "\n",
  "Long".repeat(9),
];

const someText = fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));

function expectTermsOf(text, { postings, vector, termCount }) {
  const expected = new Map();
  for (const [at, line] of text.split("\n").entries()) for (const term of termsOf(line)) addTo(expected, term, at + 1);
  expect(Buffer.from(postings).toString().split(/_\d /).slice(0, -1)).toEqual([...expected.keys()]);
  expect(termCount).toBe(termsOf(text).length);
  expect([...expected.keys()].map((term) => linesOf(vector, fieldHash(term, "text")))).toEqual([...expected.values()]);
  expect(linesOf(vector, fieldHash("absent", "text"))).toEqual([]);
}

test("a file is indexed under the very terms that a question would have, whatever was read before", () => {
  const reader = new TermReader();
  fc.assert(
    fc.property(someText, (text) => expectTermsOf(text, reader.read("", text, [], "main"))),
    { seed: 1, numRuns: 2000 },
  );
});

test("the kernel stems as a question does, for any run of English endings", () => {
  const endings =
    `s es ies sses eed ed ing y e l ll at bl iz ion tion sion ational tional enci anci izer bli alli entli eli
    ousli ization ation ator alism iveness fulness ousness aliti iviti biliti logi icate ative alize iciti ical ful ness al
    ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize`.split(/\s+/);
  const roots = ["", ..."a y yy ay by hop hopp fizz row tr oat sky toy relat gener control x2 x22 a_p".split(" ")];
  const reader = new TermReader();
  for (const root of roots) {
    const text = endings.flatMap((first) => ["", ...endings].map((second) => root + first + second)).join("\n");
    expectTermsOf(text, reader.read("", text, [], "main"));
  }
});

test("the kernel spells as a question does, for every letter of any script", () => {
  const reader = new TermReader();
  for (let block = 0; block < 0x10000; block += 0x100) {
    // Han, Hangul and private use, of which one block each will do.
    if ((block > 0x3400 && block < 0xa000) || (block > 0xac00 && block < 0xd700) || (block > 0xe000 && block < 0xf900))
      continue;
    const letters = Array.from({ length: 0x100 }, (_, at) => String.fromCharCode(block + at).toWellFormed());
    const words = letters.flatMap((own, at) => {
      const near = letters[(at * 7 + 3) % 0x100];
      return [
        own,
        `${own}ties`,
        `Ж${own}`,
        `é${own}`,
        own + near,
        `${near}${own}\u094d`,
        `${own}ж`.repeat(30 + (at % 2)),
      ];
    });
    expectTermsOf(words.join(" "), reader.read("", words.join(" "), [], "main"));
  }
});

test("a long text, with long words and long gaps, loses no term and no line", () => {
  const reader = new TermReader();
  const run = fc
    .tuple(fc.constantFrom("\n", " ", "x", "安", "a "), fc.nat(20_000))
    .map(([unit, count]) => unit.repeat(count));
  fc.assert(
    fc.property(fc.array(fc.oneof(someText, run), { maxLength: 12 }), (parts) =>
      expectTermsOf(parts.join(""), reader.read("", parts.join(""), [], "main")),
    ),
    { seed: 2, numRuns: 40 },
  );
});

test("a reader that has met too many words forgets them, and reads on as before", () => {
  const reader = new TermReader();
  const read = () => reader.read("a/parseOrder.ts", "parseOrder(lines)", [{ name: "parseOrder", line: 1 }], "main");
  const first = read();
  reader.read("", Array.from({ length: 200_000 }, (_, at) => at).join(" "), [], "main");
  expect(read()).toEqual(first);
});

test("a name is found on its own line, by its parts and as a whole", () => {
  const names = [
    { name: "Größe\nändern", line: 3_000_000 },
    { name: "parse_order", line: 2 },
    { name: "parseOrder", line: 200 },
  ];
  const { vector } = new TermReader().read("", "order", names, "main");
  const terms = ["order", exactNameTerm("ParseOrder"), ...termsOf("ändern"), exactNameTerm("Größe ändern")];
  expect(terms.map((term) => linesOf(vector, fieldHash(term, "name")))).toEqual([
    [2, 200],
    [2, 200],
    [3_000_000],
    [3_000_000],
  ]);
});

test("a term weighs most in the file's name, and counts once however often the path has it", () => {
  const { postings } = new TermReader().read("oven/bread/bread.md", "flour", [], "main");
  expect(Buffer.from(postings).toString()).toBe("flour_4 bread_5 oven_2 md_2 ");
});

test("a kernel whose memory has passed 2 GiB still takes a text", () => {
  const kernel = new Kernel("segment", { onBlock() {} });
  kernel.putText("Größe");
  kernel.call.memory.grow(2 ** 15 + 1);
  expect(kernel.takeText(kernel.putText("Größe"))).toBe("Größe");
});
