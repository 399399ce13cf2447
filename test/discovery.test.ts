import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readBytes } from "../src/indexer/read-source.js";
import { isWindows } from "./support/platform.js";
import { project } from "./support/project.js";
import { CALLERS } from "./support/shop.js";

/** Every file in these projects holds the word "marker". */
const indexed = (target, ...flags) =>
  target
    .json("query", "marker", "-n", "100", ...flags)
    .map((row) => row.path)
    .sort();
const marked = (...paths) => Object.fromEntries(paths.map((path) => [path, "// marker\n"]));
const skippedOf = (target) =>
  Object.fromEntries(target.json("status").skipped_files.map(({ path, reason }) => [path, reason]));

describe.each([true, false])("with git: %s", (git) => {
  test("ignore files decide, and a folder's name alone does not", () => {
    const target = project(
      {
        ...marked("src/文档/a.ts", "build/b.ts", "out/c.ts", "x.log", "pkg/keep.log", "pkg/gen/d.ts", "gen/e.ts"),
        ...marked("coverage/f.ts", "deploy/g.lua"),
        ".gitignore": "*.log\r\n/out/\r\n",
        "pkg/.gitignore": "gen/\n!keep.log\n",
      },
      { git },
    );
    target.write(marked("node_modules/dep/index.js"));
    expect(indexed(target)).toEqual([
      "build/b.ts",
      "coverage/f.ts",
      "deploy/g.lua",
      "gen/e.ts",
      "pkg/keep.log",
      "src/文档/a.ts",
    ]);
    target.write({ ".gitignore": "build\n" });
    // Git goes on tracking what it tracked.
    expect(indexed(target)).toEqual([
      ...(git ? ["build/b.ts"] : []),
      "coverage/f.ts",
      "deploy/g.lua",
      "gen/e.ts",
      "out/c.ts",
      "pkg/keep.log",
      "src/文档/a.ts",
      "x.log",
    ]);
  });

  test("links are not followed", () => {
    const target = project(marked("a/real.ts", "b/real.ts"), { git });
    writeFileSync(join(target.home, "real.ts"), "// marker outside");
    symlinkSync(join(target.home, "real.ts"), join(target.root, "leak.ts"));
    symlinkSync(target.root, join(target.root, "loop"));
    target.remove("b");
    symlinkSync(target.home, join(target.root, "b"));
    expect(indexed(target)).toEqual(["a/real.ts"]);
    expect(skippedOf(target)).toMatchObject({ "leak.ts": "symlink", loop: "symlink", b: "symlink" });
  });

  test("the config's include and exclude apply, and a change to them is seen", () => {
    const target = project(marked("a.ts", "b.py", "docs/c.ts", "node_modules/d.ts"), { git });
    target.write({
      ".wikiplane/config.json": '\ufeff{ // ours\r\n "Exclude": ["docs/", "!node_modules"], "include": "*.ts", }',
    });
    expect(indexed(target)).toEqual(["a.ts", "node_modules/d.ts"]);
    target.remove(".wikiplane/config.json");
    target.write({
      ".parrot/wiki.json":
        '{"wiki_name": "old", "exclude_dirs": ["docs", "node_modules"], "include_suffixes": [".py"], "sync_graph": false}',
    });
    expect(indexed(target)).toEqual(["b.py"]);
    expect(target.json("status").wiki_name).toBe("old");
  });
});

test("git's other rules count too, also from a root below the top", () => {
  const target = project({ ...marked("app/a.ts", "app/tracked.tmp", "other/b.ts") }, { git: true });
  target.write({
    ...marked("app/local.ts", "app/global.ts", "app/new.tmp"),
    ".git/info/exclude": "local.ts\n",
    ".gitignore": "*.tmp\n",
  });
  mkdirSync(join(target.home, ".config/git"), { recursive: true });
  writeFileSync(join(target.home, ".config/git/ignore"), "global.ts\n");
  expect(indexed(target, "--root", "app")).toEqual(["a.ts", "tracked.tmp"]);
});

test("a checked-out submodule is indexed, and a work tree inside has an index of its own", () => {
  const target = project(marked("a.ts"), { git: true });
  target.git(
    "-c",
    "protocol.file.allow=always",
    "submodule",
    "add",
    project(marked("inner.ts"), { git: true }).root,
    "sub",
  );
  target.commit();
  target.git("worktree", "add", "-q", "trees/one");
  expect(indexed(target)).toEqual(["a.ts", "sub/inner.ts"]);
  const inner = JSON.parse(target.run("status", "--json", { cwd: join(target.root, "trees/one") }).stdout);
  expect(inner).toMatchObject({
    root: join(target.root, "trees/one"),
    skipped_files: [{ path: "sub", reason: "nested-repository" }],
  });
});

