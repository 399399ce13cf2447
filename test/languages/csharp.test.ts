import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

const ITEM = {
  "Item.cs": "namespace Lib.Core; public class Item { public void Use() {} public static void Make() {} }",
};

test("symbols have kinds, visibility and test marks, in every branch of an #if", async () => {
  const graph = await graphOf({
    "A.cs": `namespace N;
public class A
#if NEW
  : IDisposable
#else
  : Object
#endif
{
  List<int> items = [];
  public int Size { get; }
#if NEW
  [Fact] public void Works(params ReadOnlySpan<int> all) {}
#else
  public static A operator +(A a, A b) => a;
#endif
}
record struct Point(int X);
public delegate void Handler();`,
  });
  expect(graph.symbols("A.cs").map((s) => `${s.kind} ${s.key} ${s.exported} ${s.test}`)).toEqual([
    "class A true false",
    "field A.items false false",
    "attribute A.Size true false",
    "method A.Works true true",
    "method A.operator + true false",
    "struct Point false false",
    "attribute Point.X false false",
    "type Handler true false",
  ]);
  expect(graph.analyses.get("A.cs").problem).toBeUndefined();
});

test.each([
  ["an outer namespace", "namespace Lib.Core.Inner;", "Item.Make()"],
  ["a relative name", "namespace Lib.Other;", "Core.Item.Make()"],
  ["a using inside a namespace", "namespace Lib.Other; using Core;", "Item.Make()"],
  ["a static using", "using static Lib.Core.Item;", "Make()"],
  ["an alias", "using Thing = Lib.Core.Item;", "Thing.Make()"],
  ["global::", "", "global::Lib.Core.Item.Make()"],
])("a method is found through %s", async (_, header, call) => {
  const graph = await graphOf({ ...ITEM, "A.cs": `${header} class A { void F() { ${call}; } }` });
  expect(graph.targetsOf("A.cs#A.F")).toEqual(["Item.cs#Item.Make"]);
});

test("a global using serves only its own project", async () => {
  const user = "class A { void F() => Item.Make(); }";
  const graph = await graphOf({
    ...ITEM,
    "One/Usings.cs": "global using Lib.Core;",
    "One/Sub/A.cs": user,
    "Two/A.cs": user,
  });
  expect(graph.sourcesOf("Item.cs#Item.Make")).toEqual(["One/Sub/A.cs#A.F"]);
});

test.each([
  "Item.Use();",
  "given?.Use();",
  "(await Load()).Use();",
  "foreach (var item in list) item.Use();",
  "list[0].Use();",
  'map["k"].Use();',
  "if (any is Item item) item.Use();",
  "Each(item => item.Use());",
  "Item item = new(); item.Use();",
])("the receiver's type is seen in: %s", async (body) => {
  const graph = await graphOf({
    ...ITEM,
    "A.cs": `using Lib.Core;
class A(Item given) {
  Item Item { get; }
  Task<Item> Load() => null;
  void Each(Action<Item> action) {}
  async void F(List<Item> list, Dictionary<string, Item> map, object any) { ${body} }
}`,
  });
  expect(graph.sourcesOf("Item.cs#Item.Use")).toEqual(["A.cs#A.F"]);
});

test("the parts of a partial class are one type, and a generic type of its name is another", async () => {
  const graph = await graphOf({
    "A.cs": "namespace N; partial class Box { void F(Box<int> other) { Open(); other.Open(); } }",
    "B.cs": "namespace N; partial class Box { void Open() {} }",
    "C.cs": "namespace N; class Box<T> : Box, IBox { public void Open() {} } interface IBox {}",
  });
  expect(graph.targetsOf("A.cs#Box.F")).toEqual(["B.cs#Box.Open", "C.cs#Box.Open"]);
  expect(graph.targetsOf("C.cs#Box", "extends")).toEqual(["A.cs#Box"]);
  expect(graph.targetsOf("C.cs#Box", "implements")).toEqual(["C.cs#IBox"]);
});

test.each([
  ["item.Use()", "Item.cs#Item.Use"],
  ["item.Use(1)", "Ext.cs#Ext.Use"],
  ["Ext.Use(item, 1)", "Ext.cs#Ext.Use"],
  ["services.Use(1)", "Ext.cs#Ext.Use~2"],
])("an extension method is chosen by its receiver, after the members: %s", async (call, target) => {
  const graph = await graphOf({
    ...ITEM,
    "Ext.cs": `namespace Lib.Core; static class Ext {
  public static void Use(this Item item, int times = 1) {}
  public static void Use(this IServices services, int times) {}
}`,
    "Far.cs": "namespace Far; static class Hidden { public static void Use(this IServices services, int times) {} }",
    "A.cs": `using Lib.Core; class A { void F(Item item, IServices services) => ${call}; }`,
  });
  expect(graph.targetsOf("A.cs#A.F")).toEqual([target]);
});

test("a target-typed new calls the constructor, and attributes and initialisers are uses", async () => {
  const graph = await graphOf({
    "A.cs": `class MarkAttribute {}
class A { A(int n) {} int Size { get; set; } [Mark] static A Make() { return new(1) { Size = 2 }; } }`,
  });
  expect(graph.targetsOf("A.cs#A.Make")).toEqual(["A.cs#A", "A.cs#A.A"]);
  expect(graph.targetsOf("A.cs#A.Make", "uses")).toEqual(["A.cs#A", "A.cs#A.Size", "A.cs#MarkAttribute"]);
});

test("a doc is its summary, with references as their names", async () => {
  const graph = await graphOf({
    "A.cs": `class A {
  /// <summary>Adds <paramref name="a"/> to <see cref="Total"/>, or <c>null</c>.</summary> <remarks>Slow.</remarks>
  /// <param name="a">The first.</param>
  void Add(int a) {}
  /// <inheritdoc/>
  void Clear() {}
}`,
  });
  expect(graph.symbols("A.cs").map(({ doc }) => doc)).toEqual(["", "Adds a to Total, or null.", ""]);
});
