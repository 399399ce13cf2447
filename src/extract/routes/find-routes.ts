import type { CodeSymbol } from "../../model/graph.js";
import type { Lines } from "../../text/lines.js";
import { javascriptRoutes } from "./javascript.js";
import { pythonRoutes } from "./python.js";
import type { Route } from "./route.js";

// One quick search spares the many files that declare no route.
const JAVASCRIPT_SIGN =
  /\.(?:get|post|put|patch|delete|head|options|all|route)(?:<[^()]{0,400}>)?\((?:\s{0,40}\[?["'`](?:\/|\$\{)|(?<=route\()\{)|["'](?:express|hono|fastify)["']/;
const PYTHON_SIGN =
  /@[\w.]{1,80}\.(?:get|post|put|patch|delete|head|options|route|api_route)\(|\.add_(?:url_rule|api_route)\(/;
const JAVASCRIPT = new Set(["javascript", "typescript"]);

/** The routes that a source file declares with Express, Hono, Fastify, FastAPI or Flask. */
export function findRoutes(language: string | undefined, lines: Lines, symbols: readonly CodeSymbol[]): Route[] {
  if (language === "python") return PYTHON_SIGN.test(lines.text) ? pythonRoutes(lines, symbols) : [];
  if (!JAVASCRIPT.has(language ?? "") || !JAVASCRIPT_SIGN.test(lines.text)) return [];
  // Mock Service Worker declares its stand-ins in the same way.
  return /["']msw["']/.test(lines.text) ? [] : javascriptRoutes(lines, symbols);
}
