// The bridge on a port of its own.
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { cached } from "../../model/collections.js";
import { messageOf } from "../../model/errors.js";
import { bridgeLogPath } from "../../project/bridge-files.js";
import { guard } from "../http/guard.js";
import { ioLog, logFile } from "../http/io-log.js";
import { type Listening, listen } from "../http/listen.js";
import { settingsPage } from "../ui/static-files.js";
import type { Bridge } from "./bridge.js";
import { ENDPOINTS } from "./discovery.js";
import { errorReply } from "./errors.js";
import { accessOf, checkExposure } from "./resolve-settings.js";
import { bridgeRoutes } from "./routes.js";

export async function startBridge(bridge: Bridge): Promise<Listening> {
  const { settings, host } = bridge;
  checkExposure(settings);
  if (settings.mcpToolExposure !== "direct")
    bridge.notify("There are no gateway tools, so the direct ones are listed.");
  const app = new Hono()
    .onError(errorReply(bridge))
    .notFound((context) => context.json({ error: { code: "not_found", message: "There is no such route." } }, 404))
    .use(guard({ access: () => accessOf(bridge.settings, host), isOpen }))
    .route("/", settingsPage())
    .use(...logs(bridge))
    .route("/", bridgeRoutes(bridge));
  return listen(app, { host, port: settings.port });
}

/** The page on which the token is typed in holds no data. */
function isOpen({ req }: Context): boolean {
  return req.method === "GET" && (req.path === ENDPOINTS.settings || req.path.startsWith("/assets/"));
}

/** Each follows the settings as they change. */
function logs(bridge: Bridge): MiddlewareHandler[] {
  const files = new Map<string, (line: string) => void>();
  const destination = (): ((line: string) => void) => {
    if (bridge.settings.ioLogMode !== "file") return bridge.notify;
    const path = bridge.settings.ioLogPath || bridgeLogPath(bridge.configPath);
    return cached(files, path, () => logFile(path, bridge.notify));
  };
  // A file that cannot be written stops the start, but never a request.
  destination();
  const bodies = ioLog({
    write(line) {
      try {
        destination()(line);
      } catch (error) {
        bridge.notify(messageOf(error));
      }
    },
    secrets: () => [bridge.settings.apiKey, bridge.settings.bridgeBearerToken],
  });
  const audit = ioLog({ write: bridge.notify, hasBodies: false });
  return [
    (context, next) => (bridge.settings.auditLog ? audit(context, next) : next()),
    (context, next) => (bridge.settings.ioLogMode === "off" ? next() : bodies(context, next)),
  ];
}
