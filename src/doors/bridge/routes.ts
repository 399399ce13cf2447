import { Hono } from "hono";
import { mcpRoute } from "../http/mcp-route.js";
import { a2aRoutes } from "./a2a-routes.js";
import type { Bridge } from "./bridge.js";
import { agentCard, ENDPOINTS } from "./discovery.js";
import { errorReply } from "./errors.js";
import { bridgeService } from "./mcp.js";
import { settingsRoutes } from "./settings-routes.js";

/** Every route of a bridge, without a guard. */
export function bridgeRoutes(bridge: Bridge): Hono {
  return new Hono()
    .onError(errorReply(bridge))
    .get(ENDPOINTS.agentCard, (context) => context.json(agentCard(bridge, context)))
    .all(ENDPOINTS.mcp, mcpRoute(bridgeService(bridge)))
    .route("/", settingsRoutes(bridge))
    .route("/", a2aRoutes(bridge));
}
