// The project of the fault run, and the eight commands that share it. In whatever order they run, the files end the same.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const JOBS = [
  { name: "build", args: ["build"] },
  { name: "build", args: ["build", "--force"] },
  { name: "compile", args: ["compile"] },
  { name: "import", args: ["import", "--okf", "../bundles/weather"] },
  { name: "import", args: ["import", "--okf", "../bundles/birds", "--trusted"] },
  { name: "install", args: ["claude", "install", "--no-build"] },
  { name: "install", args: ["install", "cursor", "codex", "gemini"] },
  { name: "approve", args: ["review", "--approve-all"] },
];

export const QUESTIONS = ["cable ferry", "tide table", "lock gate", "heron", "fog", "toll3", "harbour rules"];

const section = (title, ...paragraphs) => `## ${title}\n\n${paragraphs.join("\n\n")}\n\n`;
const concept = (title, body) => `---\ntype: concept\ntitle: ${title}\n---\n${body}\n`;
const FERRY = section("Cable Ferry", "It crosses from the landing stage.", "It waits at the lock gate in a flood.");
const STAGE = (boats) => section("Landing Stage", `It holds ${boats} boats.`, "The cable ferry ties up here.");

export function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

export const BUNDLES = {
  "bundles/weather/fog.md": concept("Fog", "It lifts by noon, unlike [sleet](sleet.md)."),
  "bundles/weather/sleet.md": concept("Sleet", "It comes from the east."),
  "bundles/birds/heron.md": concept("Heron", "It fishes beside the [coot](coot.md)."),
  "bundles/birds/coot.md": concept("Coot", "It nests in reeds."),
};

/** Leaves a wiki with pages, a person's edit, drafts that wait, and sources that are yet to be compiled. */
export async function makeProject(root, run, isAdopted) {
  const modules = Array.from({ length: 12 }, (_, n) => [
    `src/toll${n}.ts`,
    `import { toll${(n + 1) % 12} } from "./toll${(n + 1) % 12}.js";\nexport const toll${n} = () => toll${(n + 1) % 12}();\n`,
  ]);
  write(root, {
    ...Object.fromEntries(modules),
    "README.md": "# Harbour\n\nTolls start at `toll0`.\n",
    "CLAUDE.md": "# Harbour rules\r\n\r\nKeep to the right.",
    "AGENTS.md": "# Harbour rules for all\n\nSound the horn.\n",
    ".gitignore": "*.bak\n",
    ".mcp.json": '{ "mcpServers": { "other": { "command": "other" } } }\n',
    ".cursor/mcp.json": '{ "mcpServers": {} }\n',
    ".codex/config.toml": '# Mine\nmodel = "small"\n',
    "sources/ferry.md": FERRY + STAGE("two"),
    // The other compiler's folder brings its lock file, which holds a process's number.
    ...(isAdopted && { ".llmwiki/config.json": "{}\n" }),
  });
  await run("compile");
  write(root, {
    "sources/locks.md": section("Lock Gate", "It is made of oak.") + section("Sluice", "It fills the lock gate."),
  });
  await run("compile", "--review");
  write(root, {
    "sources/ferry.md": FERRY + STAGE("three"),
    "sources/tides.md": section("Tide Table", "It lists four tides.") + section("Neap", "The tide table marks it."),
    "wiki/concepts/by-hand.md": "---\ntitle: Written By Hand\n---\nA person's own words.\n",
  });
}
