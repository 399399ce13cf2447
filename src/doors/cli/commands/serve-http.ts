// `serve --http`. It is a bundle of its own, so that `serve` on stdio loads none of it.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { messageOf, WikiplaneError } from "../../../model/errors.js";
import { wholeNumber } from "../../../operations/input.js";
import { openServedDatabase, openServedFolder, preloadIndexer } from "../../../operations/server/sources.js";
import { ServedWiki, type WikiSource } from "../../../operations/server/wiki.js";
import type { WorkspaceOptions } from "../../../operations/workspace.js";
import { isPage } from "../../../retrieve/served/flavour.js";
import { decodeText } from "../../../text/decode.js";
import { plural } from "../../../text/lines.js";
import { type Access, checkBind, isLoopback, parseOrigin } from "../../http/access.js";
import { contextApp } from "../../http/context/app.js";
import { nameOf } from "../../http/context/discovery.js";
import { withScene } from "../../http/context/operations.js";
import { type ContextSettings, MOST } from "../../http/context/settings.js";
import { warmUp } from "../../http/context/warm-up.js";
import { logFile } from "../../http/io-log.js";
import { listen, untilStopped } from "../../http/listen.js";
import { Refusal } from "../../http/refusal.js";
import type { Arguments } from "../command.js";

const DEFAULT_PORT = 8765;
const QUIET_START_MS = 3000;
const LISTED_SKIPS = 5;
const BIND_HINT = "Set WIKIPLANE_SERVE_TOKEN or pass --token-file; on a network that you trust, pass --insecure.";
/** A fault that lasts would otherwise be printed for every request. */
const REPEAT_AFTER_MS = 10_000;

/** Runs until a signal stops it. Requests wait for `indexed`. */
export async function serveHttp(args: Arguments, options: WorkspaceOptions, indexed?: Promise<unknown>): Promise<void> {
  const notify = options.onNotice ?? ((): void => {});
  const settings = settingsOf(args, notify);
  const source = await openSource(args, options, indexed);
  try {
    const wiki = new ServedWiki(source, { isAll: args.has("all"), allowsDrafts: args.has("allow-drafts") });
    // The port comes first, so that a busy one is told before a long build. Early requests wait for the index.
    const { host, token } = settings.access;
    const server = await listen(contextApp(wiki, settings), { host, port: args.number("port") ?? DEFAULT_PORT });
    const stopped = untilStopped(server);
    if (!args.has("database")) await preloadIndexer();
    // Only now, because V8 refuses saved bytecode once a flag has changed.
    keepHeapSmall();
    const patience = setTimeout(() => notify("Indexing; requests wait until that is done."), QUIET_START_MS);
    const content = await Promise.race([describeContent(wiki, settings, args.has("database")), stopped])
      .catch((error: unknown) => server.stop(0).then(() => Promise.reject(error)))
      .finally(() => clearTimeout(patience));
    if (content === undefined) return;
    if (!isLoopback(host) && token === undefined) notify("Anyone who can reach this port can read the wiki.");
    notify(`Serving ${content} at ${server.url}`);
    const serving = new AbortController();
    // A fault only ends it: the next request meets the same one, and tells it.
    if (!args.has("database")) warmUp(wiki, settings, serving.signal).catch(() => {});
    await stopped;
    serving.abort();
  } finally {
    await source.close();
  }
}

async function openSource(args: Arguments, options: WorkspaceOptions, indexed?: Promise<unknown>): Promise<WikiSource> {
  const glob = args.text("database");
  if (glob !== undefined) return openServedDatabase(glob, args.text("credentials-env"), options.onNotice);
  if (args.has("credentials-env")) throw new WikiplaneError("usage", "--credentials-env goes with --database.");
  return openServedFolder(options, indexed);
}

/** Left alone, V8 gives a busy server 48 MB for new objects, and lets the rest grow to four times what it holds. */
function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=30");
}

