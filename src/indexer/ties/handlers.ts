// Finds the code that serves an operation.
import type { ApiTies } from "../../extract/ties.js";
import { distinct } from "../../model/collections.js";
import type { NodeRef, Provenance } from "../../model/graph.js";
import type { Catalog } from "../link/catalog.js";
import { onlySymbol, publicSymbols } from "./mentioned.js";

type Operation = NonNullable<ApiTies["operation"]>;

export interface Handler {
  node: NodeRef;
  provenance: Provenance;
  lines: number[];
}

export function handlersOf(catalog: Catalog, operation: Operation): Handler[] {
  return namedLike(catalog, operation.operationId);
}

/** The one function that bears the operation's id, as each language would spell it. */
function namedLike(catalog: Catalog, operationId: string | undefined): Handler[] {
  const words = operationId?.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g)?.map((word) => word.toLowerCase()) ?? [];
  if (operationId === undefined || words.length < 2) return [];
  const pascal = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  const camel = pascal.charAt(0).toLowerCase() + pascal.slice(1);
  const symbol = onlySymbol(
    distinct([operationId, camel, pascal, words.join("_")])
      .flatMap((name) => publicSymbols(catalog, name))
      .filter(({ kind }) => kind === "function" || kind === "method"),
  );
  return symbol ? [{ node: symbol, provenance: "inferred", lines: [] }] : [];
}
