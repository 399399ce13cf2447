import { expect, test } from "vitest";
import { analyseCode } from "../../src/extract/code/analyse.js";
import { go } from "../../src/extract/code/languages/go/index.js";
import { Lines } from "../../src/text/lines.js";
import { parser } from "../support/parser.js";
import { quickParserOf } from "../support/quick-parser.js";

const { accepts, expectAgreement, expectAgreementOnMutants } = quickParserOf(go, "go", "shop/a.go");

const DECLARATIONS = [
  'package shop\nimport "fmt"\nimport (\n\tdb "a/sql"\n\t. "a/dot"\n\t_ `a/side`\n)',
  "// About them.\nconst (\n\tSmall Size = iota + base // first\n\tLarge\n)\n/* One. */\nconst Limit = 0x1F + 1_000 * .5e3",
  "var (\n\ta, b = pair()\n\tlid *Lid\n)\nvar größe, _ Size = '\\n', `raw\n`",
  'type Box struct {\n\t*Base\n\tio.Reader\n\tList[Item]\n\tw, h Size `json:"w"`\n\tcells [rows]Cell\n\tinner struct{ lid Lid }\n}',
  "type Opener interface {\n\tio.Closer\n\tBase\n\t// Opens it.\n\tOpen(key Key, more ...Key) (Lid, error)\n\t~int | Size\n}",
  "type (\n\tOld = Box\n\tGrid [rows * 2]Cell\n\tSet[K, V comparable, P ~[]K | Size] map[K]V\n)",
  "type Feed func(<-chan Item, chan<- Lid, List[Item], p.Key, Size) func() (lid Lid)",
  "// Fills it.\nfunc (b *Box[T]) Fill(a, c []Item, grid [rows]Cell) (n Size) {\n\treturn b.count(a[0].size)\n}",
  "func First[T Sized](items iter.Seq[T]) T\nfunc (Box) shut() {}",
];
const STATEMENTS = [
  'box, err := open(name, "a\\"\\x41", rest...)\nbox.lid.\n\tturn()\nbox.size += -step\ncount++',
  "if lid := find(Key{a}); lid != nil && !shut {\n\tlid.turn()\n} else if (Key{b}) == key {\n\treturn\n} else {\n\tfail()\n}",
  "for i := first(); i < last; i-- {\n\tcontinue\n}\nfor more() {\n}\nfor ; ; {\n\tbreak\n}",
  "outer:\nfor key, item := range []Item{one} {\n\titem.use(key)\n\tgoto outer\n}\nfor at = range all {\n}\nfor range all {\n}",
  "switch size := measure(); size.unit {\ncase Small, Large:\n\tfallthrough\ndefault:\n\tsize.log()\n}\nswitch {\n}",
  "switch prepare(); it := thing.(type) {\ncase *Box:\n\tit.open()\ncase Lid, nil:\n\tit.turn()\n}\nswitch thing.(type) {\n}",
  "select {\ncase item, ok := <-feed:\n\titem.use(ok)\ncase feed <- next():\ncase <-done:\ndefault:\n}",
  "go func(lid Lid) { lid.turn() }(top)\ndefer shut()\n{\n\tvar local Box\n\ttype Pair struct{ a Lid }\n\tlocal.open()\n}",
  'box := &Box{size: 1, lid: Lid{}, name: "a"}\nall := map[Key][]Box{{id: 1}: {{size: big}}, key: nil, "a": true}\nall[key][0].open()',
  "cells := [...]p.Cell{1: {a, 2}, {}}\nlist := p.List[Item]{head: cells[1:n:max][:]}\nlist.each(thing.(Box).lid)",
  "a := make([]Box, size)\nb := new(p.Lid)\nc := []Item(raw)\nd := (*Box)(raw)\ne := (*[]Box)(raw)\nuse(a[0].w, b.h, c[0].id, d.w, e)",
  "wrap[Box](a).open()\nwrap[Box](a, b)\np.wrap[q.Box]()\npair[Box, []Lid](a, b)\nf := pair[Box, Lid]\nhooks[0](a)\n(*List[Box])(a).each()",
];
const SAMPLES = [...DECLARATIONS, ...STATEMENTS.map((text) => `func run() {\n${text}\n}`)].map((text) => `${text}\n`);

test("the quick parser and the grammar give the same symbols and facts", async () => {
  for (const text of [...SAMPLES, SAMPLES.join("\n")]) await expectAgreement(text);
});

test("with tokens cut or swapped, it gives up or still agrees", async () => {
  // The grammar refuses valid code that has no line end after the last line of a file, or of a `const` or `var` group.
  const refused = /[^\n]$|(?:const|var) \([^)]*(?:\(\)[^)]*)?[^\n(]\)/;
  expect(await expectAgreementOnMutants(SAMPLES, 2500, refused)).toBeGreaterThan(100);
});

test.each([
  "func f( {",
  'var a = "open\n"',
  'var a = "\\xZZ"',
  "/* open",
  "var a = f([]T)",
  "var a = b.(type)",
  "func f() { a b }",
  "func f() { if a := b {} }",
  "func f(a T, []U) {}",
  "var a = 2i",
])("it leaves %j to the grammar", (text) => {
  expect(accepts(text)).toBe(false);
});

test.each([
  ["deep brackets", `var a = ${"(".repeat(50_000)}b${")".repeat(50_000)}`],
  ["deep literals", `var a = T${"{".repeat(50_000)}${"}".repeat(50_000)}`],
  ["deep blocks", `func f() ${"{".repeat(50_000)}${"}".repeat(50_000)}`],
  ["deep types", `var a ${"*".repeat(50_000)}T`],
  ["a long chain", `var a = b${".c()".repeat(50_000)}`],
  ["a long else", `func f() { ${"if a {} else ".repeat(50_000)}{} }`],
  ["nested looks ahead", `type A ${"func(a [func() { type B ".repeat(15)}[${"1+".repeat(5000)}1]T${"}]T)".repeat(15)}`],
])("it gives up on %s", (_, text) => {
  expect(accepts(text)).toBe(false);
});

test("a long run of names shares one type, which the grammar gets wrong", async () => {
  const text = "func (b Box) Fill(a, b, c, d, e, f, g, h, i Size) {}\n";
  const { declarations } = await analyseCode(parser, go, "a.go", new Lines(text));
  expect(declarations.find(({ name }) => name === "Fill")?.shape).toBe("Size ->");
});
