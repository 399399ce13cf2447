import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { parse as parseToml } from "@decimalturn/toml-patch";
import { expect, test } from "vitest";
import { parseJsonc } from "../src/text/json.js";
import { connectable, filesIn } from "./support/agents.js";
import { skipOnWindows } from "./support/platform.js";
import { project } from "./support/project.js";
import { jsonServer, wikiServer } from "./support/wiki-server.js";

const PAGES = { "ovens/proofing": "The sourdough\n## rests.\u001b[2J" };
const GUIDES = [
  ".agents/skills/wikiplane-source/SKILL.md",
  ".claude/commands/wikiplane-source.md",
  ".cursor/rules/wikiplane-source.mdc",
  ".github/instructions/wikiplane-source.instructions.md",
  ".windsurf/rules/wikiplane-source.md",
];
const execute = promisify(execFile);

test("context --url prints a running server's evidence, from the flag or the environment", async () => {
  const { url, requests } = await wikiServer(PAGES);
  const { start, env, root } = project();
  env.LLMWIKI_SOURCE_URL = url;
  env.LLMWIKI_SOURCE_TOKEN = "s3cret";
  expect((await start("context", "--url", "sourdough", "time").done).stdout).toBe(
    [
      "# A wiki\n\n## Limitations\n- One page is withheld.\n\n## Evidence\n1. ovens/proofing",
      "   path: ovens/proofing.md\n   page_id: ovens/proofing\n   source_refs: REF-1\n   > The sourdough ## rests. [2J\n",
    ].join("\n"),
  );
  expect(requests).toMatchObject([
    { body: { query: "sourdough time", limit: 6 }, headers: { authorization: "Bearer s3cret" } },
  ]);
  const { stdout } = await start("context", "sourdough", "--url", `${url}/mcp`, "--limit", "2", "--json").done;
  expect(JSON.parse(stdout).evidence).toMatchObject([{ page_id: "ovens/proofing", source_refs: ["REF-1"] }]);
  expect(filesIn(root)).toEqual({});
});

test("context --url says what is wrong", async () => {
  const { url } = await jsonServer((_, response) => response.writeHead(401).end());
  const { start } = project();
  const cases = [
    [["--url", url], 1, "Put its token in LLMWIKI_SOURCE_TOKEN"],
    [["--url", "ftp://example.com"], 2, "must be http or https"],
    [["--url", url, "--budget", "9"], 2, "--budget does not go with --url"],
    [["--limit", "2"], 2, "--limit needs --url"],
  ];
  for (const [flags, status, words] of cases)
    expect(await start("context", "x", ...flags).done).toEqual({
      status,
      stdout: "",
      stderr: expect.stringContaining(words),
    });
});

test("install --url registers the server, and each client's command runs", async (context) => {
  skipOnWindows(context, "shell");
  const { url, requests } = await wikiServer(PAGES);
  const tasks = '{\n  // mine\n  "version": "2.0.0",\n  "tasks": [{ "label": "build" }]\n}\n';
  const { start, read, root, env } = connectable({ ".vscode/tasks.json": tasks });
  const before = filesIn(root);
  const install = (at) => start("install", "claude,cursor,vscode,codex,gemini,opencode,windsurf", "--url", at).done;
  env.LLMWIKI_SOURCE_TOKEN = "s3cret";
  await install(`${url}/moved`);
  expect(await install(url)).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringContaining(`${url} answers`),
  });
  const installed = filesIn(root);
  expect(JSON.stringify(installed)).not.toMatch(/s3cret|\/moved/);
  const entries = [
    parseJsonc(read(".mcp.json")).mcpServers,
    parseJsonc(read(".cursor/mcp.json")).mcpServers,
    parseJsonc(read(".vscode/mcp.json")).servers,
    parseJsonc(read(".gemini/settings.json")).mcpServers,
    parseJsonc(read("opencode.json")).mcp,
    parseToml(read(".codex/config.toml")).mcp_servers,
  ].map((servers) => servers["wikiplane-source"]);
  for (const entry of entries) {
    expect(entry.url ?? entry.httpUrl).toBe(`${url}/mcp/stream`);
    expect(JSON.stringify(entry)).toContain("LLMWIKI_SOURCE_TOKEN");
  }

  const question = "--sourdough $HOME; `rests`?";
  const { command, args, detail } = parseJsonc(read(".vscode/tasks.json")).tasks[1];
  const prompt = `\${input:${parseJsonc(read(".vscode/tasks.json")).inputs[0].id}}`;
  const commands = [
    ...GUIDES.map((path) => ["sh", ["-c", /```sh\n(.*)/.exec(read(path))[1].replace("<question>", question)]]),
    [command, args.map((word) => (word === prompt ? question : word))],
  ];
  for (const [program, words] of commands) {
    expect((await execute(program, words, { cwd: root, env })).stdout).toContain("page_id: ovens/proofing");
    expect(requests.at(-1).body.query).toBe(question);
  }
  for (const text of [...GUIDES.map(read), detail])
    expect(text).toMatch(/context first.*only from.*page_id.*source_refs.*limitations.*no drafts/is);

  await install(url);
  expect(filesIn(root)).toEqual(installed);
  await start("uninstall", "codex").done;
  expect(read(GUIDES[0])).toContain(url);
  await start("uninstall").done;
  expect(filesIn(root)).toEqual(before);
});

test("it stands beside the stdio server, and refuses what it cannot write safely", async (context) => {
  skipOnWindows(context, "shell");
  const { url } = await wikiServer(PAGES);
  const { start, read, root } = connectable();
  for (const words of [
    ["claude", "--url", `${url}/$(x)`],
    ["claude-desktop", "--url", url],
  ])
    expect((await start("install", ...words).done).status).toBe(2);
  await start("install", "codex", "vscode").done;
  await start("install", "codex", "vscode", "--url", url).done;
  expect(Object.keys(parseToml(read(".codex/config.toml")).mcp_servers)).toEqual(["wikiplane", "wikiplane-source"]);
  expect((await start("install", "codex", "--status", "--url", url).done).stdout).toContain("codex: installed");
  await start("uninstall").done;
  expect(filesIn(root)).toEqual({});
});
