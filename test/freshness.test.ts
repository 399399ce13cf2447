import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openGraph } from "../dist/index.cjs";
import { skipOnWindows } from "./support/platform.js";
import { project } from "./support/project.js";
import { CALLERS, SHOP } from "./support/shop.js";

const PATHS = [
  "a.ts",
  "b.ts",
  "lib/index.ts",
  "lib/b.ts",
  "pkg/__init__.py",
  "pkg/a.py",
  "pkg/b.py",
  "lib/tsconfig.json",
  "notes.md",
  ".gitignore",
];
const LINES = {
  ts: [
    "export function alpha() {}",
    "export function beta() { alpha(); return new Box(); }",
    "import { alpha, Box } from './b';",
    "import { beta } from './lib';",
    "import { alpha } from '@x/b';",
    "export * from './b';",
    "export class Box { openWideLid() {} }",
    "export class Crate extends Box { openWideLid() { beta().openWideLid(); } }",
    "function guess(x) { x.openWideLid(); }",
    "// alpha box comment",
    "const = ;",
  ],
  py: [
    "def alpha(): pass",
    "def beta(): return Box()",
    "from .b import alpha, Box",
    "from pkg import *",
    "from .a import *",
    "class Box:\n    def open_wide_lid(self): alpha()",
    "class Crate(Box):\n    def run(self): beta().open_wide_lid()",
  ],
  json: ['{"compilerOptions": {"paths": {"@x/*": ["./*"]}}}', '{"compilerOptions": {"paths": {"@x/*": ["../*"]}}}'],
  md: ["# Alpha", "The box has a lid.", "\0\0\0\0\x01"],
  gitignore: ["b.ts", "pkg/", "# nothing"],
};
const anyPath = fc.constantFrom(...PATHS);
const writing = anyPath.chain((path) =>
  fc.record({ write: fc.constant(path), lines: fc.shuffledSubarray(LINES[path.split(".").at(-1)], { minLength: 1 }) }),
);
const anyPlace = fc.constantFrom(...PATHS, "lib", "pkg");
const step = fc.oneof(
  { weight: 4, arbitrary: writing },
  fc.record({ remove: anyPlace }),
  fc.record({ from: anyPlace, to: anyPlace }),
);

function perform(target, { write, lines, remove, from, to }) {
  const full = (path) => join(target.root, path);
  if (write) target.write({ [write]: `${lines.join("\n")}\n` });
  else if (remove) rmSync(full(remove), { recursive: true, force: true });
  else if (existsSync(full(from)) && from !== to && from.includes(".") === to.includes(".")) {
    rmSync(full(to), { recursive: true, force: true });
    mkdirSync(dirname(full(to)), { recursive: true });
    renameSync(full(from), full(to));
  }
}

/** Every page with its neighbours, and some rankings. */
async function everything(graph) {
  const { stats, skipped_files, partial_files } = await graph.status();
  const pages = new Map([["dir:.", undefined]]);
  for (const id of pages.keys()) {
    const neighbours = await graph.related(id);
    pages.set(id, { page: await graph.page(id), neighbours });
    for (const { concept_id } of neighbours) if (!pages.has(concept_id)) pages.set(concept_id, undefined);
  }
  expect(pages.size).toBe(stats.pages);
  const answers = await Promise.all(
    ["alpha", "box lid", "where is Crate opened?"].map((question) => graph.query(question)),
  );
  return { stats, skipped_files, partial_files, pages, answers, blast: await graph.blastRadius("alpha") };
}

describe.each([
  { name: "by sweeping", watch: false, git: false },
  { name: "by watching", watch: true, git: false },
  { name: "by watching, under git", watch: true, git: true },
])("kept fresh $name", ({ watch, git }) => {
  test("any edits, moves and deletions give the same pages, edges and ranking as a fresh build", async () => {
    const rounds = fc.tuple(
      fc.array(writing, { minLength: 8, maxLength: 12 }),
      fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { minLength: 3, maxLength: 5 }),
    );
    await fc.assert(
      fc.asyncProperty(rounds, async ([start, later]) => {
        const target = project({}, { git });
        const graph = target.open({ watch });
        for (const steps of [start, ...later]) {
          for (const each of steps) perform(target, each);
          // Asking between the steps leaves the index in states that a fresh build never passes through.
          const updated = await everything(graph);
          if (steps === start) continue;
          const fresh = openGraph({ root: target.root, backend: "memory", watch: true });
          expect(updated).toEqual(await everything(fresh));
          await fresh.close();
        }
        await graph.close();
      }),
      { seed: 7 + Number(watch) + Number(git), numRuns: git ? 2 : 5, endOnFailure: true },
    );
  });

  test("quick edits of the same size are never missed", async () => {
    const target = project({ "a.txt": "start" }, { git });
    const graph = target.open({ watch });
    for (let round = 100; round < 160; round++) {
      const path = round % 10 === 0 ? `new/${round}/deep/b.txt` : "a.txt";
      target.write({ [path]: `word${round}` });
      expect((await graph.query(`word${round}`))[0]).toMatchObject({ path, snippet: `word${round}` });
    }
  });
});

