import { chmodSync, lstatSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse as parseToml } from "@decimalturn/toml-patch";
import { parse as parseJson } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { connectable, filesIn } from "./support/agents.js";
import { BINARY, tempFolder } from "./support/project.js";
import { CALLERS } from "./support/shop.js";

const APP_DATA = { darwin: "Library/Application Support", win32: "AppData/Roaming" }[process.platform] ?? ".config";
const DESKTOP = `../home/${APP_DATA}/Claude/claude_desktop_config.json`;
const CLIENTS = [
  { id: "claude", config: ".mcp.json", list: "mcpServers", rules: "CLAUDE.md" },
  { id: "claude-desktop", config: DESKTOP, list: "mcpServers" },
  { id: "cursor", config: ".cursor/mcp.json", list: "mcpServers" },
  { id: "vscode", config: ".vscode/mcp.json", list: "servers", rules: ".github/copilot-instructions.md" },
  { id: "codex", config: ".codex/config.toml", list: "mcp_servers", rules: "AGENTS.md" },
  { id: "gemini", config: ".gemini/settings.json", list: "mcpServers", rules: "GEMINI.md" },
  { id: "opencode", config: "opencode.json", list: "mcp", rules: "AGENTS.md" },
  { id: "windsurf", list: "mcpServers" },
];
const SOURCE = { "greet.py": "def greet(): pass\n" };
const everything = (p) => filesIn(dirname(p.root));
const usersFiles = (p) => ({ ...filesIn(p.root), ...filesIn(p.home) });

describe.each(CLIENTS)("$id", ({ id, config, list, rules }) => {
  const isToml = id === "codex";
  const ownConfig = isToml
    ? '# mine\r\nmodel = "x"\r\n\r\n[mcp_servers.other]\r\ncommand = "other" # why'
    : `\ufeff// mine\r\n{\r\n\t"${list}": {\r\n\t\t"other": { "command": "other" }, // why\r\n\t},\r\n}`;

  test("twice equals once, the written command serves, and uninstalling restores every byte", async () => {
    const p = connectable({
      ...SOURCE,
      ...(config && { [config]: ownConfig }),
      ...(rules && { [rules]: "# Mine\r\n\r\nNo final line end" }),
    });
    if (config) chmodSync(join(p.root, config), 0o600);
    const [before, homeBefore] = [usersFiles(p), filesIn(p.home)];
    const { launches, notes } = p.json("install", id);
    expect(launches.map(({ ok }) => ok)).toEqual([true]);
    const once = usersFiles(p);
    expect(new Set(p.json("install", id).edits.map(({ action }) => action))).toEqual(new Set(["unchanged"]));
    expect(usersFiles(p)).toEqual(once);
    if (config !== DESKTOP) expect(filesIn(p.home)).toEqual(homeBefore);
    for (const text of Object.values(filesIn(p.root)))
      for (const banned of [dirname(p.root), dirname(BINARY), "npx"]) expect(text).not.toContain(banned);

    const written = config ? p.read(config).replace("\ufeff", "") : notes[0].slice(notes[0].indexOf("{"));
    if (config) expect(written).not.toMatch(/[^\r]\n/);
    const servers = (isToml ? parseToml(written) : parseJson(written))[list];
    const entry = servers[Object.keys(servers).find((name) => name.startsWith("wikiplane"))];
    const [command, ...args] = [entry.command, entry.args ?? []]
      .flat()
      .map((word) => word.replace(/\$\{workspaceFolder\}/, p.root));
    const { call } = await p.connect([], { command, args, cwd: args.includes("--root") ? p.home : p.root });
    expect(await call("wiki_query", { question: "greet" })).toContain("greet.py");

    expect(p.run("uninstall", id).status).toBe(0);
    expect(usersFiles(p)).toEqual(before);
  });
});

const ALL = CLIENTS.map(({ id }) => id);

test.each([
  ["missing", {}],
  [
    "empty",
    {
      ".mcp.json": '{"mcpServers": {}}',
      ".cursor/mcp.json": "",
      ".vscode/mcp.json": "{\n}\n",
      "opencode.jsonc": "// none",
      "CLAUDE.md": "",
      ".codex/config.toml": "",
      ".gitignore": "",
      ".claude/settings.json": '{ "hooks": { "PreToolUse": [ ] } }',
      [DESKTOP]: "{}",
    },
  ],
  [
    "in other encodings",
    {
      "CLAUDE.md": Buffer.from("\ufeff# Café\r\n", "utf16le"),
      "AGENTS.md": Buffer.from("# Café\n", "latin1"),
      "GEMINI.md": "a\r\nb\n",
      ".mcp.json": Buffer.from('\ufeff{"a":1}', "utf16le").swap16(),
    },
  ],
])("files that were %s are so again afterwards", (_, files) => {
  const p = connectable(files);
  const before = usersFiles(p);
  expect([p.run("install", ...ALL).status, p.run("claude", "install", "--no-build").status]).toEqual([0, 0]);
  expect(p.json("install", "--status").clients.filter(({ installed }) => !installed)).toEqual([]);
  expect(p.run("uninstall").status).toBe(0);
  expect(usersFiles(p)).toEqual(before);
});

