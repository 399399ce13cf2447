import { Hono } from "hono";
import { NOT_A_SOURCE, SOURCE_CALL_HEADER } from "../../remote/connection.js";
import { mcpRoute } from "../http/mcp-route.js";
import { Refusal } from "../http/refusal.js";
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
    .use((context, next) => {
      if (context.req.header(SOURCE_CALL_HEADER)) throw new Refusal(NOT_A_SOURCE, "not_a_source", "This is a bridge.");
      return next();
    })
    .get(ENDPOINTS.agentCard, (context) => context.json(agentCard(bridge, context)))
    .all(ENDPOINTS.mcp, mcpRoute(bridgeService(bridge)))
    .route("/", settingsRoutes(bridge))
    .route("/", a2aRoutes(bridge));
}
