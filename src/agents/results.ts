// What the operations that connect agents return. The keys are the wire format of `--json`.
import type { BuildResult } from "../model/results.js";
import type { PieceKind } from "./edits/piece.js";

interface Place {
  kind: PieceKind | "overview";
  /** From the root, unless the file lies outside the project. */
  path: string;
  detail?: string;
}

export interface Edit extends Place {
  action: "created" | "updated" | "deleted" | "unchanged" | "skipped" | "failed";
}

export interface PieceState extends Place {
  /** `custom` is the user's own version of the piece. */
  state: "installed" | "outdated" | "missing" | "custom" | "broken";
}

export interface LaunchCheck {
  command: string;
  ok: boolean;
  problem?: string;
}

export interface InstallResult {
  root: string;
  clients: string[];
  dry_run: boolean;
  edits: Edit[];
  /** Only in a dry run. */
  diff?: string;
  launches: LaunchCheck[];
  /** What is left for the user to do. */
  notes: string[];
  build?: BuildResult;
}

interface ClientStatus {
  client: string;
  /** Whether the project has files of this client. */
  detected: boolean;
  installed: boolean;
  pieces: PieceState[];
}

export interface InstallStatus {
  root: string;
  clients: ClientStatus[];
  launches: LaunchCheck[];
}

export interface ClaudeStatus {
  root: string;
  config: boolean;
  wiki_built: boolean;
  claude_md_section: boolean;
  pre_tool_use_hook: boolean;
  /** Always false: permissions are the user's to grant. */
  permissions: boolean;
  slash_command: boolean;
  git_post_commit_hook: boolean;
  mcp_json: boolean;
  skill: boolean;
  gitignore: boolean;
}
