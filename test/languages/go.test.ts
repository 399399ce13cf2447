import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

const UTIL = "package util\nfunc F() {}\n";
const calling = (path, call = "util.F()") => `package main\nimport ${path}\nfunc main() { ${call} }\n`;

test("symbols have kinds, ranges, docs and Go's rules for exports and tests", async () => {
  const graph = await graphOf({
    "a_test.go": `package a
const (
	// Low is low.
	Low = iota
	high
)
// Box holds things.
type Box[T any] struct {
	Size, depth int
}
func (b *Box[T]) Open() {}
type Opener interface{ Open() }
func TestBox(t *testing.T) {}
func Testify() {}
`,
  });
  const symbols = graph.symbols("a_test.go");
  expect(symbols.map((s) => `${s.kind} ${s.key} ${s.startLine}-${s.endLine} ${s.exported}`)).toEqual([
    "const Low 4-4 true",
    "const high 5-5 false",
    "struct Box 8-10 true",
    "field Box.Size 9-9 true",
    "field Box.depth 9-9 false",
    "method Box.Open 11-11 true",
    "interface Opener 12-12 true",
    "method Opener.Open 12-12 true",
    "function TestBox 13-13 true",
    "function Testify 14-14 true",
  ]);
  expect(symbols.flatMap((s) => s.doc || [])).toEqual(["Low is low.", "Box holds things."]);
  expect(symbols.filter((s) => s.test).map((s) => s.key)).toEqual(["TestBox"]);
});

test.each([
  ["its own module", { "go.mod": "module x.io/m/v2" }, calling('"x.io/m/v2/lib/util"')],
  ["an alias", { "go.mod": "module m" }, calling('u "m/lib/util"', "u.F()")],
  ["another module", { "cmd/go.mod": "module x.io/cmd", "lib/go.mod": "module y.io/l" }, calling('"y.io/l/util"')],
  ["a replacement", { "cmd/go.mod": "module c\nreplace (\n\tz.io/z v1.0.0 => ../lib\n)" }, calling('"z.io/z/util"')],
  ["a name unlike its folder", { "go.mod": "module m", "lib/util/go.mod": "module x.io/go-u" }, calling('"x.io/go-u"')],
  ["a root without go.mod", {}, calling('"x.io/m/project/lib/util"')],
])("an import reaches a package through %s", async (_, manifests, main) => {
  const graph = await graphOf({ ...manifests, "lib/util/u.go": UTIL, "cmd/main.go": main });
  expect(graph.targetsOf("cmd/main.go#main")).toEqual(["lib/util/u.go#F"]);
  expect(graph.targetsOf("cmd/main.go", "references")).toEqual(["lib/util/u.go"]);
});

test("a foreign package is not taken for a folder of the same name", async () => {
  const graph = await graphOf({ "go.mod": "module m", "util/u.go": UTIL, "main.go": calling('"z.io/util"') });
  expect(graph.edges).toEqual([]);
});

test("files share their package, and a _test package stands apart", async () => {
  const graph = await graphOf({
    "go.mod": "module m",
    "util/u.go": UTIL,
    "util/in_test.go": "package util\nfunc TestIn() { F() }",
    "util/out_test.go": 'package util_test\nimport "m/util"\nfunc F() {}\nfunc TestOut() { util.F() }',
    "util/more_test.go": "package util_test\nfunc TestOwn() { F() }",
  });
  expect(graph.sourcesOf("util/u.go#F")).toEqual(["util/in_test.go#TestIn", "util/out_test.go#TestOut"]);
});

const TYPES = `package a
type T struct{ next *T }
type Other struct{}
func (Other) M() {}
type Deep struct{ Other }
type Outer struct { Deep; *T }
type List []*T
type Maker func() *T
func pair() (int, *T) { return 0, nil }
func pick[K any](k K) *T { return nil }
var shared = &T{}
`;

test.each([
  "func f(t *T) { t.next.M() }",
  "func f() { shared.M() }",
  "func f(o Outer) { o.M() }",
  "func f(o Outer) { o.T.M() }",
  "func f() { _, t := pair(); t.M() }",
  "func f(l List) { for _, t := range l { t.M() } }",
  "func f(m map[*T]Other) { for t := range m { t.M() } }",
  "func f(m map[string]T) { if t, ok := m[k]; ok { t.M() } }",
  "func f(c chan T) { select { case t := <-c: t.M() } }",
  "func f(make Maker) { make().M() }",
  "func f() { get := func() *T { return nil }; go func() { get().M() }() }",
  "func f() { pick[int](1).M() }",
  "func f(x any) { switch t := x.(type) { case *T: t.M(); case Other, int: t.M() } }",
  "func f(x any) { x.(*T).M() }",
  "func f() { new(T).M() }",
  "func f(t T) { { t := Other{}; _ = t }; t.M() }",
  "func f(T *T) { T.M() }",
])("a receiver's type is followed: %s", async (code) => {
  const graph = await graphOf({
    "t.go": TYPES,
    "m.go": "package a\nfunc (t *T) M() {}",
    "f.go": `package a\n${code}\n`,
  });
  expect(graph.targetsOf("f.go#f").filter((target) => target.includes(".M"))).toEqual(["m.go#T.M"]);
});

test("a type parameter has its constraint's methods, and a function passed as a value is used", async () => {
  const graph = await graphOf({
    "a.go": "package a\ntype I interface{ M() }\nfunc g() {}\nfunc f[K I](k K) { k.M(); run(g) }\n",
  });
  expect(graph.targetsOf("a.go#f")).toEqual(["a.go#I.M"]);
  expect(graph.targetsOf("a.go#f", "uses")).toEqual(["a.go#I", "a.go#g"]);
});

test("a type implements an interface only with all its methods and their types", async () => {
  const graph = await graphOf({
    "a.go": `package a
import "io"
type Getter interface{ Get(key string) int }
type Store interface { Getter; Put(a, b int) }
type Closing interface { io.Closer; Put(int, int) }
type Full struct{}
func (Full) Get(k string) int { return 0 }
func (Full) Put(a int, b int) {}
type Unlike struct{}
func (Unlike) Get(k int) int { return 0 }
`,
  });
  expect(graph.targetsOf("a.go#Full", "implements")).toEqual(["a.go#Closing?", "a.go#Getter", "a.go#Store"]);
  expect(graph.targetsOf("a.go#Unlike", "implements")).toEqual([]);
  expect(graph.targetsOf("a.go#Store", "extends")).toEqual(["a.go#Getter"]);
});

test("variants for different builds are each a guess", async () => {
  const open = "package a\nfunc open() {}";
  const graph = await graphOf({ "a_linux.go": open, "a_windows.go": open, "b.go": "package a\nfunc f() { open() }" });
  expect(graph.targetsOf("b.go#f")).toEqual(["a_linux.go#open?", "a_windows.go#open?"]);
});
