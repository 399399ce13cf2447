import { isTestPath } from "../model/roles.js";
import type { Lines } from "../text/lines.js";
import type { CodeAnalysis } from "./code/analyse.js";
import { lastName } from "./code/expression.js";
import { findRoutes } from "./routes/find-routes.js";
import { ROUTES_KEY, type Ties } from "./ties.js";

/** Undefined for a file that declares no route, and for a test. */
export function routeTies(
  path: string,
  language: string | undefined,
  lines: Lines,
  code: CodeAnalysis,
): Ties | undefined {
  const routes = (isTestPath(path) ? [] : findRoutes(language, lines, code.symbols)).map((route) => {
    const { imported } = route;
    const reference =
      imported &&
      code.references.find(
        ({ rel, lines: at, target }) =>
          rel !== "references" && at.includes(imported.line) && lastName(target) === imported.name,
      );
    return { ...route, handler: reference?.target };
  });
  return routes.length > 0 ? { offers: [ROUTES_KEY], routes } : undefined;
}
