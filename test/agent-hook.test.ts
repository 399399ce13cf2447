import { existsSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { soughtBy } from "../src/agents/hook/tool-call.js";
import { project } from "./support/project.js";

const FILES = {
  "src/sign.py": "def sign_cookie(value):\n    return value\n",
  "src/app.py": "from .sign import sign_cookie\n",
};
const event = (p, fields) =>
  JSON.stringify({
    session_id: "a",
    cwd: p.root,
    tool_name: "Grep",
    tool_input: { pattern: "sign_cookie" },
    ...fields,
  });

function hook(p, fields = {}) {
  const { status, stdout, stderr } = p.run("hook", { input: event(p, fields), cwd: p.home });
  expect([status, stderr]).toEqual([0, ""]);
  if (stdout === "") return undefined;
  expect(JSON.parse(stdout)).toEqual({
    hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: expect.any(String) },
  });
  return JSON.parse(stdout).hookSpecificOutput.additionalContext;
}

function built(files = {}) {
  const p = project({ ...FILES, ...files });
  p.json("build");
  return p;
}

test.each([
  ["cd src && FOO=1 rg -n -t py 'def\\s+sign_cookie' | head", { words: "def sign_cookie" }],
  ['git grep -A 3 "a_b\\|c_d" src', { words: "a_b c_d" }],
  ["grep -r -e first -e second .", { words: "first second" }],
  ["find . -name '*router*.ts'", { words: "router" }],
  ["sed -n 1,20p src/app.py", { file: "src/app.py" }],
  ["sed -i s/a/b/ src/app.py", undefined],
  ["cat > a.py <<E\ngrep x\nE", undefined],
  ["git commit -m 'fix; grep it'", undefined],
  ["cat package.json", undefined],
])("the shell command %j seeks %j", (command, sought) => {
  expect(soughtBy("Bash", { command })).toEqual(sought);
});

test("it speaks once for each session and cooldown, from the index as it stands", () => {
  const p = built();
  p.remove("src/sign.py");
  expect(hook(p)).toMatch(/may lag.*\n- src\/sign\.py:1-2 sign_cookie/);
  expect(hook(p)).toBeUndefined();
  expect(
    hook(p, { session_id: "../b", tool_name: "Read", tool_input: { file_path: join(p.root, "src/sign.py") } }),
  ).toContain("src/app.py:1");
  const cache = join(p.root, ".wikiplane/cache");
  const past = new Date(Date.now() - 301_000);
  for (const name of readdirSync(cache)) utimesSync(join(cache, name), past, past);
  expect(hook(p)).toBeDefined();
});

test("of parallel hooks, one speaks", async () => {
  const p = built();
  const runs = [1, 2, 3, 4].map(() => p.start("claude-hook"));
  for (const { child } of runs) child.stdin.end(event(p));
  const results = await Promise.all(runs.map(({ done }) => done));
  expect(results.filter(({ stdout }) => stdout !== "")).toHaveLength(1);
});

test("it keeps under 150 tokens however long the paths are, and a cooldown of 0 is none", () => {
  const long = Object.fromEntries([1, 2, 3].map((n) => [`${"x9_q/".repeat(9)}f${n}.py`, "def rare_name(): pass\n"]));
  const p = built({ ...long, ".wikiplane/config.json": '{"claude": {"nudge_cooldown_seconds": 0}}' });
  for (const _ of [1, 2]) {
    const text = hook(p, { tool_input: { pattern: "rare_name" } });
    expect(text).toContain("rare_name");
    expect(countTokens(text)).toBeLessThan(150);
  }
});

test("it is silent and exits 0 without an index, and on anything wrong", () => {
  const p = project(FILES);
  expect([hook(p), existsSync(join(p.root, ".wikiplane"))]).toEqual([undefined, false]);
  p.json("build");
  for (const fields of [{ hook_event_name: "Stop" }, { tool_name: "Edit" }, { cwd: join(p.root, "gone") }])
    expect(hook(p, fields)).toBeUndefined();
  for (const input of ["", "{", "null", "x".repeat(3 << 20)])
    expect(p.run("hook", "--unknown", { input })).toEqual({ status: 0, stdout: "", stderr: "" });
  p.write({ ".wikiplane/cache/index.db": "not a database".repeat(100) });
  expect(hook(p)).toBeUndefined();
});
