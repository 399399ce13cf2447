import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

const store = {
  "store.h": `namespace db {
class DB_EXPORT Store {
 public:
  Store(int size = 1);
  static Store* Open();
  virtual void Put(int key, bool sync = false);
  void reset();
 private:
  struct State;
  State* state_ GUARDED_BY(lock_);
};
void Repair();
}
`,
  "store.cc": `#include "store.h"
namespace db {
struct Store::State { void Flush() {} };
Store::Store(int size) : state_(new State) {}
Store* Store::Open() { return new Store; }
void Store::Put(int key, bool sync) { state_->Flush(); }
void Store::reset() {}
void Check() {}
}
void db::Repair() { Check(); }
`,
};

test("a .h file that holds C++ is read as such", async () => {
  const graph = await graphOf(store);
  expect(graph.analyses.get("store.h").problem).toBeUndefined();
  expect(graph.symbols("store.h").map((s) => `${s.kind} ${s.key} ${s.exported}`)).toEqual([
    "class Store true",
    "method Store.Store true",
    "method Store.Open true",
    "method Store.Put true",
    "method Store.reset true",
    "field Store.state_ false",
    "function Repair true",
  ]);
});

test("calls lead to out-of-line definitions, which see their class or namespace", async () => {
  const graph = await graphOf({ ...store, "app.cc": "void run() { db::Store::Open()->Put(1); db::Repair(); }" });
  expect(graph.targetsOf("app.cc#run")).toEqual(["store.cc#Store.Open", "store.cc#Store.Put", "store.cc#db.Repair"]);
  expect(graph.targetsOf("store.cc#Store.Put")).toEqual(["store.cc#Store.State.Flush"]);
  expect(graph.targetsOf("store.cc#Store.Open")).toEqual(["store.cc#Store.Store", "store.h#Store"]);
  expect(graph.targetsOf("store.cc#db.Repair")).toEqual(["store.cc#Check"]);
});

test("smart pointers and containers lead to what they hold, and keep their own methods", async () => {
  const graph = await graphOf({
    ...store,
    "app.cc": `using db::Store;
void owned(std::unique_ptr<Store> p) { p->Put(1); p.reset(); }
void made() { auto p = std::make_shared<Store>(); p.get()->Put(1); }
void each(std::vector<Store*>& all) { for (auto* s : all) s->Put(1); }
void cast(void* p) { static_cast<Store*>(p)->Put(1); }
template <class Store> void generic(Store* s) { s->Put(1); }
`,
  });
  expect(graph.sourcesOf("store.cc#Store.Put")).toEqual(["app.cc#cast", "app.cc#each", "app.cc#made", "app.cc#owned"]);
  expect(graph.sourcesOf("store.cc#Store.reset")).toEqual([]);
});

test("namespaces nest, open and have aliases, and an unnamed one stays in its file", async () => {
  const graph = await graphOf({
    "a.cc": "namespace a { void f() {} namespace b { void g() { f(); } } }\nnamespace { void own() {} }\nvoid f() {}",
    "b.cc": `namespace ab = a::b;
void aliased() { ab::g(); own(); }
namespace a { void global() { ::f(); } }
namespace c { using namespace a::b; void opened() { g(); } }
`,
  });
  expect(graph.targetsOf("a.cc#g")).toEqual(["a.cc#f"]);
  expect(graph.targetsOf("b.cc#global")).toEqual(["a.cc#f~2"]);
  expect(graph.targetsOf("b.cc#aliased")).toEqual(["a.cc#g"]);
  expect(graph.targetsOf("b.cc#opened")).toEqual(["a.cc#g"]);
});

test("overloads are told apart by count, and are guesses where only types differ", async () => {
  const graph = await graphOf({
    "a.cc": `void f() {}
void f(int) {}
void f(char*) {}
struct Lock { Lock(int m) {} Lock(const Lock&) = delete; };
void none() { f(); }
void one() { f(1); }
void guard(int m) { Lock lock(m); }
`,
  });
  expect(graph.targetsOf("a.cc#none")).toEqual(["a.cc#f"]);
  expect(graph.targetsOf("a.cc#one")).toEqual(["a.cc#f~2?", "a.cc#f~3?"]);
  expect(graph.targetsOf("a.cc#guard")).toEqual(["a.cc#Lock", "a.cc#Lock.Lock"]);
});

test("an override leads to the definition that callers reach", async () => {
  const graph = await graphOf({
    ...store,
    "log.cc": `struct Log : db::Store {
  Log() : Store(2) {}
  void Put(int key, bool sync) override { Store::Put(key, sync); }
};`,
  });
  expect(graph.targetsOf("log.cc#Log.Put", "overrides")).toEqual(["store.cc#Store.Put"]);
  expect(graph.targetsOf("log.cc#Log.Put")).toEqual(["store.cc#Store.Put"]);
  expect(graph.targetsOf("log.cc#Log.Log")).toEqual(["store.cc#Store.Store", "store.h#Store"]);
});

test("test macros are tests, and see their fixture", async () => {
  const graph = await graphOf({
    ...store,
    "check.cc": `struct Suite : testing::Test { db::Store store; };
TEST_F(Suite, Puts) { store.Put(1); }
TEST_CASE("opens a store", "[db]") { db::Store::Open(); }
`,
  });
  const tests = graph.symbols("check.cc").filter((s) => s.test);
  expect(tests.map((s) => s.key)).toEqual(["Suite.Puts", "opens a store"]);
  expect(graph.targetsOf("check.cc#Suite.Puts")).toEqual(["store.cc#Store.Put"]);
  expect(graph.targetsOf("check.cc#opens a store")).toEqual(["store.cc#Store.Open"]);
});
