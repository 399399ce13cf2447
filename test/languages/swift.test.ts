import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

test("symbols have kinds and access, in every #if branch", async () => {
  const graph = await graphOf({
    "a.swift": `public struct Box {
  public private(set) var size = 1
  init() {}
#if os(iOS)
  subscript(i: Int) -> Int { i }
#else
  public static func == (a: Box, b: Box) -> Bool { true }
#endif
}
public extension Box { func open() {} }
protocol Lid { var isShut: Bool { get } }
`,
  });
  expect(graph.analyses.get("a.swift").problem).toBeUndefined();
  expect(graph.symbols("a.swift").map((s) => `${s.kind} ${s.key} ${s.exported}`)).toEqual([
    "struct Box true",
    "field Box.size true",
    "method Box.init false",
    "method Box.subscript false",
    "method Box.== true",
    "impl Box~2 true",
    "method Box.open true",
    "interface Lid false",
    "field Lid.isShut false",
  ]);
});

test("a file sees its own target and those that it imports, and references the files that it uses", async () => {
  const graph = await graphOf({
    "Package.swift": "",
    "Sources/A/A.swift": "public func load() {}\npublic func save() {}",
    "Sources/B/B.swift": "public func load() {}\npublic func drop() {}",
    "Sources/App/Own.swift": "func save() {}\nprivate func hidden() {}",
    "Sources/App/App.swift": "import A\nfunc run() { load(); save(); drop(); hidden() }",
  });
  expect(graph.targetsOf("Sources/App/App.swift#run")).toEqual([
    "Sources/A/A.swift#load",
    "Sources/App/Own.swift#save",
  ]);
  expect(graph.targetsOf("Sources/App/App.swift", "references")).toEqual([
    "Sources/A/A.swift",
    "Sources/App/Own.swift",
  ]);
});

test("a target whose path is Sources spans its folders", async () => {
  const graph = await graphOf({
    "Package.swift": 'let package = Package(targets: [.target(name: "Kit", path: "Sources")])',
    "Sources/Core/Load.swift": "func load() {}",
    "Sources/Views/Show.swift": "func show() { load() }",
    "Tests/KitTests/Check.swift": "@testable import Kit\nfunc check() { load() }",
  });
  expect(graph.sourcesOf("Sources/Core/Load.swift#load")).toEqual([
    "Sources/Views/Show.swift#show",
    "Tests/KitTests/Check.swift#check",
  ]);
});

test("labels choose among overloads and initialisers", async () => {
  const graph = await graphOf({
    "a.swift": `class File {
  init(path: String) {}
  convenience init(url: URL, mode: Int? = nil) { self.init(path: "") }
  func read(from: Int) {}
  func read(upTo: Int, then: () -> Void) {}
}
func run() { File(url: u).read(upTo: 1) { } }
`,
  });
  expect(graph.targetsOf("a.swift#run")).toEqual(["a.swift#File", "a.swift#File.init~2", "a.swift#File.read~2"]);
  expect(graph.targetsOf("a.swift#File.init~2")).toEqual(["a.swift#File.init"]);
});

test("extensions add members and conformances, also to types from outside", async () => {
  const graph = await graphOf({
    "a.swift": "protocol Shape { func area() -> Int }\nclass Dot: Shape {}\nstruct Box {}",
    "b.swift": `extension Box: Shape { func area() -> Int { 1 } }
extension Shape { func describe() { area() } }
extension String { func append(twice: String) {} }
`,
    "c.swift": `func own(box: Box) { box.describe() }
func added(text: String) { text.append(twice: "a") }
func standard(text: String) { text.append("a") }
`,
  });
  expect(graph.sourcesOf("a.swift#Shape", "implements")).toEqual(["a.swift#Dot", "b.swift#Box"]);
  expect(graph.targetsOf("b.swift#Box.area", "overrides")).toEqual(["a.swift#Shape.area"]);
  expect(graph.targetsOf("b.swift#Shape.describe")).toEqual(["a.swift#Shape.area"]);
  expect(graph.targetsOf("c.swift#own")).toEqual(["b.swift#Shape.describe"]);
  expect(graph.sourcesOf("b.swift#String.append")).toEqual(["c.swift#added"]);
});

test("an extension of an outside type is found from another target", async () => {
  const graph = await graphOf({
    "Sources/Kit/Text.swift": "public extension String { func shout() {} }",
    "Sources/App/App.swift": 'import Kit\nfunc run() { "hi".shout() }',
  });
  expect(graph.targetsOf("Sources/App/App.swift#run")).toEqual(["Sources/Kit/Text.swift#String.shout"]);
});

test.each([
  "func use(a: Item?) { a?.run() }",
  "func use(a: Item?) { guard let b = a else { return }; b.run() }",
  "func use(a: Any) { if let b = a as? Item, true { b.run() } }",
  "func use(a: Any) { switch a { case let b as Item: b.run()\n default: break } }",
  "func use(a: [Item]) { for b in a { b.run() } }",
  "func use(a: [Item]) { a.forEach { $0.run() } }",
  "func use(a: [String: Item]) { a[key]!.run() }",
  "func use(a: Item) { let n = 1 + a.run() }",
  "func use<T: Item>(a: T) { a.run() }",
  "func use() { Item.load { item in item.run() } }",
  "func use() async throws { try await Item.shared.run() }",
])("the receiver is known in %s", async (source) => {
  const graph = await graphOf({
    "a.swift": `class Item {
  static let shared = Item()
  static func load(fast: Bool = true, done: (Item) -> Void) {}
  func run() -> Int { 1 }
}`,
    "b.swift": source,
  });
  expect(graph.sourcesOf("a.swift#Item.run")).toEqual(["b.swift#use"]);
});

test("a leading dot means a member of the expected type", async () => {
  const graph = await graphOf({
    "a.swift": `struct Size { static func of(_ n: Int) -> Size { fatalError() } }
func draw(fast: Bool = true, size: Size) {}
func passed() { draw(size: .of(1)) }
func returned() -> Size { return .of(1) }
`,
  });
  expect(graph.sourcesOf("a.swift#Size.of")).toEqual(["a.swift#passed", "a.swift#returned"]);
});

test("XCTest cases and @Test functions are tests, and the product does not see their extensions", async () => {
  const graph = await graphOf({
    "App/a.swift":
      "class Checks: XCTestCase { func testIt() {} }\n@Test func works() {}\nfunc run(u: URL) { u.load() }",
    "AppTests/b.swift": "extension URL { func load() {} }",
  });
  expect(graph.symbols("App/a.swift").flatMap((s) => (s.test ? s.key : []))).toEqual([
    "Checks",
    "Checks.testIt",
    "works",
  ]);
  expect(graph.targetsOf("App/a.swift#run")).toEqual([]);
});

test("a property's signature is not the attribute above it", async () => {
  const graph = await graphOf({
    "a.swift": `/// How many.
@Published
var count = 1
@State var name = 2`,
  });
  expect(graph.symbols("a.swift").map((s) => `${s.startLine}-${s.endLine} ${s.signature}: ${s.doc}`)).toEqual([
    "2-3 var count = 1: How many.",
    "4-4 @State var name = 2: ",
  ]);
});

test("a doc ends where its parameters begin", async () => {
  const graph = await graphOf({ "a.swift": "/// Adds.\n/// - Parameter a: The first.\nfunc add(a: Int) {}\n" });
  expect(graph.symbols("a.swift").map(({ doc }) => doc)).toEqual(["Adds."]);
});