async function describeContent(wiki: ServedWiki, settings: ContextSettings, mayBeDown: boolean): Promise<string> {
  try {
    return await withScene(wiki, settings, false, async (scene) => {
      const { base, drafts, flavour } = scene.view.catalogue;
      const skipped = (await scene.context.plane.skipped()).filter(({ path }) => isPage(flavour, path));
      for (const { path, reason } of skipped.slice(0, LISTED_SKIPS))
        scene.reader.notify(`${path} is not served (${reason}).`);
      const details = [
        plural(await scene.view.pageCount(), "page") + (base === "" ? "" : ` from ${base}/`),
        ...(drafts.size > 0
          ? [`${plural(drafts.size, "draft")} ${wiki.options.allowsDrafts ? "on request" : "withheld"}`]
          : []),
        ...(skipped.length > 0 ? [`${skipped.length} skipped`] : []),
      ];
      return `"${(await nameOf(scene)).title}" (${details.join(", ")})`;
    });
  } catch (error) {
    if (error instanceof Refusal) {
      const hint = wiki.options.isAll
        ? "Name another folder."
        : "Name another folder, or pass --all to serve code too.";
      throw new WikiplaneError("bad-root", `There are no pages to serve in "${wiki.source.surroundings.name}".`, hint);
    }
    // A replica may start before its database does.
    if (!mayBeDown || !(error instanceof WikiplaneError) || error.code !== "storage") throw error;
    settings.onFault(error);
    return "the database, once it answers,";
  }
}

function settingsOf(args: Arguments, notify: (message: string) => void): ContextSettings {
  /** The variables are those of llmwiki-serve. */
  const setting = (flag: string, variable = `LLMWIKI_${flag.toUpperCase().replaceAll("-", "_")}`): string | undefined =>
    args.text(flag) ?? (process.env[variable] || undefined);
  const sourceId = setting("source-id")?.trim();
  if (sourceId !== undefined && !/^[\p{L}\p{M}\p{N}._-]+$/u.test(sourceId))
    throw new WikiplaneError("usage", `"${sourceId}" cannot be a source id.`, 'Use letters, digits, ".", "_" and "-".');
  const limit = (flag: string, initial: number, most: number): number =>
    wholeNumber(flag, Number(setting(flag) ?? initial), 1, most);
  const log = setting("io-log", "LLMWIKI_SERVE_IO_LOG") ?? "off";
  let last = { message: "", at: 0 };
  return {
    access: accessOf(args),
    sourceId,
    hasA2a: args.has("enable-a2a-compat"),
    searchLimit: limit("context-default-limit", 8, MOST.results),
    graphLimit: limit("graph-default-limit", 100, MOST.graph),
    mcp: {
      name: setting("mcp-server-name") ?? setting("mcp-title"),
      instructions: setting("mcp-instructions"),
      toolPrefix: setting("mcp-tool-description-prefix"),
    },
    log: /^(?:off|0|false|no)$/i.test(log) ? undefined : logFile(resolve(log), notify),
    onFault(error) {
      const isExpected = error instanceof WikiplaneError || error instanceof Refusal || !(error instanceof Error);
      const message = isExpected ? messageOf(error) : `internal error: ${error.stack}`;
      if (message === last.message && Date.now() - last.at < REPEAT_AFTER_MS) return;
      last = { message, at: Date.now() };
      notify(message);
    },
  };
}

function accessOf(args: Arguments): Access {
  const origins = args.list("cors-origin")?.map(parseOrigin);
  const access = {
    host: args.text("host") ?? "127.0.0.1",
    token: tokenIn(args.text("token-file")) ?? (process.env.WIKIPLANE_SERVE_TOKEN?.trim() || undefined),
    isInsecure: args.has("insecure"),
    allowedHosts: args.list("allowed-host"),
    allowedOrigins: origins,
    allowsLoopbackOrigins: origins === undefined,
  };
  checkBind(access, BIND_HINT);
  return access;
}

function tokenIn(file: string | undefined): string | undefined {
  try {
    return file === undefined ? undefined : (decodeText(readFileSync(file)) ?? "").trim();
  } catch (error) {
    throw new WikiplaneError("usage", `The token file cannot be read: ${messageOf(error)}.`);
  }
}
