// Connects coding agents to a project, and disconnects them.
import { claudeHook } from "../../agents/claude-hook.js";
import { CLIENT_IDS, CLIENTS, type Client, type ClientId, isUsed } from "../../agents/clients.js";
import { Editor } from "../../agents/edits/editor.js";
import type { Piece, PieceKind } from "../../agents/edits/piece.js";
import { gitHooks } from "../../agents/git-hooks.js";
import { slashCommand } from "../../agents/guidance.js";
import { checkLaunch, MACHINE_LAUNCHER, portableLauncher } from "../../agents/launch.js";
import { configFile, gitignoreLine } from "../../agents/project-files.js";
import type { ClaudeStatus, InstallResult, InstallStatus, LaunchCheck, PieceState } from "../../agents/results.js";
import { SERVED_CLIENTS, type Served, servedAt } from "../../agents/served-clients.js";
import { distinct } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import { serverToken, serverUrl } from "../../remote/chosen-server.js";
import { connectSource } from "../../remote/connect.js";
import { build } from "../build.js";
import { oneOf } from "../input.js";
import type { Workspace } from "../workspace.js";

export interface InstallInput {
  /** By default, those that the project already uses. */
  clients?: string[];
  /** Write nothing, and return a diff. */
  dryRun?: boolean;
  /** Connect to this running context server, instead of starting one. Empty text means the usual one. */
  url?: string;
}

const PROBE_MS = 3000;

/** Gives each client the MCP server, a rule block and the skill. */
export async function install({ root }: Workspace, input: InstallInput = {}): Promise<InstallResult> {
  const editor = new Editor(root);
  const clients = named(input) ?? CLIENT_IDS.filter((id) => isUsed(editor.draft, CLIENTS[id]));
  if (clients.length === 0) {
    const hint = `Name one or more of: ${CLIENT_IDS.join(", ")}.`;
    throw new WikiplaneError("usage", "This project has no files of any coding agent.", hint);
  }
  if (input.url !== undefined) return installServed(editor, clients, input);
  return addPieces(editor, clients, piecesOf(editor, clients), input);
}

/** Gives each client a running server's address, and the words that tell an agent how to use it. */
async function installServed(editor: Editor, clients: ClientId[], input: InstallInput): Promise<InstallResult> {
  const { root } = editor.draft;
  const served = servedFor(root, input);
  const unfit = clients.find((id) => !SERVED_CLIENTS[id]);
  if (unfit) {
    const hint = `Add it as a connector in the app, or run \`wikiplane install ${unfit}\` without --url.`;
    throw new WikiplaneError("usage", `The settings file of ${unfit} cannot name a server by its URL.`, hint);
  }
  for (const piece of servedPieces(served, clients)) editor.add(piece);
  const [launch, readiness] = await Promise.all([
    checkLaunch(root, portableLauncher(root)),
    connectSource({ url: served.url, token: serverToken(), timeoutMs: PROBE_MS }).readiness(),
  ]);
  const state = readiness.isReady ? `Checked: ${served.url} answers.` : `${served.url}: ${readiness.problem}`;
  const steps = clients.map((id) => SERVED_CLIENTS[id]?.nextStep?.(served) ?? CLIENTS[id].nextStep(root));
  // The agent's command needs our binary, though no client starts it as a server.
  return { ...(await finish(editor, input)), clients, launches: launch.ok ? [] : [launch], notes: [state, ...steps] };
}

/** Removes all that any of our commands added for the clients; by default, for every client. */
export async function uninstall({ root }: Workspace, input: InstallInput = {}): Promise<InstallResult> {
  const editor = new Editor(root);
  const clients = named(input) ?? CLIENT_IDS;
  const staying = CLIENT_IDS.filter((id) => !clients.includes(id) && isConnected(editor, id));
  const extras = clients.includes("claude") ? (await claudeExtras(root, {})).all : [];
  for (const piece of [...piecesOf(editor, clients), ...extras]) editor.remove(piece, piecesOf(editor, staying));
  // Removing a piece does not depend on its URL.
  const served = { root, url: "", hasToken: false };
  const isServed = (id: ClientId): boolean =>
    servedPieces(served, [id]).some((piece) => piece.kind === "http-server" && isPresent(editor.inspect(piece)));
  const kept = servedPieces(
    served,
    CLIENT_IDS.filter((id) => !clients.includes(id) && isServed(id)),
  );
  for (const piece of servedPieces(served, clients)) editor.remove(piece, kept);
  const wasInWindsurf = editor.edits().some(({ path }) => path.startsWith(".windsurf/"));
  const notes = wasInWindsurf ? ["Remove the wikiplane entry from Windsurf's mcp_config.json yourself."] : [];
  return { ...(await finish(editor, input)), clients, launches: [], notes };
}

export async function installStatus({ root }: Workspace, input: InstallInput = {}): Promise<InstallStatus> {
  const editor = new Editor(root);
  const served = input.url === undefined ? undefined : servedFor(root, input);
  const ids = (named(input) ?? CLIENT_IDS).filter((id) => !served || SERVED_CLIENTS[id]);
  const clients = ids.map((client) => {
    const pieces = (served ? servedPieces(served, [client]) : piecesOf(editor, [client])).map((piece) =>
      editor.inspect(piece),
    );
    return { client, detected: isUsed(editor.draft, CLIENTS[client]), installed: pieces.every(isPresent), pieces };
  });
  return {
    root,
    clients,
    launches: await checkLaunches(
      root,
      ids.filter((id) => isConnected(editor, id)),
    ),
  };
}

