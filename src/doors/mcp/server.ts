import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { config as configureZod } from "zod/mini";
import type { Progress } from "../../indexer/apply.js";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { Workspace, type WorkspaceOptions } from "../../operations/workspace.js";
import type { Tool } from "../tools/tool.js";
import { chooseTools } from "./toolsets.js";

/** Clients commonly give up on a call after 60 s. */
const PATIENCE_MS = 45_000;
const INSTRUCTIONS =
  "A current index of this project's code and docs. wiki_query finds files and lines for far fewer tokens than grep; wiki_page reads them; wiki_blast_radius and wiki_impact show what a change affects.";

/** Serves MCP on stdio until the client goes. Nothing is indexed before the first tool call. */
export function serveMcp(options: WorkspaceOptions, toolsets: string | undefined): Promise<void> {
  // Compiling a fast path for each schema costs more at start-up than a session of small messages wins back.
  configureZod({ jitless: true });
  const session = new Session(options);
  const tools = chooseTools(session.root, toolsets);
  serveStdio(() => {
    const server = new Server(
      { name: "wikiplane", version: WIKIPLANE_VERSION },
      { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
    );
    server.setRequestHandler("tools/list", () => ({
      tools: tools.map(({ name, description, inputSchema, writes }) => ({
        name,
        description,
        inputSchema,
        annotations: { readOnlyHint: !writes, ...(writes && { destructiveHint: false }), openWorldHint: false },
      })),
    }));
    server.setRequestHandler("tools/call", ({ params }) => {
      const tool = tools.find(({ name }) => name === params.name);
      if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool "${params.name}".`);
      return session.call(tool, params.arguments);
    });
    return server;
  });
  return new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    process.stdout.once("error", () => resolve());
  });
}

class Session {
  /** A bad root is told to the agent, call by call, since a server that exits leaves it with no explanation. */
  private readonly workspace: Workspace | WikiplaneError;
  private notices: string[] = [];
  private progress: Progress | undefined;

  constructor(options: WorkspaceOptions) {
    try {
      this.workspace = new Workspace({
        ...options,
        watch: true,
        onNotice: (message) => this.notices.push(message),
        onProgress: (progress) => {
          this.progress = progress;
        },
      });
    } catch (error) {
      if (!(error instanceof WikiplaneError) || error.code !== "bad-root") throw error;
      options.onNotice?.(error.message);
      this.workspace = error;
    }
  }

  get root(): string | undefined {
    return this.workspace instanceof Workspace ? this.workspace.root : undefined;
  }

  async call(tool: Tool, args: unknown): Promise<CallToolResult> {
    let timer: NodeJS.Timeout | undefined;
    const tooLong = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(this.stillIndexing()), PATIENCE_MS);
    });
    try {
      if (!(this.workspace instanceof Workspace)) throw this.workspace;
      const result = await Promise.race([tool.run(this.workspace, args), tooLong]);
      return { content: [{ type: "text", text: this.withNotices(result) }] };
    } catch (error) {
      if (!(error instanceof WikiplaneError)) console.error(error);
      return { isError: true, content: [{ type: "text", text: `Error: ${messageOf(error)}` }] };
    } finally {
      clearTimeout(timer);
    }
  }

  private withNotices(result: unknown): string {
    const notices = this.notices.splice(0);
    if (typeof result === "string") return [result, ...notices].join("\n");
    return JSON.stringify(notices.length > 0 ? { ...(result as object), notices } : result);
  }

  private stillIndexing(): WikiplaneError {
    const where = this.progress
      ? ` (${this.progress.phase}: ${this.progress.done} of ${this.progress.total} files)`
      : "";
    return new WikiplaneError(
      "busy",
      `The project is still being indexed${where}.`,
      "That goes on in the background; ask again shortly.",
    );
  }
}
