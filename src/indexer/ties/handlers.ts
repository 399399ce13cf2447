// Finds the code that serves an operation.
import { OperationMatcher } from "../../extract/routes/operation-matcher.js";
import type { TiedOperation, TiedRoute } from "../../extract/ties.js";
import { addTo, distinct } from "../../model/collections.js";
import type { NodeRef, Provenance } from "../../model/graph.js";
import type { Catalog } from "../link/catalog.js";
import { Evaluator } from "../link/evaluator.js";
import { onlySymbol } from "./mentioned.js";

interface Handler {
  node: NodeRef;
  provenance: Provenance;
  lines: number[];
}

interface Routing {
  matcher: OperationMatcher<TiedOperation>;
  /** By the path of the operation's page. */
  routes: Map<string, { file: string; route: TiedRoute; provenance: Provenance }[]>;
}

export function handlersOf(catalog: Catalog, spec: string, page: string, operationId: string | undefined): Handler[] {
  const { matcher, routes } = catalog.remember(`routing ${spec}`, () => routingOf(catalog, spec));
  const routed = (routes.get(page) ?? []).map(({ file, route, provenance }) => {
    const node = importedHandler(catalog, file, route) ?? { path: file, key: route.handlerKey };
    return { node, provenance, lines: node.path === file ? [route.line] : [] };
  });
  // A generated client has the same names, so a name counts only where no route does.
  if (routed.length > 0 || operationId === undefined) return routed;
  const symbol = onlySymbol(
    spellingsOf(operationId)
      .flatMap((name) => catalog.symbolsNamed(name))
      .filter(({ kind }) => kind === "function" || kind === "method")
      .filter(({ name }) => matcher.forName(name).some(({ operation }) => operation.page === page)),
  );
  return symbol ? [{ node: symbol, provenance: "inferred", lines: [] }] : [];
}

function routingOf(catalog: Catalog, spec: string): Routing {
  const matcher = new OperationMatcher(catalog.ties(spec)?.operations ?? []);
  const routes: Routing["routes"] = new Map();
  for (const [file, ties] of catalog.routeFiles()) {
    for (const route of ties.routes ?? []) {
      for (const { operation, provenance } of matcher.forRoute(route, file)) {
        addTo(routes, operation.page, { file, route, provenance });
      }
    }
  }
  return { matcher, routes };
}

function importedHandler(catalog: Catalog, file: string, { handler }: TiedRoute): NodeRef | undefined {
  const unit = handler === undefined ? undefined : catalog.unit(file);
  const value = unit && new Evaluator(catalog, unit.language).evaluate(unit, handler ?? "");
  const site = value?.kind === "declared" ? value.sites.find(({ declaration }) => declaration.key) : undefined;
  return site && { path: site.unit.path, key: catalog.touch(site).declaration.key };
}

/** As each language would name a function after the id, which may have a module in front. */
function spellingsOf(operationId: string): string[] {
  const own = operationId.slice(operationId.lastIndexOf(".") + 1);
  const spell = (id: string): string[] => {
    const words = (id.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g) ?? []).map((word) => word.toLowerCase());
    const pascal = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
    return [id, pascal, pascal.charAt(0).toLowerCase() + pascal.slice(1), words.join("_")];
  };
  return distinct([...spell(operationId), ...spell(own)]);
}
