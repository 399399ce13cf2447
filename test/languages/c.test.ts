import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

test("symbols have kinds and linkage, and an include guard is none", async () => {
  const graph = await graphOf({
    "a.h": "#ifndef A_H\n#define A_H\ntypedef struct { int x; union { int y; }; } point;\nenum { LIMIT };\n#endif\n",
    "a.c": "#define TWICE(x) ((x) * 2)\nstatic int count;\nint (*pick(void))(int) { return 0; }\n",
  });
  const list = (path) => graph.symbols(path).map((s) => `${s.kind} ${s.key} ${s.exported}`);
  expect(list("a.h")).toEqual(["struct point true", "field point.x true", "field point.y true", "const LIMIT true"]);
  expect(list("a.c")).toEqual(["function TWICE false", "const count false", "function pick true"]);
});

test("includes lead to project headers, and never from a system name to a source folder", async () => {
  const graph = await graphOf({
    "src/a.c": '#include "near.h"\n#include <lib/api.h>\n#include <time.h>\n#include "far.h"\n#include "twin.h"\n',
    "src/near.h": "",
    "src/time.h": "",
    "include/lib/api.h": "",
    "deps/x/far.h": "",
    "deps/x/twin.h": "",
    "deps/y/twin.h": "",
  });
  expect(graph.targetsOf("src/a.c", "references")).toEqual(["deps/x/far.h", "include/lib/api.h", "src/near.h"]);
});

test("a call through a prototype leads to the definition, and a static function stays in its file", async () => {
  const graph = await graphOf({
    "lib.h": "int open_it(void);\n",
    "lib.c": "static int help(void);\nint open_it(void) { return help(); }\nint help(void) { return 1; }\n",
    "app.c": '#include "lib.h"\nint main(void) { return open_it() + help(); }\n',
  });
  expect(graph.targetsOf("app.c#main")).toEqual(["lib.c#open_it"]);
  expect(graph.targetsOf("lib.c#open_it")).toEqual(["lib.c#help~2"]);
  expect(graph.targetsOf("lib.h#open_it", "uses")).toEqual(["lib.c#open_it"]);
});

test("fields resolve through typedefs, pointers and a variable named like its tag", async () => {
  const graph = await graphOf({
    "a.h": "typedef struct list *handle;\nstruct ops { void (*run)(void); };\nstruct list { struct ops *ops; };\n",
    "a.c": `static void go(void) {}
struct ops table = { .run = go };
void first(handle h) { h[0].ops->run(); }
void second(void *list) { ((struct list *)list)->ops->run(); }
`,
  });
  expect(graph.sourcesOf("a.h#ops.run")).toEqual(["a.c#first", "a.c#second"]);
  expect(graph.targetsOf("a.c#table", "uses")).toEqual(["a.c#go", "a.h#ops", "a.h#ops.run"]);
});

test("of two types of one name, the included one is meant", async () => {
  const graph = await graphOf({
    "a/conf.h": "struct conf { int size; };\n",
    "b/conf.h": "struct conf { int size; };\n",
    "all.h": '#include "b/conf.h"\n',
    "main.c": '#include "all.h"\nint size_of(struct conf *c) { return c->size; }\n',
  });
  expect(graph.targetsOf("main.c#size_of", "uses")).toEqual(["b/conf.h#conf", "b/conf.h#conf.size"]);
});

test("macros are called, and call; an enumerator stands for its enum", async () => {
  const graph = await graphOf({
    "a.c": `enum mode { FAST };
void emit(int x) {}
void fn(void) {}
#define LOG(fn) do { fn(); \\
  emit(#fn[0]); } while (0)
void run(void) { LOG(FAST); }
`,
  });
  expect(graph.targetsOf("a.c#run")).toEqual(["a.c#LOG"]);
  expect(graph.targetsOf("a.c#run", "uses")).toEqual(["a.c#mode"]);
  expect(graph.targetsOf("a.c#LOG")).toEqual(["a.c#emit"]);
});

test("both branches of an #if are read, unless they open the same brace or one is dead", async () => {
  const graph = await graphOf({
    "a.c": `#ifdef WIN
void nap(void) {}
#else
void nap(void) {}
#endif
#if 0
void dead(void) { it's not code
#endif
#ifdef WIDE
void run(long n) {
#else
void run(int n) {
#endif
  nap();
}
`,
  });
  expect(graph.analyses.get("a.c").problem).toBeUndefined();
  expect(graph.symbols("a.c").map((s) => s.key)).toEqual(["nap", "nap~2", "run"]);
  expect(graph.targetsOf("a.c#run")).toEqual(["a.c#nap?", "a.c#nap~2?"]);
});

test("export macros hide neither a function nor its doc", async () => {
  const graph = await graphOf({
    "a.h": `#ifdef __cplusplus
extern "C" {
#endif
/* Opens. */
LIB_API FILE *lib_open(void) LIB_NONNULL(1);
LIB_PUBLIC(char *) lib_name(void);
int LIB_CALL lib_close(FILE *file);
#ifdef __cplusplus
}
#endif
`,
  });
  expect(graph.analyses.get("a.h").problem).toBeUndefined();
  expect(graph.symbols("a.h").map((s) => s.key)).toEqual(["lib_open", "lib_name", "lib_close"]);
  expect(graph.symbols("a.h")[0]).toMatchObject({
    doc: "Opens.",
    signature: "LIB_API FILE *lib_open(void) LIB_NONNULL(1)",
  });
});
