import { addTo, groupBy } from "../../model/collections.js";
import type { Provenance } from "../../model/graph.js";
import { folderOf, nameOf, stemOf } from "../../model/paths.js";
import type { Route } from "./route.js";

const PARAMETER = "{}";
/** A first segment that specs often leave to their server's address. */
const USUAL_PREFIX = /^(?:api|rest|v\d[\w.]*)$/;
const MAX_SEGMENTS = 40;

export interface Matchable {
  /** The spec that holds it. An ambiguity within one spec gives no match; two specs may each have one. */
  specPath: string;
  method: string;
  /** The path as the spec writes it. */
  route: string;
  operationId?: string | undefined;
  basePaths: readonly string[];
}

export interface Match<Operation> {
  operation: Operation;
  provenance: Provenance;
}

/** Finds the operations that a route or a function handles. */
export class OperationMatcher<Operation extends Matchable> {
  private readonly byPath = new Map<string, Operation[]>();
  /** By each proper tail of the path, with the segment before that tail. */
  private readonly byTail = new Map<string, { operation: Operation; before: string }[]>();
  private readonly byId = new Map<string, Operation[]>();

  constructor(operations: Iterable<Operation>) {
    for (const operation of operations) {
      const paths = ["", ...operation.basePaths].map((base) => segmentsOf(`${base}/${operation.route}`).join("/"));
      for (const path of new Set(paths)) addTo(this.byPath, path, operation);
      const segments = segmentsOf(operation.route).slice(-MAX_SEGMENTS);
      for (let cut = 1; cut <= segments.length; cut++) {
        const before = segments[cut - 1] ?? "";
        addTo(this.byTail, segments.slice(cut).join("/"), { operation, before: stem(before) });
      }
      if (operation.operationId) addTo(this.byId, idKey(operation.operationId), operation);
    }
  }

  /** `file` declares the route. Its name stands in for a prefix that another file gives. */
  forRoute(route: Route, file: string): Match<Operation>[] {
    const fits = ({ method }: Operation): boolean => route.method === "*" || route.method === method;
    const found = (operations: Operation[], provenance: Provenance): Match<Operation>[] =>
      operations.map((operation) => ({ operation, provenance }));
    const named = route.operationId === undefined ? [] : (this.byId.get(idKey(route.operationId)) ?? []).filter(fits);
    if (named.length > 0) return found(alone(named), "extracted");

    const segments = segmentsOf(route.path);
    const tails = route.isRooted
      ? []
      : (this.byTail.get(segments.join("/")) ?? []).filter((tail) => fits(tail.operation));
    const hints = [route.router, stemOf(file), nameOf(folderOf(file))].map((name) =>
      stem(name.replace(/[._-]?(?:routers?|routes?|controller|views?|api|app|bp|blueprint)$/i, "")),
    );
    const hinted = alone(
      tails.filter(({ before }) => before !== "" && hints.includes(before)).map((tail) => tail.operation),
    );
    if (hinted.length > 0) return found(hinted, "inferred");

    const hasWords = segments.some((segment) => segment !== PARAMETER);
    const exact = (this.byPath.get(segments.join("/")) ?? []).filter(fits);
    if (exact.length > 0) return found(exact, route.isRooted || hasWords ? "extracted" : "inferred");
    for (let cut = 1; USUAL_PREFIX.test(segments[cut - 1] ?? ""); cut++) {
      const shorter = (this.byPath.get(segments.slice(cut).join("/")) ?? []).filter(fits);
      if (shorter.length > 0) return found(shorter, "inferred");
    }
    return hasWords ? found(alone(tails.map((tail) => tail.operation)), "inferred") : [];
  }

  /** The operations whose `operationId` is a function's name, in any case style. One plain word proves nothing. */
  forName(name: string): Match<Operation>[] {
    const operations = /[a-z\d][A-Z]|[a-z\d]_[a-z]/.test(name) ? (this.byId.get(idKey(name)) ?? []) : [];
    return alone(operations).map((operation) => ({ operation, provenance: "inferred" }));
  }
}

/** `/pets/:id`, `/pets/{petId}` and `/pets/<int:id>` all give the same. */
function segmentsOf(path: string): string[] {
  return path
    .replace(/[?#](?!\/|$).*/, "")
    .replace(/(?<=[/.-]):\w+(?:\{[^/]{0,200}\}|\([^/]{0,200}\))?\??|\{[^{}/]*\}|<[^<>/]*>|\*\w*/g, PARAMETER)
    .split("/")
    .filter(Boolean);
}

/** Without the module that some frameworks put first, as in `api.pets.list_pets`. */
function idKey(id: string): string {
  const own = id.slice(id.lastIndexOf(".") + 1);
  return (/[a-z\d][A-Z]|_/.test(own) ? own : id).toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function stem(name: string): string {
  return idKey(name).replace(/s$/, "").replace(/ie$/, "y");
}

function alone<Operation extends Matchable>(operations: Operation[]): Operation[] {
  return [...groupBy(new Set(operations), (operation) => operation.specPath).values()]
    .filter((group) => group.length === 1)
    .flat();
}