export interface ClaudeInput extends Pick<InstallInput, "dryRun"> {
  /** Each is on by default. */
  gitHook?: boolean;
  gitignore?: boolean;
  build?: boolean;
}

/** What `install` gives Claude Code, and also the hook, the slash command, git hooks and a first build. */
export async function claudeInstall(workspace: Workspace, input: ClaudeInput = {}): Promise<InstallResult> {
  // A broken config stops the build, so it is reported before anything is written.
  workspace.config();
  const editor = new Editor(workspace.root);
  const { wanted, notes } = await claudeExtras(workspace.root, input);
  const result = await addPieces(editor, ["claude"], [...piecesOf(editor, ["claude"]), ...wanted], input);
  result.notes.unshift(...notes);
  return input.build === false || input.dryRun ? result : { ...result, build: await build(workspace) };
}

export async function claudeStatus(workspace: Workspace): Promise<ClaudeStatus> {
  const { root } = workspace;
  const editor = new Editor(root);
  const pieces = [...piecesOf(editor, ["claude"]), ...(await claudeExtras(root, {})).all];
  const has = (kind: PieceKind): boolean => {
    const piece = pieces.find((candidate) => candidate.kind === kind);
    const found = piece && editor.inspect(piece);
    // Someone else's git hook is not a version of ours.
    return found !== undefined && isPresent(found) && !(kind === "git-hook" && found.state === "custom");
  };
  return {
    root,
    config: has("config"),
    wiki_built: (await workspace.peek(async () => true)) ?? false,
    claude_md_section: has("rules"),
    pre_tool_use_hook: has("hook"),
    permissions: false,
    slash_command: has("command"),
    git_post_commit_hook: has("git-hook"),
    mcp_json: has("server"),
    skill: has("skill"),
    gitignore: has("gitignore"),
  };
}

/** The project's own folder, and the server alone for Claude Code and Cursor. */
export function prepareProject(root: string): Promise<InstallResult> {
  const editor = new Editor(root);
  const clients: ClientId[] = ["claude", "cursor"];
  const servers = piecesOf(editor, clients).filter(({ kind }) => kind === "server");
  return addPieces(editor, clients, [configFile, gitignoreLine, ...servers], {});
}

async function claudeExtras(
  root: string,
  input: ClaudeInput,
): Promise<{ all: Piece[]; wanted: Piece[]; notes: string[] }> {
  const { pieces, obstacle } = input.gitHook === false ? { pieces: [], obstacle: undefined } : await gitHooks(root);
  const own = [claudeHook(root), slashCommand(), configFile, ...(input.gitignore === false ? [] : [gitignoreLine])];
  const all = [...own, ...pieces];
  return obstacle ? { all, wanted: own, notes: [obstacle] } : { all, wanted: all, notes: [] };
}

async function addPieces(
  editor: Editor,
  clients: ClientId[],
  pieces: Piece[],
  input: InstallInput,
): Promise<InstallResult> {
  const { root } = editor.draft;
  for (const piece of pieces) editor.add(piece);
  const launches = await checkLaunches(root, clients);
  return {
    ...(await finish(editor, input)),
    clients,
    launches,
    notes: clients.map((id) => CLIENTS[id].nextStep(root)),
  };
}

async function finish(
  editor: Editor,
  { dryRun = false }: InstallInput,
): Promise<Pick<InstallResult, "root" | "dry_run" | "edits" | "diff">> {
  if (!dryRun) await editor.save();
  return { root: editor.draft.root, dry_run: dryRun, edits: editor.edits(), ...(dryRun && { diff: editor.diff() }) };
}

function checkLaunches(root: string, ids: ClientId[]): Promise<LaunchCheck[]> {
  const kinds = distinct(ids.map((id): Client => CLIENTS[id]).map(({ isPerUser }) => isPerUser));
  return Promise.all(
    kinds.map((isPerUser) => checkLaunch(root, isPerUser ? MACHINE_LAUNCHER : portableLauncher(root))),
  );
}

/** In the table's order, so that the order of the names cannot change what is written. */
function named({ clients = [] }: InstallInput): ClientId[] | undefined {
  const ids = clients.flatMap((names) => names.split(",")).map((name) => oneOf("client", name.trim(), CLIENT_IDS));
  return ids.length > 0 ? CLIENT_IDS.filter((id) => ids.includes(id)) : undefined;
}

function piecesOf(editor: Editor, ids: ClientId[]): Piece[] {
  return ids.flatMap((id) => CLIENTS[id].pieces(editor.draft));
}

function servedFor(root: string, { url }: InstallInput): Served {
  return servedAt(root, serverUrl(url), serverToken() !== undefined);
}

function servedPieces(served: Served, ids: ClientId[]): Piece[] {
  return ids.flatMap((id) => SERVED_CLIENTS[id]?.pieces(served) ?? []);
}

/** The skill is left out of account, because most clients share it. */
function isConnected(editor: Editor, id: ClientId): boolean {
  return piecesOf(editor, [id]).every((piece) => piece.kind === "skill" || isPresent(editor.inspect(piece)));
}

function isPresent({ state }: PieceState): boolean {
  return state !== "missing" && state !== "broken";
}