test("a dry run shows a diff without keys, and writes nothing", () => {
  const p = connectable({
    ".mcp.json": '{"mcpServers":{"a":{"env":{"API_KEY":"hunter2"}}}}',
    ".cursor/mcp.json": "{}",
  });
  const before = everything(p);
  const { stdout } = p.run("install", "--dry-run");
  expect(stdout).toMatch(/^\+.*"wikiplane"/m);
  expect(stdout).not.toContain("hunter2");
  expect(everything(p)).toEqual(before);
});

test("with no name it takes the clients in use, or asks for one", () => {
  const p = connectable();
  expect([p.run("install").status, p.run("install", "emacs").status]).toEqual([2, 2]);
  p.write({ "opencode.json": "{}", "GEMINI.md": "Be brief.\n" });
  for (const _ of [1, 2]) expect(p.json("install").clients).toEqual(["gemini", "opencode"]);
});

test.each([
  ["cursor", ".cursor/mcp.json", '{\n  "mcpServers": {\n    oops\n', "line 3"],
  ["claude", ".mcp.json", '{\n"mcpServers": []}', "line 2"],
  ["codex", ".codex/config.toml", "a = 1\nb = = 2\n", "line 2"],
  ["gemini", "GEMINI.md", "Mine\n<!-- wikiplane:begin -->\nMore of mine\n", "line 2"],
])("%s: an unparsable %s is copied, left and reported", (id, path, text, line) => {
  const p = connectable({ [path]: text, [`${path}.bak`]: "older" });
  const { status, stdout, stderr } = p.run("install", id);
  expect([status, stderr.includes(line), stdout.includes("created")]).toEqual([1, true, true]);
  expect([p.read(path), p.read(`${path}.bak`), p.read(`${path}.bak.1`)]).toEqual([text, "older", text]);
});

test("a linked rule file gets one block, which stays while a client needs it", () => {
  const p = connectable({ "AGENTS.md": "Mine\n" });
  symlinkSync("AGENTS.md", join(p.root, "CLAUDE.md"));
  const before = usersFiles(p);
  p.json("install", "claude", "codex", "gemini");
  p.json("uninstall", "codex");
  expect(p.read("AGENTS.md").match(/wikiplane:begin/g)).toHaveLength(1);
  expect(p.read(".agents/skills/wikiplane/SKILL.md")).toMatch(/^---\nname: wikiplane\n/);
  p.json("uninstall", "claude", "gemini");
  expect(usersFiles(p)).toEqual(before);
});

test("the rules are short, stay the same as the index grows, and keep the user's prose and link", () => {
  const prose = "## wikiplane\n\nOur block starts at `<!-- wikiplane:begin -->`.\n";
  const shop = connectable({ ...CALLERS, "CLAUDE.md": prose });
  symlinkSync("CLAUDE.md", join(shop.root, "AGENTS.md"));
  shop.json("install", "claude", "codex");
  shop.write({ "more.py": "def more(): pass" });
  shop.json("build");
  const before = filesIn(shop.root);
  shop.json("install", "claude", "codex");
  expect(filesIn(shop.root)).toEqual(before);
  const rules = shop.read("CLAUDE.md");
  expect([rules.startsWith(prose), rules.match(/^<!-- wikiplane:begin/gm).length]).toEqual([true, 1]);
  expect(rules.length).toBeLessThan(1500);
  expect(lstatSync(join(shop.root, "AGENTS.md")).isSymbolicLink()).toBe(true);
});

test("a link out of the project is not followed", () => {
  const p = connectable();
  const outside = tempFolder();
  symlinkSync(outside, join(p.root, ".cursor"));
  expect(p.run("install", "cursor")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("out of the project"),
  });
  expect(filesIn(outside)).toEqual({});
});

test("a link into git's folder is not followed", () => {
  const p = connectable({}, { git: true });
  symlinkSync(".git/config", join(p.root, "GEMINI.md"));
  const before = p.read(".git/config");
  expect([p.run("install", "gemini").status, p.read(".git/config")]).toEqual([1, before]);
});

test("a new CLAUDE.md imports the AGENTS.md that it would hide, and a long file gets the block on top", () => {
  const p = connectable({ "AGENTS.md": "A rule.\n".repeat(5000) });
  for (const _ of [1, 2]) p.json("install", "claude", "codex");
  expect(p.read("CLAUDE.md")).toMatch(/^@AGENTS\.md$/m);
  expect(p.read("AGENTS.md")).toMatch(/^<!-- wikiplane:begin/);
});

