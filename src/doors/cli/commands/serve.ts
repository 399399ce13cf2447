import { WikiplaneError } from "../../../model/errors.js";
import { serveMcp } from "../../mcp/server.js";
import type { Command } from "../command.js";
import { NS_FLAG } from "./namespace-flags.js";
import { HTTP_FLAGS, HTTP_SWITCHES, REFUSED_FLAGS } from "./serve-flags.js";

export const serveCommand: Command = {
  arguments: "[folder]",
  about:
    "Serve agents over MCP on stdio, or with --http serve a wiki to any client. On stdio the root is the folder, else CLAUDE_PROJECT_DIR, else the project around this folder.",
  flags: {
    tools: {
      value: "list",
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
  async run(args, options) {
    if (HTTP_SWITCHES.some((flag) => args.has(flag))) {
      if (args.has("tools"))
        throw new WikiplaneError("usage", "--tools is for stdio.", "Over HTTP, --all adds the wiki_* tools.");
      if (args.has("ns"))
        throw new WikiplaneError("usage", "--ns is for stdio.", "To ask many servers at once, run `wikiplane bridge`.");
      await (await import("./serve-http.js")).serveHttp(args, options);
      return "";
    }
    const stray = Object.keys(HTTP_FLAGS).find((flag) => args.has(flag));
    if (stray) throw new WikiplaneError("usage", `--${stray} is for the HTTP server.`, "Add --http.");
    const root = args.positionals[0] ?? options.root ?? (process.env.CLAUDE_PROJECT_DIR || undefined);
    await serveMcp({ ...options, root }, args.text("tools"));
    return "";
  },
};
