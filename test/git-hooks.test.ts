import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connectable, filesIn } from "./support/agents.js";
import { skipOnWindows } from "./support/platform.js";
import { BINARY } from "./support/project.js";

const install = (p, ...args) => p.json("claude", "install", "--no-build", ...args);
const PATIENCE = { timeout: 20_000 };

function writeProgram(p, path, text) {
  p.write({ [path]: text });
  chmodSync(join(p.root, path), 0o755);
}

/** Puts a program in our place that notes where it was run, and returns how to read its notes. */
function recordCalls(p) {
  const log = join(p.home, "calls");
  writeProgram(p, "../fake/wikiplane", `#!/bin/sh\necho "$(pwd -P) $*" >> '${log}'\n`);
  p.env.PATH = `${join(p.root, "../fake")}:${p.env.PATH}`;
  return () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
}

test("a commit updates the index, and the user's hook still runs and is restored", async () => {
  const p = connectable({ "a.py": "def a(): pass\n" }, { git: true });
  writeProgram(p, ".git/hooks/post-commit", "#!/bin/bash -e\ntouch ../ran\nexit 0\n");
  const before = filesIn(join(p.root, ".git/hooks"));
  install(p);
  p.commit();
  expect(existsSync(join(p.root, "../ran"))).toBe(true);
  await expect.poll(() => p.json("claude", "status").wiki_built, PATIENCE).toBe(true);
  p.json("claude", "uninstall");
  expect(filesIn(join(p.root, ".git/hooks"))).toEqual(before);
});

test("a checkout and a merge run it in the work tree that acted, for a project in a subfolder", async (context) => {
  skipOnWindows(context, "shell");
  const p = connectable({ "it's here/a.py": "" }, { git: true });
  install(p, "--root", "it's here");
  const calls = recordCalls(p);
  const call = (tree) => `${join(p.root, tree, "it's here")} upsert --changed --quiet --root .`;
  p.git("worktree", "add", "-q", "../tree", "-b", "side");
  p.git("-C", "../tree", "commit", "--allow-empty", "-m", "Side");
  p.git("merge", "side");
  await expect.poll(() => calls().sort(), PATIENCE).toEqual([call("."), call("../tree"), call("../tree")]);
});

test.each([
  [".githooks", ".githooks"],
  [".husky/_", ".husky"],
])("with core.hooksPath %s, portable hooks go in %s", (hooksPath, folder) => {
  const p = connectable({}, { git: true });
  p.git("config", "core.hooksPath", hooksPath);
  install(p);
  expect(readdirSync(join(p.root, folder))).toEqual(["post-checkout", "post-commit", "post-merge"]);
  expect(p.read(`${folder}/post-commit`)).not.toContain(BINARY);
});

test("hooks that are shared, switched off, not shell or lefthook's are left alone", (context) => {
  skipOnWindows(context, "modes");
  const p = connectable({}, { git: true });
  writeProgram(p, ".git/hooks/post-commit", "#!/usr/bin/env python3\nprint(1)\n");
  p.write({ ".git/hooks/post-merge": "#!/bin/sh\n" });
  const hookActions = () =>
    install(p)
      .edits.filter(({ kind }) => kind === "git-hook")
      .map(({ action }) => action);
  expect(hookActions()).toEqual(["skipped", "skipped", "created"]);
  p.git("config", "core.hooksPath", p.home);
  expect([hookActions(), readdirSync(p.home)]).toEqual([[], []]);
  p.git("config", "--unset", "core.hooksPath");
  p.write({ "lefthook.yml": "" });
  expect(install(p).notes[0]).toContain("lefthook");
});