test("an edit that keeps the size and restores the time is seen", () => {
  const target = project({ "a.txt": "before" });
  const path = join(target.root, "a.txt");
  utimesSync(path, 1000, 1000);
  target.run("build");
  writeFileSync(path, "after!");
  utimesSync(path, 1000, 1000);
  expect(target.json("query", "after")).toHaveLength(1);
});

test("a new comment in a callee's file keeps its callers, and its source is read at the new lines", async () => {
  const shop = project(CALLERS);
  const graph = shop.open();
  await graph.build();
  shop.write({ "lib.py": `# Scales\n\n\n${CALLERS["lib.py"]}` });
  expect((await graph.page("sym:lib.py#weigh")).body).toContain("4\tdef weigh");
  expect((await graph.blastRadius("weigh")).files).toEqual(["app.py"]);
});

test("a watcher sees what git's own files change", async (context) => {
  skipOnWindows(context, "deletion");
  const target = project({ "a.txt": "marker" }, { git: true });
  target.write({ "logs/b.txt": "marker", ".git/info/exclude": "logs/\n" });
  const graph = target.open({ watch: true });
  const paths = async () => (await graph.query("marker")).map((row) => row.path).sort();
  expect([await paths(), await paths()]).toEqual([["a.txt"], ["a.txt"]]);
  target.git("add", "-f", "logs/b.txt");
  expect(await paths()).toEqual(["a.txt", "logs/b.txt"]);
  target.write({ "logs/b.txt": "gone" });
  expect(await paths()).toEqual(["a.txt"]);
  target.remove(".wikiplane");
  target.write({ "c.txt": "marker" });
  expect(await paths()).toEqual(["a.txt", "c.txt"]);
});

test("a branch switch needs no hook, and a running server's status follows", async () => {
  const shop = project(CALLERS, { git: true });
  shop.git("switch", "-qc", "side");
  shop.remove("app.py");
  shop.commit();
  const { call } = await shop.connect();
  const sources = async () => JSON.parse(await call("wiki_status")).sources;
  expect(await sources()).toBe(1);
  shop.git("switch", "-q", "main");
  shop.run("build", "--force");
  expect(await sources()).toBe(2);
  expect(JSON.parse(await call("wiki_blast_radius", { symbol: "weigh" })).files).toEqual(["app.py"]);
});

test("build and upsert count what they did", () => {
  const shop = project(SHOP, { git: true });
  expect(shop.json("build")).toMatchObject({ ingested: 7, unchanged: 0 });
  shop.write({ "src/main.ts": "export {};", "README.md": SHOP["README.md"] });
  shop.remove("tools");
  expect(shop.json("build")).toMatchObject({ ingested: 1, unchanged: 5, removed: 1 });
  expect(shop.json("build", "--force")).toMatchObject({ ingested: 6, unchanged: 0 });
  shop.write({ "new.py": "x = 1" });
  shop.commit();
  expect(shop.json("upsert", "--changed")).toEqual({ ingested: ["new.py"], removed: [], deferred: false });
  expect(shop.run("upsert", "new.py", "--quiet")).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(shop.run("upsert", "../outside.py")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("outside the project"),
  });
});

test("the memory backend writes nothing, and a read of an unchanged project rewrites nothing", async () => {
  const shop = project(SHOP);
  expect(shop.json("build", "--backend", "memory", "--name", "other").ingested).toBe(7);
  expect([readdirSync(shop.root).sort(), readdirSync(shop.home)]).toEqual([
    ["README.md", "package.json", "src", "tools"],
    [],
  ]);
  for (const _ of [1, 2]) shop.run("build");
  const writtenAt = () => statSync(join(shop.root, ".wikiplane/cache/index.db")).mtimeMs;
  const before = writtenAt();
  shop.run("query", "order");
  expect(writtenAt()).toBe(before);
});

test("building and asking change neither the project's files nor the home folder", () => {
  const files = { ...CALLERS, "CLAUDE.md": "Mine", "a.md": "---\ntitle: [open\nnone:\n---\nweigh" };
  const shop = project(files, { git: true });
  for (const args of [["build"], ["query", "weigh"]]) shop.json(...args);
  expect([shop.git("status", "--porcelain"), readdirSync(shop.home)]).toEqual(["", []]);
});
