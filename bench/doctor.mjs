// Breaks references in real rule files, and reports the share that `doctor` finds.
// Usage: node bench/doctor.mjs [--misses] [--no-history] <checkout>...
// It works on scratch clones. References are chosen by plain text search, not by doctor's parser: every place where
// a rule file holds a tracked file's whole path, or a file name that only one file has.

import { spawnSync } from "node:child_process";
import { lstatSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { git } from "./support/git.mjs";

const BINARY = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const RULE_FILE =
  /(?:^|\/)(?:CLAUDE|AGENTS|GEMINI|SKILL|copilot-instructions)\.md$|\.(?:cursor|claude)\/rules\/.*\.mdc?$/;
const { values: flags, positionals: checkouts } = parseArgs({
  options: { misses: { type: "boolean" }, "no-history": { type: "boolean" } },
  allowPositionals: true,
});

function referencesIn(root) {
  const files = git(root, "ls-files", "-z")
    .split("\0")
    .filter((path) => path && lstatSync(join(root, path)).isFile());
  const targets = new Set(files.filter((path) => !RULE_FILE.test(path) && !path.endsWith(".gitignore")));
  const byName = new Map();
  for (const path of files) byName.set(posix.basename(path), byName.has(posix.basename(path)) ? undefined : path);
  return files
    .filter((path) => RULE_FILE.test(path))
    .flatMap((ruleFile) =>
      readFileSync(join(root, ruleFile), "utf8")
        .split("\n")
        .flatMap((text, index) =>
          [...new Set(text.match(/[\w.@/-]*\w\.\w+(?![\w/-])/g))].flatMap((written) => {
            const meant = written.includes("/")
              ? [posix.join(posix.dirname(ruleFile), written), posix.normalize(written)]
              : [byName.get(written)];
            const target = meant.find((path) => targets.has(path));
            return target ? { ruleFile, line: index + 1, written, target, text } : [];
          }),
        ),
    );
}

/** Renames every other file and deletes the rest. Returns the new names. */
function breakFiles(root, paths) {
  const renamed = new Map();
  for (const [index, path] of paths.entries()) {
    const to = posix.join(posix.dirname(path), `moved${index}${posix.extname(path)}`);
    if (index % 2 === 0) rmSync(join(root, path));
    else renameSync(join(root, path), join(root, renamed.set(path, to).get(path)));
  }
  if (flags["no-history"]) git(root, "checkout", "-q", "--orphan", "bench-without-history");
  git(root, "add", "-A");
  git(root, "commit", "-q", "--no-verify", "-m", "Break references");
  return renamed;
}

function measure(checkout) {
  const root = mkdtempSync(join(tmpdir(), "wikiplane-bench-"));
  try {
    git(root, "clone", "-q", "--shared", resolve(checkout), ".");
    const references = referencesIn(root);
    const renamed =
      references.length > 0 ? breakFiles(root, [...new Set(references.map(({ target }) => target))]) : new Map();
    const { findings } = JSON.parse(
      spawnSync(process.execPath, [BINARY, "doctor", root, "--json"], { encoding: "utf8", maxBuffer: 1 << 28 }).stdout,
    );
    const counts = { broken: references.length, found: 0, renamed: 0, "new name right": 0, "wrong fix": 0 };
    for (const { ruleFile, line, written, target, text } of references) {
      const onLine = findings.filter((each) => each.ruleFile === ruleFile && each.line === line);
      const finding =
        onLine.find((each) => each.reference === written) ??
        onLine.find((each) => each.reference.endsWith(posix.basename(target)));
      const isRight = renamed.has(target) && finding?.suggestion?.endsWith(posix.basename(renamed.get(target)));
      if (finding) counts.found++;
      else if (flags.misses) console.log(`missed ${written} at ${ruleFile}:${line}: ${text.trim().slice(0, 200)}`);
      if (renamed.has(target)) counts.renamed++;
      if (isRight) counts["new name right"]++;
      else if (finding?.fixable) {
        counts["wrong fix"]++;
        if (flags.misses) console.log(`wrong fix of ${written} at ${ruleFile}:${line}: ${finding.message}`);
      }
    }
    return counts;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

const rows = Object.fromEntries(checkouts.map((checkout) => [posix.basename(checkout), measure(checkout)]));
const all = {};
for (const [key, count] of Object.values(rows).flatMap(Object.entries)) all[key] = (all[key] ?? 0) + count;
console.table({ ...rows, all });
console.log(`Found ${((100 * all.found) / all.broken).toFixed(1)}% of ${all.broken} broken references.`);
