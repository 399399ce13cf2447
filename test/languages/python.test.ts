import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

test("symbols have kinds, ranges, signatures and docs", async () => {
  const graph = await graphOf({
    "a.py": `LIMIT = 3

class Box(Base):
    """Holds things.

    More."""
    size = 1

    @property
    def lid(self) -> int:  # cheap
        return 1

    @lid.setter
    def lid(self, value): ...

def _helper(): pass
`,
  });
  expect(graph.symbols("a.py").map((s) => `${s.kind} ${s.key} ${s.startLine}-${s.endLine} ${s.exported}`)).toEqual([
    "const LIMIT 1-1 true",
    "class Box 3-14 true",
    "attribute Box.size 7-7 true",
    "method Box.lid 9-11 true",
    "method Box.lid~2 13-14 true",
    "function _helper 16-16 false",
  ]);
  expect(graph.symbols("a.py")[1]).toMatchObject({ doc: "Holds things.", signature: "class Box(Base)" });
  expect(graph.symbols("a.py")[3].signature).toBe("def lid(self) -> int");
});

test.each([
  "from pkg.util import f\nf()",
  "from pkg import util\nutil.f()",
  "import pkg.util\npkg.util.f()",
  "import pkg.util as u\nu.f()",
  "from pkg import g\ng()",
  "from pkg.util import *\nf()",
])("an import reaches a src layout: %j", async (main) => {
  const graph = await graphOf({
    "src/pkg/__init__.py": "from . import util\nfrom .util import f as g",
    "src/pkg/util.py": "def f(): pass",
    "tests/test_a.py": main,
  });
  expect(graph.targetsOf("tests/test_a.py")).toEqual(["src/pkg/util.py#f"]);
});

test("absolute imports work when the root is the package's own folder", async () => {
  const files = { "__init__.py": "", "util.py": "def f(): pass", "a.py": "from pkg.util import f\nf()" };
  expect((await graphOf(files, "pkg")).targetsOf("a.py")).toEqual(["util.py#f"]);
});

test("a wildcard import takes only what __all__ lists", async () => {
  const graph = await graphOf({
    "a.py": "__all__ = ['f']\ndef f(): pass\ndef g(): pass",
    "b.py": "from a import *\nf()\ng()",
  });
  expect(graph.targetsOf("b.py")).toEqual(["a.py#f"]);
});

test("methods resolve through self, super, fields, annotations and the method order", async () => {
  const graph = await graphOf({
    "a.py": `class Root:
    def __init__(self): pass
    def save(self): pass
class Left(Root): pass
class Right(Root):
    def save(self): super().save()
class Both(Left, Right):
    def run(self): self.save()
class User:
    def __init__(self): self.store = Left()
    def go(self, other: "Right | None", items):
        self.store.save()
        other.save()
        items.append(1)
def append(): pass
def shadow(append): append()
`,
  });
  expect(graph.targetsOf("a.py#Both.run")).toEqual(["a.py#Right.save"]);
  expect(graph.targetsOf("a.py#Right.save")).toEqual(["a.py#Root.save"]);
  expect(graph.targetsOf("a.py#User.__init__")).toEqual(["a.py#Left", "a.py#Root.__init__"]);
  expect(graph.targetsOf("a.py#User.go")).toEqual(["a.py#Right.save", "a.py#Root.save"]);
  expect(graph.sourcesOf("a.py#append")).toEqual([]);
  expect(graph.unresolvedIn("a.py")).toEqual(["append"]);
});

test("a decorator is called by what it decorates", async () => {
  const graph = await graphOf({ "a.py": "def deco(f): return f\n@deco\ndef f(): pass" });
  expect(graph.sourcesOf("a.py#deco")).toEqual(["a.py#f"]);
});

test("calling an attribute that holds a class instantiates the class", async () => {
  const graph = await graphOf({
    "a.py": `class Config: ...
class App:
    config_class = Config
    def make(self): self.config_class()`,
  });
  expect(graph.targetsOf("a.py#App.make")).toEqual(["a.py#App.config_class", "a.py#Config"]);
});

test("a generator's items have the type of what it yields", async () => {
  const graph = await graphOf({
    "a.py": `class Row:
    def save(self): ...
def rows():
    yield Row()
def main():
    for row in rows(): row.save()`,
  });
  expect(graph.targetsOf("a.py#main")).toEqual(["a.py#Row.save", "a.py#rows"]);
});

test("a test's parameters are the nearest pytest fixtures of their names", async () => {
  const graph = await graphOf({
    "conftest.py": `import pytest
class App:
    def run(self): ...
class Fake:
    def run(self): ...
@pytest.fixture
def app():
    yield App()
@pytest.fixture(name="fake")
def make_fake(): return Fake()`,
    "tests/conftest.py": "",
    "tests/test_a.py": `import pytest
def test_outer(app): app.run()
def helper(app): app.run()
@pytest.mark.parametrize("size, app", [])
def test_given(size, app): app.run()
class TestInner:
    def test_own(self, app): app.run()
    @pytest.fixture
    def app(self, app, fake):
        app.run()
        return fake`,
  });
  expect(graph.sourcesOf("conftest.py#App.run")).toEqual([
    "tests/test_a.py#TestInner.app",
    "tests/test_a.py#test_outer",
  ]);
  expect(graph.sourcesOf("conftest.py#Fake.run")).toEqual(["tests/test_a.py#TestInner.test_own"]);
  expect(graph.targetsOf("tests/test_a.py#test_outer", "uses")).toEqual(["conftest.py#app"]);
});
