import type { Progress } from "../../indexer/apply.js";
import { WikiplaneError } from "../../model/errors.js";
import { Workspace, type WorkspaceOptions } from "../../operations/workspace.js";
import type { ToolCall } from "../tools/tool.js";
import type { Host } from "./mount.js";

type Listener = Required<ToolCall>["onProgress"];

/** Most projects are whole by then, and a whole answer is worth that wait. */
const PATIENCE_MS = 15_000;
const REPORT_EVERY_MS = 500;

/** A project, kept open and watched for as long as a server runs. */
export class Session implements Host<Workspace> {
  /** A bad root is told to the agent, call by call, since a server that exits leaves it with no explanation. */
  private readonly workspace: Workspace | WikiplaneError;
  private readonly notices: string[] = [];
  private readonly listeners = new Set<Listener>();
  private reportedAt = 0;

  constructor(options: WorkspaceOptions) {
    try {
      this.workspace = new Workspace({
        patienceMs: PATIENCE_MS,
        ...options,
        watch: true,
        onNotice: (message) => this.notices.push(message),
        onProgress: (progress) => this.report(progress),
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

  subject(): Workspace {
    if (this.workspace instanceof Workspace) return this.workspace;
    throw this.workspace;
  }

  takeNotices(): string[] {
    return this.notices.splice(0);
  }

  watchProgress(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  async overdue(): Promise<WikiplaneError> {
    const missing =
      (await this.subject().building.missing()) ?? "The files are being listed, or another process has the index.";
    const hint = "That goes on in the background; ask again shortly.";
    return new WikiplaneError("busy", `The project is still being indexed. ${missing}`, hint);
  }

  private report({ phase, done, total }: Progress): void {
    if (Date.now() - this.reportedAt < REPORT_EVERY_MS) return;
    this.reportedAt = Date.now();
    for (const listener of this.listeners)
      listener({ done, total, message: `Indexing: ${phase} ${done} of ${total} files` });
  }
}
