import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

const ITEM = {
  "lib/Item.java": "package lib; public class Item { public void use() {} public static void make() {} }",
};

test("symbols have kinds, signatures, visibility and test marks", async () => {
  const graph = await graphOf({
    "A.java": `public class A {
  @Deprecated
  private int count;
  public A() {}
  @Test void works() {}
  public record Point(int x) {}
  enum Mode { ON }
}`,
  });
  expect(graph.symbols("A.java").map((s) => `${s.kind} ${s.key} ${s.exported} ${s.test}: ${s.signature}`)).toEqual([
    "class A true false: public class A",
    "field A.count false false: private int count",
    "method A.A true false: public A()",
    "method A.works false true: void works()",
    "class A.Point true false: public record Point(int x)",
    "method A.Point.x true false: int x",
    "enum A.Mode false false: enum Mode",
  ]);
});

test.each([
  ["its own package", "package lib;", "Item.make()"],
  ["a wildcard import", "import lib.*;", "Item.make()"],
  ["a static wildcard import", "import static lib.Item.*;", "make()"],
  ["its full name", "package lib.inner;", "lib.Item.make()"],
])("a method is found through %s", async (_, header, call) => {
  const graph = await graphOf({ ...ITEM, "A.java": `${header} class A { void f() { ${call}; } }` });
  expect(graph.targetsOf("A.java#A.f")).toEqual(["lib/Item.java#Item.make"]);
});

test("a foreign import hides a class of the same package", async () => {
  const graph = await graphOf({
    ...ITEM,
    "A.java": "package lib; import x.Item; class A { void f(Item i) { i.use(); } }",
  });
  expect([graph.targetsOf("A.java#A.f"), graph.unresolvedIn("A.java")]).toEqual([[], []]);
});

test.each([
  "field.use();",
  "var item = find(); item.use();",
  "for (var item : list) item.use();",
  "list.forEach(item -> item.use());",
  'map.get("k").use();',
  "if (any instanceof Item item) item.use();",
  "((Item) any).use();",
  "bounded.use();",
  "Visitor visitor = item -> item.use();",
  "pair.left().use();",
  "int find = 1; find().use();",
])("the receiver's type is seen in: %s", async (body) => {
  const graph = await graphOf({
    ...ITEM,
    "A.java": `package lib;
interface Visitor { void visit(Item item); }
record Pair(Item left) {}
class A<T extends Item> {
  Item field;
  Item find() { return field; }
  void f(List<Item> list, Map<String, Item> map, Object any, T bounded, Pair pair) { ${body} }
}`,
  });
  expect(graph.sourcesOf("lib/Item.java#Item.use")).toEqual(["A.java#A.f"]);
});

test.each([
  ['put("s")', ["Base.put"]],
  ["put(1)", ["A.put"]],
  ["put(this)", ["A.put~2"]],
  ["put(1, 2, 3)", ["A.put~3"]],
  ["put(System.getProperties().foo())", ["A.put?", "A.put~2?", "A.put~3?", "Base.put?"]],
])("overloads are chosen by their arguments: %s", async (call, keys) => {
  const graph = await graphOf({
    "A.java": `class Base { void put(String s) {} void put(long n) {} }
class A extends Base { void put(long n) {} void put(Base b) {} void put(int... all) {} void f() { ${call}; } }`,
  });
  expect(graph.targetsOf("A.java#A.f")).toEqual(keys.map((key) => `A.java#${key}`));
  expect(graph.targetsOf("A.java#A.put", "overrides")).toEqual(["A.java#Base.put~2"]);
  expect(graph.targetsOf("A.java#A.put~2", "overrides")).toEqual([]);
});

test("constructors chain, and do not hide their class", async () => {
  const graph = await graphOf({
    "A.java": `class Base { Base() {} Base(int n) {} }
class A extends Base { A() { super(1); } static void make() {} void f() { A.make(); new A(); } }`,
  });
  expect(graph.targetsOf("A.java#A.A")).toEqual(["A.java#Base.Base~2"]);
  expect(graph.targetsOf("A.java#A.f")).toEqual(["A.java#A", "A.java#A.A", "A.java#A.make"]);
});

test("an anonymous class overrides, and sees the class around it", async () => {
  const graph = await graphOf({
    "A.java": `interface Task<T> { void run(T t); }
class A { void help() {} void f() { new Task<A>() { public void run(A a) { help(); } }; } }`,
  });
  expect(graph.targetsOf("A.java#A.f.run", "overrides")).toEqual(["A.java#Task.run"]);
  expect(graph.targetsOf("A.java#A.f.run")).toEqual(["A.java#A.help"]);
});

test("a method reference means the method, and a plain name the field", async () => {
  const graph = await graphOf({
    "A.java": "class A { int size; int size() { return size; } void f() { run(this::size); } }",
  });
  expect(graph.targetsOf("A.java#A.size~2", "uses")).toEqual(["A.java#A.size"]);
  expect(graph.targetsOf("A.java#A.f", "uses")).toEqual(["A.java#A.size~2"]);
});

test("an enum's constants and its valueOf are of its type", async () => {
  const graph = await graphOf({
    "A.java": `enum Mode { ON; void flip() {} }
class A { void f() { Mode.ON.flip(); } void g(String name) { Mode.valueOf(name).flip(); } }`,
  });
  expect(graph.sourcesOf("A.java#Mode.flip")).toEqual(["A.java#A.f", "A.java#A.g"]);
});
