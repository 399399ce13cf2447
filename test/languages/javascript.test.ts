import { describe, expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

describe("symbols", () => {
  test("have kinds, ranges, signatures and docs, also after multi-byte text", async () => {
    const graph = await graphOf({
      "a.ts": `// 😀 文档

/** Adds two numbers.
 * @param a first */
export function add(a: number, b: number): number;
export function add(a: any, b: any) {
  return a + b;
}
export class Box<T> {
  #secret = 1;
  open = () => 1;
  static make(): Box<string> { return new Box(); }
}
interface Shape { area(): number }
export const api = { list() {}, limit: 3 };
enum Colour { Red }
type Id = string;`,
    });
    expect(graph.symbols("a.ts").map((s) => `${s.kind} ${s.key} ${s.startLine}-${s.endLine} ${s.exported}`)).toEqual([
      "function add 5-8 true",
      "class Box 9-13 true",
      "field Box.#secret 10-10 false",
      "method Box.open 11-11 true",
      "method Box.make 12-12 true",
      "interface Shape 14-14 false",
      "method Shape.area 14-14 false",
      "const api 15-15 true",
      "method api.list 15-15 true",
      "enum Colour 16-16 false",
      "type Id 17-17 false",
    ]);
    expect(graph.symbols("a.ts")[0]).toMatchObject({
      doc: "Adds two numbers.",
      signature: "export function add(a: number, b: number): number",
    });
  });

  test.each(["a.ts", "a.js"])("start at their decorators, and keep their docs, in %s", async (path) => {
    const graph = await graphOf({
      [path]: `/** Serves cats. */
@Controller("cats")
export class Cats {
  /** How many. */
  @Input()
  limit = 3;
  /** Lists them. */
  @Get()
  @Header({
    cache: false,
  })
  async list(page) {}
  @Post()
  /** Adds one. */
  add() {}
  /** On a click. */
  @Bound() click = () => {};
  plain() {}
}`,
    });
    expect(graph.symbols(path).map((s) => `${s.startLine}-${s.endLine} ${s.signature}: ${s.doc}`)).toEqual([
      "2-19 export class Cats: Serves cats.",
      "5-6 limit = 3: How many.",
      "8-12 async list(page): Lists them.",
      "13-15 add(): Adds one.",
      "17-17 click = (): On a click.",
      "18-18 plain(): ",
    ]);
  });

  test("survive around a syntax error, which is reported", async () => {
    const graph = await graphOf({ "a.ts": "export function before() {}\nconst x = = 3;\nexport function after() {}" });
    expect(graph.symbols("a.ts").map((s) => s.key)).toEqual(expect.arrayContaining(["before", "after"]));
    expect(graph.analyses.get("a.ts").problem).toBe("syntax error at line 2");
  });
});

describe("imports", () => {
  test.each([
    ["a .js specifier beside .ts", "export function f() {}", "import { f } from './lib.js'; f()"],
    ["a default export", "export default function f() {}", "import g from './lib'; g()"],
    ["a default export by name", "function f() {}\nexport default f", "import g from './lib'; g()"],
    ["a renamed export", "function f() {}\nexport { f as g }", "import { g as h } from './lib'; h()"],
    ["a namespace import", "export const f = () => {}", "import * as lib from './lib'; lib.f()"],
    ["a dynamic import", "export function f() {}", "const { f } = await import('./lib'); f()"],
    ["module.exports", "function f() {}\nmodule.exports = f", "const g = require('./lib'); g()"],
    ["an exported object", "function f() {}\nmodule.exports = { f }", "const { f } = require('./lib'); f()"],
    ["exports.name", "exports.f = function () {}", "require('./lib').f()"],
  ])("lead through %s", async (_, lib, main) => {
    const graph = await graphOf({ "lib.ts": lib, "main.ts": main });
    expect(graph.targetsOf("main.ts")).toEqual(["lib.ts#f"]);
    expect(graph.targetsOf("main.ts", "references")).toEqual(["lib.ts"]);
  });

  test("lead through barrels, also cyclic ones", async () => {
    const graph = await graphOf({
      "lib/f.ts": "export function f() {}\nfunction hidden() {}",
      "lib/index.ts": "export * from './f'; export * from './loop'",
      "lib/loop.ts": "export * from '.'",
      "main.ts": "import { f, hidden } from './lib'; f(); hidden()",
    });
    expect(graph.targetsOf("main.ts")).toEqual(["lib/f.ts#f"]);
    expect(graph.unresolvedIn("main.ts")).toEqual(["hidden"]);
  });

  test("follow tsconfig paths, workspaces and package exports", async () => {
    const graph = await graphOf({
      "tsconfig.base.json": '{ // shared\n "compilerOptions": { "paths": { "@app/*": ["app/src/*"] }, } }',
      "app/tsconfig.json": '{ "extends": "../tsconfig.base.json" }',
      "app/src/util.ts": "export function local() {}",
      "kit/package.json": '{ "name": "@acme/kit", "exports": { "./log": { "import": "./dist/log/index.mjs" } } }',
      "kit/src/log/index.ts": "export function log() {}",
      "app/src/main.ts": "import { local } from '@app/util'; import { log } from '@acme/kit/log'; local(); log()",
    });
    expect(graph.targetsOf("app/src/main.ts")).toEqual(["app/src/util.ts#local", "kit/src/log/index.ts#log"]);
  });

  test("follow baseUrl, and the paths of a referenced tsconfig", async () => {
    const graph = await graphOf({
      "api/tsconfig.json": '{"compilerOptions": {"baseUrl": "src"}}',
      "api/src/util/a.ts": "export function f() {}",
      "api/src/main.ts": "import { f } from 'util/a'; f()",
      "web/tsconfig.json": '{"files": [], "references": [{"path": "./tsconfig.app.json"}]}',
      "web/tsconfig.app.json": '{"compilerOptions": {"paths": {"~/*": ["./src/*"]}}}',
      "web/src/b.ts": "export function g() {}",
      "web/src/main.ts": "import { g } from '~/b'; g()",
    });
    expect(graph.targetsOf("api/src/main.ts")).toEqual(["api/src/util/a.ts#f"]);
    expect(graph.targetsOf("web/src/main.ts")).toEqual(["web/src/b.ts#g"]);
  });
});

describe("calls", () => {
  const lib = `export class Base { save() {} static create() {} }
export class Repo extends Base { constructor() { super(); } save() { super.save(); } find(): Item { return new Item(); } }
export class Item { touch() {} refreshEveryCache() {} }
export type Handler = (item: Item) => void;
export function each(name: string, handler: Handler) {}`;

  test.each([
    ["an annotation", "function f(r: Repo | undefined) { r?.save() }", ["Repo.save"]],
    ["a constructor", "function f() { const r = new Item(); r.touch() }", ["Item", "Item.touch"]],
    ["a return type", "function f(r: Repo) { r.find().touch() }", ["Item.touch", "Repo.find"]],
    ["a promise", "async function f(p: Promise<Item>) { (await p).touch() }", ["Item.touch"]],
    ["an array", "function f(all: Item[]) { for (const i of all) i.touch() }", ["Item.touch"]],
    ["an array callback", "function f(all: Item[]) { all.forEach((i) => i.touch()) }", ["Item.touch"]],
    ["a callback's declared type", "function f() { each('x', (i) => i.touch()) }", ["Item.touch", "each"]],
    ["an inherited static", "function f() { Repo.create() }", ["Base.create"]],
    ["a shadowed import", "function f(each) { each() }", []],
    ["a common name on an unknown receiver", "function f(x) { x.save() }", []],
    [
      "a distinctive name on an unknown receiver",
      "function f(x) { x.refreshEveryCache() }",
      ["Item.refreshEveryCache?"],
    ],
  ])("through %s", async (_, code, expected) => {
    const graph = await graphOf({ "lib.ts": lib, "a.ts": `import { Repo, Item, each } from './lib';\n${code}` });
    expect(graph.targetsOf("a.ts#f")).toEqual(expected.map((key) => `lib.ts#${key}`));
  });

  test("reach super, fields and overridden methods", async () => {
    const graph = await graphOf({
      "lib.ts": lib,
      "a.ts":
        "import { Repo } from './lib';\nclass S { constructor(private repo: Repo) {} run() { this.repo.save() } }",
    });
    expect(graph.targetsOf("a.ts#S.run")).toEqual(["lib.ts#Repo.save"]);
    expect(graph.targetsOf("lib.ts#Repo.save")).toEqual(["lib.ts#Base.save"]);
    expect(graph.targetsOf("lib.ts#Repo.save", "overrides")).toEqual(["lib.ts#Base.save"]);
    expect(graph.targetsOf("lib.ts#Repo", "extends")).toEqual(["lib.ts#Base"]);
  });

  test("reach object methods, prototypes and JSX components", async () => {
    const graph = await graphOf({
      "a.jsx": `const api = { list() { this.page() }, page() {} };
function Old() {}
Old.prototype.run = function () {};
const Button = () => <b />;
function main() { api.list(); new Old().run(); return <Button /> }`,
    });
    expect(graph.targetsOf("a.jsx#main")).toEqual(["a.jsx#Button", "a.jsx#Old", "a.jsx#Old.run", "a.jsx#api.list"]);
    expect(graph.targetsOf("a.jsx#api.list")).toEqual(["a.jsx#api.page"]);
  });

  test("of a library's function never reach a project function of that name", async () => {
    const graph = await graphOf({
      "a.ts": "export function describeEverything() {}",
      "b.ts": "import { describeEverything } from 'vitest'; describeEverything()",
    });
    expect(graph.sourcesOf("a.ts#describeEverything")).toEqual([]);
  });
});

test("types and functions passed as values are uses", async () => {
  const graph = await graphOf({
    "a.ts": "interface I {}\nfunction g() {}\nclass C implements I {}\nfunction f(x: I) { [1].map(g) }",
  });
  expect(graph.targetsOf("a.ts#f", "uses")).toEqual(["a.ts#I", "a.ts#g"]);
  expect(graph.targetsOf("a.ts#C", "implements")).toEqual(["a.ts#I"]);
});

describe("syntax that the grammar misreads", () => {
  test("generic call signatures without semicolons keep their parameters", async () => {
    const graph = await graphOf({
      "a.ts": `export type * from "./b"
class Context { text() {} }
interface Route {
  (path: string): Array<
    string
  >

  // With a handler.
  <
    T extends string,
  >(path: T, handler: (c: Context) => void): void
}
const same =
  <T>(value: T) => value
function wrapped
  <T>(value: T) {}
function main(get: Route) { get("/", (c) => c.text()) }`,
    });
    expect(graph.analyses.get("a.ts").problem).toBeUndefined();
    expect(graph.targetsOf("a.ts#main")).toEqual(["a.ts#Context.text"]);
  });

  test("`using` declares a variable, and a negated generic call is a call", async () => {
    const graph = await graphOf({
      "a.ts": `class File { read() {} }
function isDone<T>() {}
async function main() { await using file = new File(); if (!isDone<File>()) file.read(); }`,
    });
    expect(graph.targetsOf("a.ts#main")).toEqual(["a.ts#File", "a.ts#File.read", "a.ts#isDone"]);
  });
});

describe("object literals", () => {
  test("a local object's methods are symbols, also through a spread", async () => {
    const graph = await graphOf({
      "a.ts": `function connect() { const socket = { close() {} }; return { ...socket, open() {} }; }
function main() { connect().close(); }`,
    });
    expect(graph.targetsOf("a.ts#main")).toEqual(["a.ts#connect", "a.ts#connect.socket.close"]);
  });

  test("their methods are never guessed by name", async () => {
    const graph = await graphOf({
      "a.ts": "export const options = { resolveRoute() {} }; export class Table { resolveColumn() {} }",
      "b.ts": "function main(x) { x.resolveRoute(); x.resolveColumn(); }",
    });
    expect(graph.targetsOf("b.ts#main")).toEqual(["a.ts#Table.resolveColumn?"]);
  });
});
