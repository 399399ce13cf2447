// Reading and changing the settings. The workbench mounts these too, behind its own guard.
import { type Context, Hono } from "hono";
import { isRecord } from "../../text/json.js";
import { isSameOrigin } from "../http/access.js";
import { readJson } from "../http/body.js";
import { Refusal } from "../http/refusal.js";
import type { Bridge } from "./bridge.js";
import { withoutToken } from "./descriptors.js";
import { ENDPOINTS, health, persistence, settingsView } from "./discovery.js";
import { errorReply } from "./errors.js";
import { registryView } from "./registry.js";
import { badRequest } from "./request.js";

const READ_AT_START = ["host", "port"];

export function settingsRoutes(bridge: Bridge): Hono {
  return new Hono()
    .onError(errorReply(bridge))
    .get(ENDPOINTS.health, async (context) => context.json(await health(bridge, isProbed(context))))
    .get(ENDPOINTS.settingsJson, (context) => context.json(settingsView(bridge)))
    .get(ENDPOINTS.sources, async (context) =>
      context.json(await registryView(bridge, bridge.sources(), isProbed(context))),
    )
    .get(ENDPOINTS.settingsSourcesJson, (context) =>
      context.json({ sources: bridge.sources().map(withoutToken), persistence: persistence(bridge) }),
    )
    .put(ENDPOINTS.settingsSourcesJson, async (context) => {
      const body = await changeIn(context);
      const sources = bridge.saveSources(isRecord(body) ? body.sources : body).map(withoutToken);
      return context.json({ status: "saved", sources, persistence: persistence(bridge) });
    })
    .put(ENDPOINTS.settingsConfigJson, async (context) => {
      const body = (await changeIn(context)) ?? {};
      const config = isRecord(body) ? (body.config ?? body) : undefined;
      if (!isRecord(config)) throw badRequest("The settings must be a JSON object.");
      const keys = bridge.saveConfig(config);
      return context.json({
        status: "saved",
        applied: keys.filter((key) => !READ_AT_START.includes(key)),
        restartRequired: keys.filter((key) => READ_AT_START.includes(key)),
        settings: settingsView(bridge),
        persistence: persistence(bridge),
      });
    });
}

/** A page that may ask questions may not therefore say where they, and the key, go. */
function changeIn(context: Context): Promise<unknown> {
  const origin = context.req.header("origin");
  if (origin !== undefined && !isSameOrigin(origin, context.req.header("host")))
    throw new Refusal(403, "origin_not_allowed", "Only the bridge's own page may change its settings.");
  return readJson(context);
}

function isProbed(context: Context): boolean {
  return /^(?:1|true|yes|on)$/i.test(context.req.query("probe") ?? "");
}
