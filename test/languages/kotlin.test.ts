import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

const ITEM = {
  "Item.kt": `package lib
class Item {
  fun touch() {}
  companion object { fun make(): Item = Item() }
}
fun build(block: Item.() -> Unit) {}
fun each(block: (Item) -> Unit) {}
typealias Thing = Item
`,
};

test("symbols have kinds, ranges and visibility", async () => {
  const graph = await graphOf({
    "A.kt": `const val LIMIT = 3
class Box
private constructor(val size: Int, hidden: Int) {
  var lid = hidden
    private set
  @Test fun \`opens up\`() {}
}
internal fun interface Task { fun start() }
enum class Mode { ON }
`,
  });
  expect(
    graph.symbols("A.kt").map((s) => `${s.kind} ${s.key} ${s.startLine}-${s.endLine} ${s.exported} ${s.test}`),
  ).toEqual([
    "const LIMIT 1-1 true false",
    "class Box 2-7 true false",
    "attribute Box.size 3-3 true false",
    "attribute Box.lid 4-5 true false",
    "method Box.opens up 6-6 true true",
    "interface Task 8-8 false false",
    "method Task.start 8-8 false false",
    "enum Mode 9-9 true false",
  ]);
  expect(graph.analyses.get("A.kt").problem).toBeUndefined();
});

test.each([
  "Item.make().touch()",
  "Renamed().touch()",
  "thing?.touch()",
  "thing?.let { it.touch() }",
  "Item().apply { touch() }",
  "with(Item()) { touch() }",
  "build { touch() }",
  "each { item -> item.touch() }",
  "for (item in list) item.touch()",
  'map["k"]!!.touch()',
  "if (any is Item) any.touch()",
  "when (any) { is Item -> any.touch() }",
])("the receiver's type is seen in: %s", async (body) => {
  const graph = await graphOf({
    ...ITEM,
    "A.kt": `import lib.*
import lib.Item as Renamed
fun f(thing: Thing?, list: List<Item>, map: Map<String, Item>, any: Any) {
  ${body}
}
`,
  });
  expect(graph.sourcesOf("Item.kt#Item.touch")).toEqual(["A.kt#f"]);
});

test("an extension is chosen by its receiver, if it is in view", async () => {
  const graph = await graphOf({
    ...ITEM,
    "Ext.kt": "package lib\nfun Item.show() = touch()\nfun String.show() {}\n",
    "Far.kt": "package far\nfun String.show() {}\n",
    "A.kt": 'package lib\nfun a(item: Item) = item.show()\nfun b() = "s".show()\nfun c(n: Int) = n.show()\n',
  });
  expect(["a", "b", "c"].map((name) => graph.targetsOf(`A.kt#${name}`))).toEqual([
    ["Ext.kt#show"],
    ["Ext.kt#show~2"],
    [],
  ]);
  expect(graph.targetsOf("Ext.kt#show")).toEqual(["Item.kt#Item.touch"]);
});

test("a private function stays in its file", async () => {
  const graph = await graphOf({ "A.kt": "private fun help() {}\nfun a() = help()\n", "B.kt": "fun b() = help()\n" });
  expect(graph.sourcesOf("A.kt#help")).toEqual(["A.kt#a"]);
});

test("Kotlin and Java resolve into each other", async () => {
  const graph = await graphOf({
    "Base.java": "package p; public class Base { void step(int n) { UtilKt.help(); } void step(String s) {} }",
    "Util.kt": "package p\nfun help() {}\nclass Sub : Base() {\n  override fun step(n: Int) = super.step(n)\n}\n",
  });
  expect(graph.targetsOf("Base.java#Base.step")).toEqual(["Util.kt#help"]);
  expect(graph.targetsOf("Util.kt#Sub.step")).toEqual(["Base.java#Base.step"]);
  expect(graph.targetsOf("Util.kt#Sub.step", "overrides")).toEqual(["Base.java#Base.step"]);
});

test("a property overrides, and a qualified receiver type is read", async () => {
  const graph = await graphOf({
    "A.kt": `interface Named { val name: String }
class A(override val name: String) : Named {
  class Builder { fun add() {} }
}
fun make(block: A.Builder.() -> Unit) {}
fun f() = make { add() }
`,
  });
  expect(graph.targetsOf("A.kt#A", "implements")).toEqual(["A.kt#Named"]);
  expect(graph.targetsOf("A.kt#A.name", "overrides")).toEqual(["A.kt#Named.name"]);
  expect(graph.targetsOf("A.kt#f")).toEqual(["A.kt#A.Builder.add", "A.kt#make"]);
});

test("a class that delegates keeps its members, and a lazy property its type", async () => {
  const graph = await graphOf({
    ...ITEM,
    "A.kt": `package lib
class A(val inner: Runnable) : Runnable by inner {
  val item by lazy { Item() }
  fun f() = item.touch()
}
`,
  });
  expect(graph.targetsOf("A.kt#A.f")).toEqual(["Item.kt#Item.touch"]);
});
