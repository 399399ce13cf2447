import type { Progress } from "../../indexer/apply.js";
import { WikiplaneError } from "../../model/errors.js";
import { Workspace, type WorkspaceOptions } from "../../operations/workspace.js";
import type { Host } from "./mount.js";

/** A project, kept open and watched for as long as a server runs. */
export class Session implements Host<Workspace> {
  /** A bad root is told to the agent, call by call, since a server that exits leaves it with no explanation. */
  private readonly workspace: Workspace | WikiplaneError;
  private readonly notices: string[] = [];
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

  subject(): Workspace {
    if (this.workspace instanceof Workspace) return this.workspace;
    throw this.workspace;
  }

  takeNotices(): string[] {
    return this.notices.splice(0);
  }

  overdue(): WikiplaneError {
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
