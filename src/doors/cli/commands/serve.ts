import { WikiplaneError } from "../../../model/errors.js";
import { Builder } from "../../../operations/builder/builder.js";
import type { WorkspaceOptions } from "../../../operations/workspace.js";
import { findRoot } from "../../../project/root.js";
import type { Arguments, Command } from "../command.js";
import { NS_FLAG } from "./namespace-flags.js";
import { HTTP_FLAGS, HTTP_SWITCHES, REFUSED_FLAGS } from "./serve-flags.js";

export const serveCommand: Command = {
  arguments: "[dir]",
  about:
    "Serve agents over MCP on stdio, or with --http serve a wiki to any client. On stdio the root is the folder, else CLAUDE_PROJECT_DIR, else the project around this folder.",
  flags: {
    tools: {
      value: "names",
      choices: ["graph", "code", "docs", "compiler", "all"],
      help: "On stdio, the toolsets to list: graph, code, docs, compiler or all; by default those that suit the project",
    },
    ...NS_FLAG,
    ...HTTP_FLAGS,
  },
  refusedFlags: REFUSED_FLAGS,
  examples: [
    "serve",
    "mcp --root /path/to/project --tools graph",
    "serve ./wiki --http",
    "serve --http --all --port 9000",
  ],
  async run(args, given) {
    const [folder] = args.positionals;
    if ([folder, given.root, args.text("database")].filter((place) => place !== undefined).length > 1)
      throw new WikiplaneError("usage", "Give only one of a folder, --root and --database.");
    const options = { ...given, root: folder ?? given.root };
    if (args.has("index-only")) await (await import("./serve-index.js")).indexForServing(options);
    else if (HTTP_SWITCHES.some((flag) => args.has(flag))) await overHttp(args, options);
    else await onStdio(args, options);
    return "";
  },
};

async function onStdio(args: Arguments, options: WorkspaceOptions): Promise<void> {
  const stray = Object.keys(HTTP_FLAGS).find((flag) => args.has(flag));
  if (stray) throw new WikiplaneError("usage", `--${stray} is for the HTTP server.`, "Add --http.");
  const { serveMcp } = await import("../../mcp/server.js");
  await serveMcp(
    { ...options, root: options.root ?? (process.env.CLAUDE_PROJECT_DIR || undefined) },
    args.text("tools"),
  );
}

async function overHttp(args: Arguments, options: WorkspaceOptions): Promise<void> {
  if (args.has("tools"))
    throw new WikiplaneError("usage", "--tools is for stdio.", "Over HTTP, --all adds the wiki_* tools.");
  if (args.has("ns"))
    throw new WikiplaneError("usage", "--ns is for stdio.", "To ask many servers at once, run `wikiplane bridge`.");
  // It starts before the server's code is loaded.
  const builder =
    args.has("database") || options.backend === "memory" ? undefined : new Builder(findRoot(options.root), "user");
  try {
    await (await import("./serve-http.js")).serveHttp(args, options, builder?.done);
  } finally {
    builder?.stop();
  }
}