test("without a git program the folders are walked", () => {
  const target = project({ ...marked("a.ts", "b.log"), ".gitignore": "*.log" }, { git: true });
  expect(target.run("query", "marker", { env: { PATH: "" } }).stdout).toMatch(/file:a.ts.*\n\(1\/1 /);
});

test("when git cannot list the files, the index does not become empty", () => {
  const shop = project(CALLERS, { git: true });
  shop.run("build");
  shop.write({ ".git/index": "damaged" });
  expect(shop.json("build")).toMatchObject({ removed: 0, unchanged: 2 });
});

test("any file's name makes an id that can be read", async () => {
  const paths = ["[.md", "潮汐.md", "🌊.md"];
  const graph = project(Object.fromEntries(paths.map((path) => [path, "# 🌊\n// marker\n"])), { git: true }).open();
  expect((await graph.query("marker")).map(({ path }) => path).sort()).toEqual(paths);
  for (const path of paths) expect((await graph.page(`file:${path}`)).concept_id).toBe(`file:${path}`);
});

test("a file that goes between listing and reading is no error", () => {
  expect(readBytes(project().root, "gone.ts", 100)).toEqual({ kind: "gone" });
});

test("status says what was skipped and why", () => {
  const target = project({
    ...marked("ok.ts", "yarn.lock", "app.min.js"),
    "data.bin": Buffer.from([1, 2, 0, 0, 0, 3, 4, 5, 0, 200]),
    "huge.txt": "marker ".repeat(400_000),
    "broken.ts": "export function marker( {",
  });
  if (!isWindows) execFileSync("mkfifo", [join(target.root, "pipe.ts")]);
  expect(skippedOf(target)).toEqual({
    "app.min.js": "minified",
    "data.bin": "binary",
    "huge.txt": "too-large",
    ...(!isWindows && { "pipe.ts": "unreadable" }),
    "yarn.lock": "lockfile",
  });
  expect(target.json("status").partial_files).toEqual([{ path: "broken.ts", reason: "syntax error at line 1" }]);
  expect(indexed(target)).toEqual(["broken.ts", "ok.ts"]);
  target.write({ ".wikiplane/config.json": '{"maxFileKb": 4096}' });
  expect(indexed(target)).toContain("huge.txt");
  target.write({ ".wikiplane/config.json": '{"maxFiles": 2, "exclude": ["x"]}' });
  expect(target.run("build")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/more than 2 files.*maxFiles/),
  });
});

test("status names the setting that a skipped file is past", () => {
  const { stdout } = project({ "a.txt": "x".repeat(1025), ".wikiplane/config.json": '{"maxFileKb": 1}' }).run("status");
  expect(stdout).toMatch(/too-large \(1\): a\.txt\n.*"maxFileKb"/);
});

test("unreviewed proposals and other tools' state are never content, even when tracked", () => {
  const state = marked(".llmwiki/candidates/a.json", ".agentwiki/proposals/b.json", ".parrot/wiki/c.md");
  expect(indexed(project({ ...state, ...marked("a.ts") }, { git: true }))).toEqual(["a.ts"]);
});

test("secrets reach neither the index nor an answer", () => {
  const [secret, token] = ["Qx7".repeat(20), `ghp_${"a1".repeat(18)}`];
  const key = `-----BEGIN RSA PRIVATE KEY-----\n${secret}\n-----END RSA PRIVATE KEY-----`;
  const target = project({
    ".env": `marker=${secret}`,
    "api/.ENV.Local": `marker=${secret}`,
    deploy_key: `${key}\nmarker`,
    "settings.py": `KEY = """${key}"""\nTOKEN = "${token}"\nURL = "postgres://app:${secret}@db/x"\ndef marker(): pass\n`,
  });
  expect(skippedOf(target)).toEqual({ ".env": "secret", "api/.ENV.Local": "secret", deploy_key: "secret" });
  expect(target.json("query", "marker")).toMatchObject([{ path: "settings.py", start_line: 6 }]);
  expect(target.run("page", "settings.py").stdout).not.toMatch(/Qx7|ghp_/);
  expect(readFileSync(join(target.root, ".wikiplane/cache/index.db"), "latin1")).not.toMatch(/qx7qx7|a1a1a1/i);
});

test("a cache that git tracks, or that is a link, is left alone", () => {
  const tracked = project({ ...marked("a.ts"), ".wikiplane/cache/index.db": "planted" }, { git: true });
  expect(tracked.json("status").storage_dir.startsWith(tracked.home)).toBe(true);
  expect(tracked.git("status", "--porcelain")).toBe("");

  // It was trusted, and then came to be tracked.
  const later = project(marked("a.ts"), { git: true });
  for (const _ of [1, 2]) expect(later.json("status").storage_dir.startsWith(later.root)).toBe(true);
  later.git("add", "-f", ".wikiplane");
  expect(later.json("status").storage_dir.startsWith(later.home)).toBe(true);

  const linked = project(marked("a.ts"));
  mkdirSync(join(linked.home, "elsewhere"));
  symlinkSync(join(linked.home, "elsewhere"), join(linked.root, ".wikiplane"));
  expect(indexed(linked)).toEqual(["a.ts"]);
  expect(linked.run("build", "--name", "x").status).toBe(1);
  expect(readdirSync(join(linked.home, "elsewhere"))).toEqual([]);
});

test("the root is found from below, and is never the home folder or / unasked", () => {
  const target = project(marked("src/deep/a.ts"), { git: true });
  expect(target.run("query", "marker", { cwd: join(target.root, "src/deep") }).stdout).toContain("file:src/deep/a.ts");
  for (const cwd of [target.home, "/"])
    expect(target.run("build", { cwd })).toMatchObject({ status: 1, stderr: expect.stringContaining("--root") });
  // A home folder under git does not swallow the folders in it.
  renameSync(join(target.root, ".git"), join(target.home, ".git"));
  renameSync(join(target.root, "src"), join(target.home, "src"));
  expect(target.run("query", "marker", { cwd: join(target.home, "src") }).stdout).toContain("file:deep/a.ts");
  expect(existsSync(join(target.home, ".wikiplane"))).toBe(false);
});
