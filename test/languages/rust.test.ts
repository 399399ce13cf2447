import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

test("symbols have kinds, signatures, and Rust's rules for exports and tests", async () => {
  const graph = await graphOf({
    "lib.rs": `#[derive(Clone)]
pub struct Unit;
pub(crate) enum Side { Left { by: u8 } }
impl Unit { pub const MAX: u8 = 1; fn hidden(&self) {} }
cfg_net! { pub fn wrapped() {} }
#[tokio::test]
async fn alone() {}
#[cfg(not(test))]
fn product() {}
#[cfg(test)]
mod tests { fn helper() {} }
`,
  });
  const symbols = graph.symbols("lib.rs");
  expect(symbols.map((s) => `${s.kind} ${s.key} ${s.exported}`)).toEqual([
    "struct Unit true",
    "enum Side false",
    "impl Unit~2 true",
    "const Unit.MAX true",
    "method Unit.hidden false",
    "function wrapped true",
    "function alone false",
    "function product false",
    "mod tests false",
    "function tests.helper false",
  ]);
  expect(symbols[0]).toMatchObject({ signature: "pub struct Unit", startLine: 1, endLine: 2 });
  expect(symbols.filter((s) => s.test).map((s) => s.key)).toEqual(["alone", "tests", "tests.helper"]);
});

