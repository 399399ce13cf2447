// What lies one or two edges from a pack's pages and symbols, most useful first.

import { distinct, groupBy } from "../../model/collections.js";
import type { PackNeighbour } from "../../model/context-pack.js";
import { nodeId } from "../../model/ids.js";
import { rounded } from "../../model/numbers.js";
import { compareText } from "../../model/paths.js";
import type { Handle, Link, Plane, StoredFile } from "../../store/plane.js";
import { oneLine } from "../../text/lines.js";
import { overlaps } from "./passages.js";
import type { Chosen } from "./primary.js";
import { type Home, packId } from "./wiki.js";

const MAX_NEIGHBOURS = 20;
const SUMMARY_LENGTH = 100;
/** Each further neighbour of one node in one direction counts less, so that no hub fills the list. */
const REPEAT_DECAY = 0.8;
const DISTANCE_DECAY = 0.6;
const WEIGHTS: Record<string, number> = { handles: 1, supersedes: 1, requires: 0.9, calls: 0.8, uses: 0.55 };
const USUAL_WEIGHT = 0.7;
const IMPORT_WEIGHT = 0.35;

interface Node {
  id: string;
  score: number;
  isDocument: boolean;
}

interface Step {
  link: Link;
  from: Node;
  direction: PackNeighbour["direction"];
  score: number;
}

export interface NeighbourRules {
  homeOf(path: string): Home;
  /** The score of every file that bears on the task. */
  relevance: Map<string, number>;
  isWithheld(file: StoredFile): boolean;
}

/** Also gives the reason `graph-neighbor` to the pages that are linked with each other. */
export async function neighboursAround(
  plane: Plane,
  chosen: Chosen[],
  depth: number,
  rules: NeighbourRules,
): Promise<PackNeighbour[]> {
  let frontier = new Map<Handle, Node>();
  for (const { page, evidence, shown } of chosen) {
    frontier.set(evidence.file.handle, {
      id: page.id,
      score: page.score,
      isDocument: evidence.file.category === "document",
    });
    for (const symbol of shown)
      frontier.set(symbol.handle, { id: nodeId(symbol), score: page.score, isDocument: false });
  }
  const byPath = new Map(chosen.map((one) => [one.evidence.file.path, one]));
  const seen = new Set(frontier.keys());
  const neighbours: PackNeighbour[] = [];
  for (let distance = 1; distance <= depth; distance++) {
    const steps = await stepsFrom(plane, frontier, rules.relevance);
    for (const { link } of distance === 1 ? steps : []) {
      const reasons = byPath.get(link.farPath)?.page.reasons;
      const isOwn = [byPath.get(link.farPath)?.evidence.file, ...(byPath.get(link.farPath)?.shown ?? [])].some(
        (node) => node?.handle === link.near,
      );
      if (reasons && !isOwn && !reasons.includes("graph-neighbor")) reasons.push("graph-neighbor");
    }
    const best = diversified(steps.filter(({ link }) => !seen.has(link.far))).slice(0, MAX_NEIGHBOURS * 2);
    const files = new Map(
      (await plane.files(distinct(best.map(({ link }) => link.farPath)))).map((file) => [file.path, file]),
    );
    const symbols = new Map(
      (await plane.symbols(best.map(({ link }) => link.far))).map((symbol) => [symbol.handle, symbol]),
    );
    frontier = new Map();
    for (const { link, from, direction, score } of best) {
      const [file, symbol] = [files.get(link.farPath), symbols.get(link.far)];
      const isQuoted =
        symbol &&
        byPath.get(symbol.path)?.page.chunks.some((chunk) => overlaps(chunk, symbol.startLine, symbol.startLine));
      if (!file || isQuoted || rules.isWithheld(file)) continue;
      const isDocument = file.category === "document";
      const to = symbol ? nodeId(symbol) : packId(rules.homeOf(file.path), file);
      const isWikilink = link.rel === "references" && isDocument && from.isDocument;
      const line = file.api ? undefined : direction === "incoming" ? link.lines[0] : symbol?.startLine;
      neighbours.push({
        from: from.id,
        to,
        direction,
        distance,
        score: rounded(score, 2),
        ...(isWikilink ? { reason: "wikilink" } : { reason: "relation", relationType: link.rel }),
        ...(line && { line }),
        summary: oneLine(symbol?.signature ?? file.summary, SUMMARY_LENGTH),
        ...(link.provenance !== "extracted" && { provenance: link.provenance }),
        ...(file.draft && { draft: true }),
      });
      seen.add(link.far);
      if (frontier.size < MAX_NEIGHBOURS / 2)
        frontier.set(link.far, { id: to, score: score * DISTANCE_DECAY, isDocument });
    }
  }
  return neighbours.sort((a, b) => b.score - a.score).slice(0, MAX_NEIGHBOURS);
}

async function stepsFrom(plane: Plane, nodes: Map<Handle, Node>, relevance: Map<string, number>): Promise<Step[]> {
  const steps: Step[] = [];
  for (const direction of ["outgoing", "incoming"] as const) {
    for (const link of await plane.links([...nodes.keys()], direction === "outgoing" ? "out" : "in")) {
      // A page's citations already name those files, with their lines.
      if (link.farCategory === "tag" || (link.rel === "cites" && direction === "outgoing")) continue;
      const from = nodes.get(link.near) as Node;
      const isImport = link.rel === "references" && !from.isDocument && link.farCategory !== "document";
      const weight = isImport ? IMPORT_WEIGHT : (WEIGHTS[link.rel] ?? USUAL_WEIGHT);
      const doubt =
        (link.provenance === "inferred" ? 0.7 : 1) * (link.farIsTest ? 0.7 : 1) * (direction === "incoming" ? 0.95 : 1);
      const score = from.score * weight * doubt * (0.75 + 0.25 * (relevance.get(link.farPath) ?? 0));
      steps.push({ link, from, direction, score });
    }
  }
  return steps;
}

/** Best first, each far end once. Ties go by name, since handles differ from one build to the next. */
function diversified(steps: Step[]): Step[] {
  const byScore = (a: Step, b: Step): number =>
    b.score - a.score ||
    compareText(a.link.farPath, b.link.farPath) ||
    compareText(a.link.farKey ?? "", b.link.farKey ?? "") ||
    compareText(`${a.from.id} ${a.link.rel}`, `${b.from.id} ${b.link.rel}`);
  const decayed = [
    ...groupBy(steps, ({ from, direction, link }) => `${from.id} ${direction} ${link.rel}`).values(),
  ].flatMap((group) =>
    group
      .sort(byScore)
      .slice(0, MAX_NEIGHBOURS * 2)
      .map((step, rank) => ({ ...step, score: step.score * REPEAT_DECAY ** rank })),
  );
  return [...groupBy(decayed.sort(byScore), ({ link }) => link.far).values()].flatMap((group) => group.slice(0, 1));
}
