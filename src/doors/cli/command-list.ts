import type { Command } from "./command.js";

const symbols = (): Promise<typeof import("./commands/symbols.js")> => import("./commands/symbols.js");
const notes = (): Promise<typeof import("./commands/notes.js")> => import("./commands/notes.js");
const agents = (): Promise<typeof import("./commands/agents.js")> => import("./commands/agents.js");
const namespaces = (): Promise<typeof import("./commands/namespaces.js")> => import("./commands/namespaces.js");

/** Words that are followed by a second one, and what each does alone. */
export const GROUPS = new Map<string, { summary: string; usual?: string }>([
  ["symbols", { summary: "Find definitions, and what depends on them" }],
  ["ns", { summary: "Read other projects, vaults, servers and databases too", usual: "list" }],
  ["claude", { summary: "Connect Claude Code", usual: "status" }],
]);
export const ALIASES = new Map([
  ["mcp", "serve"],
  ["claude-hook", "hook"],
]);

type Entry = [summary: string, load: () => Promise<Command>];

/** Each command's code is loaded only when it runs. */
export const SECTIONS: Record<string, Record<string, Entry>> = {
  Index: {
    init: ["Set a project up: an index, an overview page and the server", async () => (await agents()).initCommand],
    build: [
      "Build or update the index (reads do this by themselves)",
      async () => (await import("./commands/indexing.js")).buildCommand,
    ],
    upsert: [
      "Update the index from a hook or script",
      async () => (await import("./commands/indexing.js")).upsertCommand,
    ],
    status: [
      "Show what is indexed and what was skipped",
      async () => (await import("./commands/indexing.js")).statusCommand,
    ],
    embed: [
      "Add search by meaning, with an embedding model",
      async () => (await import("./commands/embed.js")).embedCommand,
    ],
  },
  Read: {
    query: [
      "Find the files and lines that answer a question",
      async () => (await import("./commands/query.js")).queryCommand,
    ],
    page: [
      "Read a file, a folder, a symbol or some lines",
      async () => (await import("./commands/pages.js")).pageCommand,
    ],
    related: [
      "List a page's neighbours in the graph",
      async () => (await import("./commands/pages.js")).relatedCommand,
    ],
    "symbols lookup": ["Find a definition by name", async () => (await symbols()).lookupCommand],
    "symbols outline": ["List a file's symbols", async () => (await symbols()).outlineCommand],
    "symbols blast": ["Show what breaks if a symbol changes", async () => (await symbols()).blastCommand],
    "symbols refs": ["List every direct reference to a symbol", async () => (await symbols()).refsCommand],
    impact: [
      "Show what a diff affects, and the tests to run",
      async () => (await import("./commands/impact.js")).impactCommand,
    ],
    context: [
      "Gather the passages needed to start a task, within a budget",
      async () => (await import("./commands/context.js")).contextCommand,
    ],
  },
  Write: {
    ingest: [
      "Add web pages, files or folders to the wiki's sources",
      async () => (await import("./commands/ingest.js")).ingestCommand,
    ],
    compile: [
      "Write cited pages with a model, or reference pages without one",
      async () => (await import("./commands/compile.js")).compileCommand,
    ],
    ask: ["Have a model answer a question, with citations", async () => (await import("./commands/ask.js")).askCommand],
    rm: [
      "Delete a source and the pages that only it supports",
      async () => (await import("./commands/ingest.js")).rmCommand,
    ],
    remember: ["Keep a decision or a lesson as a note", async () => (await notes()).rememberCommand],
    note: ["Attach a note to a symbol or a page", async () => (await notes()).noteCommand],
    link: ["Assert an edge between two pages", async () => (await notes()).linkCommand],
    memories: ["List the notes", async () => (await notes()).memoriesCommand],
    review: [
      "List, show and decide what waits for a person",
      async () => (await import("./commands/review.js")).reviewCommand,
    ],
  },
  Check: {
    doctor: [
      "Find what agents' rule files say that is no longer true",
      async () => (await import("./commands/doctor.js")).doctorCommand,
    ],
    lint: [
      "Check the compiled wiki's links, citations and pages",
      async () => (await import("./commands/lint.js")).lintCommand,
    ],
    eval: [
      "Score the compiled wiki, and fail below its thresholds",
      async () => (await import("./commands/eval.js")).evalCommand,
    ],
  },
  Exchange: {
    export: [
      "Write the graph as Markdown to browse, or the wiki for another tool",
      async () => (await import("./commands/exchange.js")).exportCommand,
    ],
    import: [
      "Bring in a knowledge bundle, or WikiToolkit's memories",
      async () => (await import("./commands/exchange.js")).importCommand,
    ],
    "ns list": [
      "List the namespaces: what this project reads beside itself",
      async () => (await namespaces()).listCommand,
    ],
    "ns add": ["Read another project, vault, server or database too", async () => (await namespaces()).addCommand],
    "ns remove": ["Stop reading a namespace", async () => (await namespaces()).removeCommand],
    "ns trust": ["Allow a namespace that the project's config names", async () => (await namespaces()).trustCommand],
    publish: [
      "Publish this commit to a team's PostgreSQL database",
      async () => (await import("./commands/publish.js")).publishCommand,
    ],
    profile: [
      "Declare and check types of page, artifacts and workflows",
      async () => (await import("./commands/profile.js")).profileCommand,
    ],
    workflow: [
      "Run a workflow, and sign off what an agent has drafted",
      async () => (await import("./commands/workflow.js")).workflowCommand,
    ],
    artifact: [
      "Store and verify a file that pages refer to by its hash",
      async () => (await import("./commands/profile.js")).artifactCommand,
    ],
  },
  Connect: {
    serve: [
      "Serve agents over MCP, or with --http any client",
      async () => (await import("./commands/serve.js")).serveCommand,
    ],
    bridge: [
      "Answer questions from several servers, over A2A and MCP",
      async () => (await import("./commands/bridge.js")).bridgeCommand,
    ],
    ui: ["Read, search, ask and review in a browser", async () => (await import("./commands/ui.js")).uiCommand],
    install: ["Connect coding agents to this project", async () => (await agents()).installCommand],
    uninstall: ["Disconnect them again", async () => (await agents()).uninstallCommand],
    "claude install": [
      "Connect Claude Code, with its hook and git hooks",
      async () => (await agents()).claudeInstallCommand,
    ],
    "claude uninstall": ["Disconnect Claude Code", async () => (await agents()).claudeUninstallCommand],
    "claude status": ["Show what is set up for Claude Code", async () => (await agents()).claudeStatusCommand],
    hook: ["Answer an agent's PreToolUse event", async () => (await agents()).hookCommand],
  },
  Settings: {
    config: [
      "Show the settings in force, or their JSON Schema",
      async () => (await import("./commands/config.js")).configCommand,
    ],
    completions: [
      "Complete commands and flags in your shell",
      async () => (await import("./commands/completions.js")).completionsCommand,
    ],
  },
};

export const COMMANDS = new Map(Object.values(SECTIONS).flatMap((section) => Object.entries(section)));
