import fc from "fast-check";
import { expect, test } from "vitest";
import { analyseCode } from "../../src/extract/code/analyse.js";
import { python } from "../../src/extract/code/languages/python/index.js";
import { parseQuickly } from "../../src/extract/code/languages/python/quick/parse.js";
import { Lines } from "../../src/text/lines.js";
import { parser } from "../support/parser.js";

const STATEMENTS = [
  "from __future__ import annotations",
  "import a.b as c, d",
  "from ..pkg.mod import (one,\n    two as three,)",
  "from . import *",
  "x: Optional[Box] = make(1, key=other.value, *rest, **more)",
  "a = b = c.d[1:2, ::e](f for f in g if h(f))",
  "first, *others = pair() or fallback() and last",
  "total += -size ** 2 if not done else await later()",
  "text = f'{user.name!r:>{width()}} {{plain}}' 'joined' rb'\\''",
  "table = {key(k): [v for v in k.items] for k in keys}; chosen = lambda q, r=default(): q.run(r)",
  "if (found := find()) is not None:\n    found.use()\nelif a not in b: c()\nelse:\n    raise Problem() from cause",
  "for item in all_items():\n\titem.touch()\nelse:\n\tdel item",
  "try:\n    with open_it() as handle, lock:\n        handle.read()\nexcept (A, B) as error:\n    error.log()\nfinally:\n    assert done, why()",
  "# About it.\n@wrap.twice(1)\nasync def run(self, a: 'Box', /, b: list[Box] | None = None, *args: int, c=C, **kw) -> Box:\n    '''Doc é.'''\n    global g\n    yield from \\\n        b[0].open()\n    return a",
  'class Box(Base, Generic[T], metaclass=Meta):\n    """Doc."""\n    size = 0x1F + 1.5e3\n\n    def lid(self): ...',
];
const indent = (text) => text.replace(/^/gm, "  ");
const program = fc
  .array(fc.tuple(fc.constantFrom(...STATEMENTS), fc.constantFrom("", "def outer():\n", "class Outer:\n")), {
    minLength: 1,
    maxLength: 6,
  })
  .map((parts) => `${parts.map(([text, head]) => (head ? head + indent(text) : text)).join("\n\n")}\n`);

test("the quick parser and the grammar give the same symbols and facts", async () => {
  const withGrammar = { ...python, grammar: () => "python" };
  await fc.assert(
    fc.asyncProperty(program, async (text) => {
      expect(parseQuickly(text)).toBeDefined();
      const [quick, slow] = [
        await analyseCode(parser, python, "a.py", new Lines(text)),
        await analyseCode(parser, withGrammar, "a.py", new Lines(text)),
      ];
      expect(quick).toEqual(slow);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test.each([
  "def f(:\n",
  "x = 'open\n",
  "match x:\n    case 1: pass\n",
  "def f[T](): pass",
  "print 'old'",
  "  x = 1",
  "x = (1",
  "f(a b)",
])("it leaves %j to the grammar", (text) => {
  expect(parseQuickly(text)).toBeUndefined();
});

test("it ends on any cut of a program", () => {
  fc.assert(
    fc.property(program, fc.nat(600), fc.nat(30), (text, at, length) => {
      const cut = text.slice(0, at) + text.slice(at + length);
      expect([undefined, cut.length]).toContain(parseQuickly(cut)?.root.end);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
