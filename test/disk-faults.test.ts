// One fault at a time, at the call where it does most harm. bench/faults.mjs puts them at random.

import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Draft } from "../src/agents/edits/draft.js";
import { writeProjectFile } from "../src/project/files.js";
import { loadDriver } from "../src/store/sqlite/driver.js";
import { SqliteStore } from "../src/store/sqlite/store.js";
import { runWithFault } from "./support/faults.js";
import { skipOnWindows } from "./support/platform.js";
import { BINARY, project } from "./support/project.js";

const FULL = "could not be written: the disk is full. Free some space, and run it again.\n";
const concept = (title) => `---\ntype: concept\ntitle: ${title}\n---\nAbout ${title}.\n`;
const BUNDLE = { "../in/coot.md": concept("Coot"), "../in/heron.md": concept("Heron") };
const litterIn = ({ root }) => readdirSync(root, { recursive: true }).filter((path) => /\.(?:tmp|new)$/.test(path));

test("what a killed write leaves is not indexed, and the next write removes it", async () => {
  const p = project({ "AGENTS.md": "# Mine\n" });
  runWithFault(p, "kill", "renameSync.*AGENTS", "install", "codex");
  expect([p.read("AGENTS.md"), litterIn(p).length]).toEqual(["# Mine\n", 1]);
  expect(JSON.stringify(await p.open({ backend: "memory" }).query("wikiplane"))).not.toContain(".tmp");
  p.run("install", "codex");
  expect(litterIn(p)).toEqual([]);
});

test("a living process's temporary file blocks nothing, and stays until it is old", () => {
  const name = `.wikiplane-${process.pid}-a.tmp`;
  const p = project({ [name]: "" });
  writeProjectFile(p.root, "a.md", "A");
  expect(litterIn(p)).toEqual([name]);
  utimesSync(join(p.root, name), 1, 1);
  writeProjectFile(p.root, "a.md", "B");
  expect(litterIn(p)).toEqual([]);
});

test("an export that was killed before it had a mark can be run again", () => {
  const p = project({ "a.md": "# A\n" });
  runWithFault(p, "kill", "renameSync.*wikiplane-export", "export");
  expect([p.run("export").status, litterIn(p)]).toEqual([0, []]);
});

test.each([
  ["its drafts were removed", "renameSync.*concepts/coot.md"],
  ["its pages were published", "renameSync.*index.md"],
])("an approval that was killed after %s is finished by the next", async (_, on) => {
  const p = project(BUNDLE);
  p.json("import", "--okf", "../in");
  runWithFault(p, "kill", on, "review", "--approve-all");
  p.json("review", "--approve-all");
  expect(p.read("wiki/index.md")).toMatch(/Coot.*Heron/s);
  expect([await p.open().reviewList(), litterIn(p)]).toEqual([[], []]);
});

test("the queue admits that an approval was cut short, and a build brings its drafts back", () => {
  const p = project(BUNDLE);
  p.json("import", "--okf", "../in");
  runWithFault(p, "kill", "renameSync.*concepts/coot.md", "review", "--approve-all");
  expect(p.run("review").stderr).toContain("drafts may be missing");
  expect(p.run("build").stderr).toContain("rolled back");
  expect(p.json("review")).toHaveLength(2);
});

test("a listing that did not fit is written by the next writer", () => {
  const p = project(BUNDLE);
  expect(
    runWithFault(p, "full", "writeFileSync.*# Knowledge", "import", "--okf", "../in", "--trusted").stderr,
  ).toContain(FULL);
  p.json("build");
  expect(p.read("wiki/index.md")).toContain("Heron");
});

test("an entry of the log that does not fit is left out whole", () => {
  const log = "## [2020-01-01] ingest | A\n\n";
  const p = project({ ...BUNDLE, "log.md": log });
  expect(runWithFault(p, "full", "^writeSync", "import", "--okf", "../in").stderr).toContain(`log.md ${FULL}`);
  expect(p.read("log.md")).toBe(log);
});

test("on a full disk a writer does not take a lock elsewhere, which others would not see", () => {
  const p = project(BUNDLE);
  const { status, stderr } = runWithFault(p, "once", "mkdirSync.*project/.wikiplane", "import", "--okf", "../in");
  expect([status, stderr]).toEqual([1, `wikiplane: .wikiplane/cache ${FULL}`]);
});

test("a first build that does not fit frees its space", (context) => {
  skipOnWindows(context, "shell");
  const p = project({ "a.ts": "export const a = 1;\n" });
  const script = ["-c", 'ulimit -f 16; exec "$@"', "sh", process.execPath, BINARY, "build"];
  const { status, stderr } = spawnSync("sh", script, { cwd: p.root, env: p.env, encoding: "utf8" });
  expect([status, litterIn(p)]).toEqual([1, []]);
  expect(stderr).toMatch(/^wikiplane: The index .* Free some space.*\n$/);
});

test("an uninstall that was killed still restores every byte", () => {
  const p = project({ ".mcp.json": '{ "mcpServers": {} }\n' });
  p.run("install", "claude");
  runWithFault(p, "kill", "(?:rename|rm)Sync.*mcp.json", "uninstall", "claude");
  p.json("uninstall", "claude");
  expect(p.read(".mcp.json")).toBe('{ "mcpServers": {} }\n');
});

test("an installer does not save over what was saved since it read the file", () => {
  const p = project({ "AGENTS.md": "One\n" });
  const file = new Draft(p.root).file({ path: "AGENTS.md" }).open();
  file.text += "Ours\n";
  p.write({ "AGENTS.md": "One\nTwo\n" });
  expect(() => file.save()).toThrow("just changed");
  expect(p.read("AGENTS.md")).toBe("One\nTwo\n");
});

test("a file that is replaced keeps its mode", (context) => {
  skipOnWindows(context, "modes");
  const p = project({ "private.md": "A" });
  chmodSync(join(p.root, "private.md"), 0o600);
  writeProjectFile(p.root, "private.md", "B");
  expect(statSync(join(p.root, "private.md")).mode & 0o777).toBe(0o600);
});

test("once SQLite has ended a write's transaction, nothing more of that write is stored", async () => {
  const store = new SqliteStore(await loadDriver(), undefined);
  await store.write(true, async () => new Uint8Array());
  const write = store.write(false, async (writer) => {
    writer.addOffer("a.md", "twice");
    writer.addOffer("a.md", "twice");
    expect(() => writer.flush()).toThrow(/UNIQUE/);
    expect(() => writer.skip("late.bin", "binary")).toThrow(/UNIQUE/);
    return new Uint8Array();
  });
  await expect(write).rejects.toThrow(/UNIQUE/);
  expect(await store.read((plane) => plane.skipped())).toEqual([]);
});