test.each([
  "fn go() { crate::net::serve::serve() }",
  "fn go() { super::serve() }",
  "fn go() { crate::start() }",
  "use crate::net::{self as n, serve::{self}};\nfn go() { n::serve(); serve::serve() }",
  "use super::serve::*;\nfn go() { serve() }",
  "use super::*;\nfn go() { private() }",
  "fn go() { use crate::start as s; s() }",
  "use crate::net;\nfn go(net: u8) { net::serve() }",
  "mod inner { fn go() { super::super::serve() } }",
])("a path reaches a function named like its module: %j", async (code) => {
  const graph = await graphOf({
    "src/lib.rs": "mod net;\npub use net::serve as start;",
    "src/net.rs": "mod serve;\nmod tests;\npub use self::serve::serve;\nuse serve::serve as private;",
    "src/net/serve.rs": "pub fn serve() {}",
    "src/net/tests/mod.rs": code,
  });
  expect(graph.sourcesOf("src/net/serve.rs#serve")).toEqual([expect.stringMatching(/mod\.rs#(inner\.)?go$/)]);
});

test("a glob leaves out private names, and a module does not see the one around it", async () => {
  const graph = await graphOf({
    "lib.rs": "mod a; mod b; use a::*; use b::*;\nfn go() { f() }\nmod inner { fn lost() { go() } }",
    "a.rs": "pub fn f() {}",
    "b.rs": "fn f() {}",
  });
  expect(graph.targetsOf("lib.rs#go")).toEqual(["a.rs#f"]);
  expect(graph.targetsOf("lib.rs#inner.lost")).toEqual([]);
});

test.each([
  ['[dependencies]\nmy-core = { version = "1", path = "../core" }', ["core/root.rs#f", "core/root.rs#m"]],
  ['[dev-dependencies.my-core]\npath = "../core"', ["core/root.rs#f", "core/root.rs#m"]],
  ["[dependencies]\nmy-core.workspace = true", ["core/root.rs#f", "core/root.rs#m"]],
  ["[dependencies]\nother = '1'", []],
])("a workspace's crate is found through %j", async (dependencies, expected) => {
  const graph = await graphOf({
    "Cargo.toml": '[workspace.dependencies]\nmy-core = { path = "core" }',
    "core/Cargo.toml": '[package]\nname = "my-core"\n[lib]\npath = "root.rs"',
    "core/root.rs": "pub fn f() {}\n#[macro_export]\nmacro_rules! m { () => {} }",
    "app/Cargo.toml": `[package]\nname = "app"\n${dependencies}`,
    "app/src/main.rs": "use my_core::{*, m};\nfn main() { f(); m!(); }",
  });
  expect(graph.targetsOf("app/src/main.rs#main")).toEqual(expected);
});

test("each crate of a package has its own root", async () => {
  const graph = await graphOf({
    "Cargo.toml": '[package]\nname = "shop"',
    "src/lib.rs": '#[path = "odd/place.rs"] mod moved;\npub fn f() { moved::g() }',
    "src/odd/place.rs": "pub fn g() {}",
    "src/main.rs": "mod cli;\nfn f() {}",
    "src/cli.rs": "fn go() { crate::f() }",
    "tests/it.rs": "mod common;\nfn go() { shop::f(); crate::common::set_up() }",
    "tests/common/mod.rs": "pub fn set_up() {}",
  });
  expect(graph.targetsOf("src/lib.rs#f")).toEqual(["src/odd/place.rs#g"]);
  expect(graph.targetsOf("src/cli.rs#go")).toEqual(["src/main.rs#f"]);
  expect(graph.targetsOf("tests/it.rs#go")).toEqual(["src/lib.rs#f", "tests/common/mod.rs#set_up"]);
});

test("crate paths work when the root is a module's folder", async () => {
  const files = { "mod.rs": "mod a; mod b;", "a.rs": "pub fn f() {}", "b.rs": "fn go() { crate::net::a::f() }" };
  expect((await graphOf(files, "net")).targetsOf("b.rs#go")).toEqual(["a.rs#f"]);
});

const TYPES = `#[derive(Clone, Default)]
struct T { map: u8 }
impl T { fn new() -> Self {} fn load() -> Result<Self, E> {} fn map(&self) {} fn visit(f: impl Fn(&T)) {} }
struct Holder { all: Vec<T>, guarded: Arc<Mutex<T>> }
struct Wrapper(T);
impl Deref for Wrapper { type Target = T; }
enum Shape { One(u8, T), Named { t: Box<T> } }
`;

test.each([
  "fn f() { T::new().clone().map() }",
  "fn f() { T::default().map() }",
  "fn f() { T::load()?.map() }",
  "fn f() { let t = Arc::new(T::load().unwrap()); t.map() }",
  "fn f(t: Option<&T>) { if let Some(t) = t { t.map() } }",
  "fn f(h: Holder) { for t in h.all.iter() { t.map() } }",
  "fn f(h: Holder) { h.all.first().map(|t| t.map()); }",
  "fn f(Holder { guarded, .. }: Holder) { guarded.lock().unwrap().map() }",
  "fn f(w: Wrapper) { w.0.map() }",
  "fn f(w: Wrapper) { w.map() }",
  "fn f(s: Shape) { match s { Shape::One(_, t) => t.map(), _ => {} } }",
  "fn f(s: Shape) { let Shape::Named { t } = s else { return }; t.map() }",
  "fn f() { T::visit(|t| t.map()) }",
  'fn f(h: Holder) { assert_eq!(h.all.get(0)?.map(), 1, "why") }',
  "fn f() { assert!(matches!(T::<u8>::new().map::<u8>(), 1)) }",
])("a receiver's type is followed: %s", async (code) => {
  const graph = await graphOf({ "lib.rs": TYPES + code });
  expect(graph.sourcesOf("lib.rs#T.map~2")).toEqual(["lib.rs#f"]);
});

test.each([
  "fn f(t: Option<T>) { t.map(g); }",
  "fn f(h: Holder) { h.all.get(0).map(g); }",
  "fn f() { T::load().map_err(|e| e.map()); }",
  "fn f(t: T) { let t = other(); t.map() }",
  "fn f(t: T) { assert!(all(|t| t.map())) }",
  "fn f(t: T) { quote! { t.map() } }",
])("a method of the same name is not taken for the type's: %s", async (code) => {
  expect((await graphOf({ "lib.rs": TYPES + code })).sourcesOf("lib.rs#T.map~2")).toEqual([]);
});

test("traits give methods to their types and bounds, and several impls of one are guesses", async () => {
  const graph = await graphOf({
    "lib.rs": `trait Base { fn id(&self) {} }
trait Run: Base { fn run(&self); }
struct S;
impl Run for S { fn run(&self) {} }
impl From<u8> for S { fn from(n: u8) -> S { S } }
impl From<i8> for S { fn from(n: i8) -> S { S } }
fn direct(s: S) { s.run(); s.id(); }
fn bounded<R>(r: R, d: Box<dyn Base + Send>) where R: Run + Display { r.run(); d.id(); }
fn convert() { S::from(1u8); }
`,
  });
  expect(graph.targetsOf("lib.rs#direct")).toEqual(["lib.rs#Base.id", "lib.rs#S.run"]);
  expect(graph.targetsOf("lib.rs#bounded")).toEqual(["lib.rs#Base.id", "lib.rs#Run.run"]);
  expect(graph.targetsOf("lib.rs#convert")).toEqual(["lib.rs#S.from?", "lib.rs#S.from~2?"]);
  expect(graph.targetsOf("lib.rs#Run", "extends")).toEqual(["lib.rs#Base"]);
});

test("an associated type is its own block's, and a lone conversion is still a guess", async () => {
  const graph = await graphOf({
    "lib.rs": `struct S;
impl A for S { type Out = u8; }
impl B for S { type Out = i8; fn b() -> Self::Out {} }
impl From<u8> for S { fn from(n: u8) -> S { S } }
fn convert() { S::from("text"); }
`,
  });
  expect(graph.targetsOf("lib.rs#S.b", "uses")).toEqual(["lib.rs#S.Out~2"]);
  expect(graph.targetsOf("lib.rs#convert")).toEqual(["lib.rs#S.from?"]);
});

test("items that a macro plainly defines are symbols", async () => {
  const graph = await graphOf({
    "lib.rs": `macro_rules! verb { ($name:ident) => { pub fn $name() -> Route { helper() } } }
verb!(get);
error! { pub struct Route; }
impl Route { fn finish(self) {} }
fn helper() {}
fn go() { get().finish() }
`,
  });
  expect(graph.targetsOf("lib.rs#go")).toEqual(["lib.rs#Route.finish", "lib.rs#get"]);
  expect(graph.targetsOf("lib.rs#get")).toEqual(["lib.rs#verb"]);
  expect(graph.targetsOf("lib.rs#verb")).toEqual(["lib.rs#helper"]);
});

test("a doc comment may start below an attribute", async () => {
  const graph = await graphOf({
    "a.rs": `#[inline]
/// Below.
pub fn a() {}
/// Above.
#[cfg(unix)]
/// More.
pub fn b() {}`,
  });
  expect(graph.symbols("a.rs").map((s) => `${s.startLine}-${s.endLine} ${s.signature}: ${s.doc}`)).toEqual([
    "1-3 pub fn a(): Below.",
    "5-7 pub fn b(): Above.",
  ]);
});
