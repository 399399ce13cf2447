// An operation that takes an id is of no use to someone who has only a name. This adds the one that looks the id up.
import { distinct } from "../../model/collections.js";
import type { Plane, StoredFile } from "../../store/plane.js";
import { routeWords } from "../../text/path-terms.js";
import { termsOf } from "../../text/terms.js";
import { noEvidence } from "./evidence.js";
import type { Ranked } from "./rank.js";
import { totalOf } from "./signals.js";

const LEADER_COUNT = 5;
/** Of the score of the operation that needs it, which it should follow. */
const SHARE = 0.99;
const SEARCHING = new Set(termsOf("search find lookup query"));

export async function withSuppliers(plane: Plane, ranked: Ranked[]): Promise<Ranked[]> {
  const needy = ranked.slice(0, LEADER_COUNT).flatMap(({ evidence: { file }, score }) => {
    const resource = file.api?.kind === "operation" ? resourceOf(file.api.key) : undefined;
    return file.api && resource ? { spec: file.api.spec, resource, score } : [];
  });
  const byPath = new Map(ranked.map((hit) => [hit.evidence.file.path, hit]));
  for (const spec of distinct(needy.map((need) => need.spec))) {
    const pages = (await plane.apiPages(spec)).filter(
      ({ api }) => api && !api.deprecated && /^GET [^{]*$/.test(api.key),
    );
    for (const { resource, score } of needy.filter((need) => need.spec === spec)) {
      const supplier = supplierOf(resource, pages);
      if (!supplier) continue;
      const { evidence = noEvidence(supplier), score: own = 0, signals = {} } = byPath.get(supplier.path) ?? {};
      const lifted = score * SHARE;
      if (lifted <= own) continue;
      const total = totalOf(signals);
      const supplies = own > 0 ? (total * (lifted - own)) / own : 1;
      byPath.set(supplier.path, { evidence, score: lifted, signals: { ...signals, supplies } });
    }
  }
  return [...byPath.values()].sort((a, b) => b.score - a.score);
}

/** What the first parameter of a route identifies: `pet` for `/pets/{id}/photos`. */
function resourceOf(key: string): string | undefined {
  return key.includes("{") ? termsOf(routeWords(key.slice(0, key.indexOf("{"))).at(-1) ?? "").at(-1) : undefined;
}

/** A search for that resource, or else a search for anything, or else its list. */
function supplierOf(resource: string, pages: StoredFile[]): StoredFile | undefined {
  const routes = pages
    .map((page) => ({ page, terms: routeWords(page.api?.key ?? "").map((word) => termsOf(word).at(-1) ?? "") }))
    .sort((a, b) => a.terms.length - b.terms.length);
  const searches = routes.filter(({ terms }) => terms.some((term) => SEARCHING.has(term)));
  const found =
    searches.find(({ terms }) => terms.includes(resource)) ??
    searches.find(({ terms }) => terms.every((term) => SEARCHING.has(term))) ??
    routes.find(({ terms }) => terms.at(-1) === resource);
  return found?.page;
}
