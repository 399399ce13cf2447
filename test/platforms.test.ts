// What differs on Windows, macOS and restricted machines, as far as it can be tried anywhere.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { slugForTitle } from "../src/formats/slug.js";
import { foldedPath, isLegalOnWindows } from "../src/model/file-names.js";
import { whenReleased } from "../src/project/disk-faults.js";
import { findOnWindowsPath } from "../src/project/processes.js";
import { BINARY, project } from "./support/project.js";

/** For a run on Linux, TMPDIR can name such a file system. */
const ignoresCase = (() => {
  const folder = mkdtempSync(join(tmpdir(), "wikiplane-case-"));
  const answer = existsSync(folder.replace("wikiplane-case-", "WIKIPLANE-CASE-"));
  rmSync(folder, { recursive: true });
  return answer;
})();

function failing(code, times) {
  let left = times;
  return () => {
    if (left-- > 0) throw Object.assign(new Error(code), { code });
    return "done";
  };
}

test("on Windows a file that is held is tried again, for a bounded time", () => {
  for (const code of ["EPERM", "EBUSY", "EACCES"]) expect(whenReleased(failing(code, 2), "win32")).toBe("done");
  expect(() => whenReleased(failing("EBUSY", Number.POSITIVE_INFINITY), "win32", 50)).toThrow("EBUSY");
  expect(() => whenReleased(failing("ENOSPC", 1), "win32")).toThrow("ENOSPC");
  expect(() => whenReleased(failing("EPERM", 1), "linux")).toThrow("EPERM");
});

test("on Windows a program is taken from the PATH, and never from the working folder", () => {
  const exists = (file) => ["git.exe", "bin\\git.exe", "D:\\Program Files\\Git\\git.exe"].includes(file);
  const find = (path) => findOnWindowsPath("git", path, [".com", ".exe"], exists);
  expect(find('.;;bin;C:\\Windows;"D:\\Program Files\\Git"')).toBe("D:\\Program Files\\Git\\git.exe");
  expect(find(".;bin")).toBeUndefined();
});

test("without WebAssembly, a build and an update give the same answers", () => {
  const notes = Array.from({ length: 4000 }, (_, at) => `Ladung${at} für cargoHold${at}`).join("\n");
  const files = { "ship.py": "def weigh_cargo():\n    pass\n", "notes.md": `# Größe 安装指南\n\n${notes}` };
  const answersWith = (env) => {
    const p = project(files);
    const ask = () => p.run("query", "安装 weigh cargo", { env }).stdout;
    const first = ask();
    p.write({ "port.py": "from ship import weigh_cargo\n\ndef load_cargo():\n    weigh_cargo()\n" });
    return [first, ask(), p.run("symbols", "blast", "weigh_cargo", { env }).stdout];
  };
  const answers = answersWith({ NODE_OPTIONS: "--jitless" });
  expect(answers).toEqual(["notes.md", "port.py", "load_cargo"].map((part) => expect.stringContaining(part)));
  expect(answers).toEqual(answersWith({}));
});

test.runIf(process.platform === "linux")("with addresses for just one WebAssembly memory, a grammar gets it", () => {
  const p = project({ "ship.rb": "class Ship\n  def sail\n  end\nend\n" });
  const script = ["-c", `ulimit -v ${20 << 20}; exec "$@"`, "sh", process.execPath, BINARY, "build", "--json"];
  expect(JSON.parse(execFileSync("sh", script, { cwd: p.root, env: p.env, encoding: "utf8" })).symbols).toBe(2);
});

test("names that Windows refuses are known, and no title gives one", () => {
  const refused = ["con", "NUL.md", "aux.tar.gz", "com¹", "lpt1 .md", "a:b", "why?", "end.", "end "];
  expect(refused.filter(isLegalOnWindows)).toEqual([]);
  expect(["console.md", "con-1.md", ".gitignore", "com10"].every(isLegalOnWindows)).toBe(true);
  expect(refused.every((title) => isLegalOnWindows(`${slugForTitle(title)}.md`))).toBe(true);
});

test("a bundle's sources get names that are legal and distinct on every disk", () => {
  const ids = ["Tide.md", "tide.md", "caf\u00e9.md", "cafe\u0301.md", "con.md"];
  const p = project();
  const exported = (id, at) => [
    [
      `../in/references/r${at}.md`,
      `---\ntype: Reference\ntitle: R${at}\nx-wikiplane:\n  source: ${id}\n---\nText ${at}.\n`,
    ],
    [`../in/p${at}.md`, `---\ntype: concept\ntitle: P${at}\nx-llmwiki:\n  sources: [${id}]\n---\nSo. ^[${id}:1-1]\n`],
  ];
  p.write(Object.fromEntries(ids.flatMap(exported)));
  p.json("import", "--okf", "../in", "--trusted");
  const names = readdirSync(join(p.root, "sources"));
  expect(new Set(names.filter(isLegalOnWindows).map(foldedPath)).size).toBe(ids.length);
  for (const at of ids.keys()) {
    const [, cited] = /\^\[(.+):1/.exec(p.read(`wiki/concepts/p${at}.md`));
    expect(p.read(`sources/${cited}`)).toContain(`Text ${at}.`);
  }
});

test("a log with Windows line ends keeps them", () => {
  const p = project({ "log.md": "## [2020-01-01] ingest | A\r\n", "../a.md": "# Tides\n\nThey turn.\n" });
  p.json("ingest", "../a.md");
  expect(p.read("log.md")).toMatch(/^(?:.*\r\n){4,}$/);
});

describe.runIf(ignoresCase)("on a disk that ignores letter case", () => {
  const concept = { "../in/coot.md": "---\ntype: concept\ntitle: Coot\n---\nIt nests.\n" };

  test("a page that git knows by another case is indexed once, as it is on disk", () => {
    const p = project({ "wiki/tide.md": "# Tide\n" }, { git: true });
    renameSync(join(p.root, "wiki/tide.md"), join(p.root, "wiki/between"));
    renameSync(join(p.root, "wiki/between"), join(p.root, "wiki/Tide.md"));
    expect(p.json("query", "tide").map(({ path }) => path)).toEqual(["wiki/Tide.md"]);
  });

  test("Wiki/ is not taken for wiki/, and the setting that would is named", () => {
    const p = project({ ...concept, "Wiki/mine.md": "# Mine\n" });
    const { status, stderr } = p.run("import", "--okf", "../in", "--trusted");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/called Wiki\/ .*"wikiDir"/)]);
    p.write({ ".wikiplane/config.json": '{"wikiDir": "Wiki"}' });
    expect(p.json("import", "--okf", "../in", "--trusted").pages).toHaveLength(1);
  });

  test("an export follows a file that was renamed only in case", () => {
    const p = project({ "docs/tide.md": "# Tide\n" });
    p.json("export", "-o", "out");
    p.remove("docs/tide.md");
    p.write({ "docs/Tide.md": "# Tide\n" });
    p.json("export", "-o", "out");
    expect(readdirSync(join(p.root, "out/files/docs"))).toContain("Tide.md");
  });
});