test("the user's own entry, skill and additions survive", () => {
  const own = '{"mcpServers": {"wikiplane": {"command": "./my-wrapper"}}}';
  const p = connectable({ ".cursor/mcp.json": own });
  p.json("claude", "install", "--no-build");
  const settings = JSON.parse(p.read(".claude/settings.json"));
  settings.hooks.PreToolUse[0].hooks.push({ type: "command", command: "mine" });
  const skill = `${p.read(".claude/skills/wikiplane/SKILL.md")}Also mine.\n`;
  const tuned = p.read(".mcp.json").replace('"mcp"', '"mcp", "--tools", "all"');
  p.write({
    ".claude/settings.json": JSON.stringify(settings),
    ".claude/skills/wikiplane/SKILL.md": skill,
    ".mcp.json": tuned,
  });
  p.json("install", "claude", "cursor");
  expect(p.read(".mcp.json")).toBe(tuned);
  p.json("uninstall");
  expect([p.read(".cursor/mcp.json"), p.read(".claude/skills/wikiplane/SKILL.md")]).toEqual([own, skill]);
  expect(JSON.parse(p.read(".claude/settings.json")).hooks.PreToolUse[0].hooks).toEqual([
    { type: "command", command: "mine" },
  ]);
});

test("a TOML key that would fall into another table stops the removal", () => {
  const p = connectable({ ".codex/config.toml": "[other]\na = 1\n" });
  p.json("install", "codex");
  const text = `${p.read(".codex/config.toml")}enabled = false\n`;
  p.write({ ".codex/config.toml": text });
  expect([p.run("uninstall", "codex").status, p.read(".codex/config.toml")]).toEqual([1, text]);
});

test("a launch command that does not start is reported, and a project's own dependency is used", () => {
  const p = connectable();
  const bare = { env: { PATH: tempFolder() } };
  expect(p.run("install", "gemini", bare).stderr).toContain("wikiplane is not on the PATH");
  mkdirSync(join(p.root, "node_modules"));
  symlinkSync(dirname(dirname(BINARY)), join(p.root, "node_modules/wikiplane"));
  expect(p.json("install", "gemini").launches).toEqual([
    { command: "node node_modules/wikiplane/dist/cli.cjs mcp", ok: true },
  ]);
  expect(JSON.parse(p.read(".gemini/settings.json")).mcpServers.wikiplane.command).toBe("node");
});

test("claude install honours its flags, and status follows", () => {
  const p = connectable(SOURCE, { git: true });
  const missing = () => Object.entries(p.json("claude", "status")).flatMap(([key, value]) => (value ? [] : key));
  p.json("claude", "install", "--no-git-hook", "--no-gitignore", "--no-build");
  expect(missing()).toEqual(["wiki_built", "permissions", "git_post_commit_hook", "gitignore"]);
  p.json("claude", "install");
  expect(missing()).toEqual(["permissions"]);
  expect(p.read(".claude/commands/wikiplane.md")).toMatch(/--wiki \[dir\][\s\S]*\$ARGUMENTS/);
  p.json("claude", "uninstall");
  expect(p.git("status", "--short")).toBe("?? .wikiplane/\n");
});

test("the hook has the client's format, answers a search in Bash, and its absence fails no commit", () => {
  const shop = connectable(CALLERS, { git: true });
  shop.json("claude", "install");
  const { hooks } = JSON.parse(shop.read(".claude/settings.json"));
  const handler = expect.objectContaining({ type: "command", command: expect.stringContaining("hook") });
  expect(hooks).toEqual({ PreToolUse: [{ matcher: expect.stringContaining("Bash"), hooks: [handler] }] });
  const event = { session_id: "a", cwd: shop.root, tool_name: "Bash", tool_input: { command: "grep -rn weigh ." } };
  expect(shop.run("hook", { input: JSON.stringify(event) }).stdout).toContain("lib.py:1");

  shop.git("config", "core.hooksPath", ".githooks");
  shop.json("claude", "install", "--no-build");
  shop.env.PATH = process.env.PATH;
  expect(shop.git("hook", "run", "post-commit")).toBe("");
});

test("init writes the servers and an overview, and is repeatable", () => {
  const p = connectable({
    "package.json": JSON.stringify({
      name: "shop",
      description: "Sells <b>things",
      bin: "./src/cli.js",
      dependencies: { zod: "4" },
    }),
    "pyproject.toml": '[project]\nname = "till"\ndependencies = ["flask>=3"]\n',
    "Cargo.toml": "[package",
    "go.mod": "module example.com/shop\nrequire (\n\ta.io/b v1.0.0\n\tc.io/d v1.0.0 // indirect\n)\n",
    "src/cli.js": 'import "./money.js";\n',
    "src/money.js": "export const cents = 100;\n",
  });
  expect(p.run("init", p.root, { cwd: p.home }).status).toBe(0);
  const page = p.read("wiki/reference/architecture_overview.md");
  for (const part of [
    "`zod`",
    "`flask`",
    "`a.io/b`\n",
    "\\<b>",
    "`Cargo.toml` could not",
    "Entry points\n\n- `src/cli.js`",
    "modules\n\n- `src/money.js`",
  ])
    expect(page).toContain(part);
  for (const config of [".mcp.json", ".cursor/mcp.json"]) expect(p.read(config)).toContain('"wikiplane"');
  expect(p.json("init").edits.filter(({ action }) => action !== "unchanged")).toEqual([]);
});
