import { serveMcp } from "../../mcp/server.js";
import type { Command } from "../command.js";
import { NS_FLAG } from "./namespace-flags.js";

export const serveCommand: Command = {
  arguments: "",
  about:
    "Serve agents over MCP on stdio. The root is --root, else CLAUDE_PROJECT_DIR, else the project around this folder.",
  flags: {
    tools: { value: "list", help: "The toolsets to list: graph, code or all; by default those that suit the project" },
    ...NS_FLAG,
  },
  examples: ["serve", "mcp --root /path/to/project --tools graph"],
  async run(args, options) {
    await serveMcp(
      { ...options, root: options.root ?? (process.env.CLAUDE_PROJECT_DIR || undefined) },
      args.text("tools"),
    );
    return "";
  },
};
