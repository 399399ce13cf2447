import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { config as configureZod } from "zod/mini";
import type { WorkspaceOptions } from "../../operations/workspace.js";
import { mcpServer } from "./mount.js";
import { Session } from "./session.js";
import { chooseTools } from "./toolsets.js";

const INSTRUCTIONS =
  "A current index of this project's code and docs. wiki_query finds files and lines for far fewer tokens than grep; wiki_page reads them; wiki_blast_radius and wiki_impact show what a change affects.";

/** Serves MCP on stdio until the client goes. Nothing is indexed before the first tool call. */
export async function serveMcp(options: WorkspaceOptions, toolsets: string | undefined): Promise<void> {
  // Standard output is the protocol's, whatever a library has to say.
  console.log = console.info = console.debug = console.error;
  // Compiling a fast path for each schema costs more at start-up than a session of small messages wins back.
  configureZod({ jitless: true });
  const session = new Session({ ...options, sparesMemory: true });
  const toolset = await chooseTools(session.root, toolsets);
  const hasGraph = toolset.tools.some(({ name }) => name === "wiki_query");
  const instructions = [toolset.instructions, (hasGraph || !toolset.instructions) && INSTRUCTIONS]
    .filter(Boolean)
    .join(" ");
  serveStdio(() => mcpServer({ ...toolset, instructions }, session));
  return new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    process.stdout.once("error", () => resolve());
  });
}
