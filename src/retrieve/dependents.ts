// Walks incoming edges: what depends on something, and what depends on that.
import { distinct } from "../model/collections.js";
import type { Provenance, Relation } from "../model/graph.js";
import { compareText } from "../model/paths.js";
import type { Dependent, Dependents, SourceLine, SymbolHit } from "../model/results.js";
import type { Handle, Link, Plane, StoredFile } from "../store/plane.js";
import { Lines, oneLine, plural } from "../text/lines.js";
import { moduleHit, symbolHit } from "./stubs.js";

const MAX_SITES = 5;
const MAX_OVERRIDE_STEPS = 8;

export interface WalkOptions {
  relations: readonly Relation[];
  depth: number;
  includeInferred: boolean;
  includeTests: boolean;
}

/** A dependent, before its details are read. */
export interface Reached {
  handle: Handle;
  path: string;
  key: string | undefined;
  via: Relation;
  distance: number;
  provenance: Provenance;
  /** The handle, or for what no longer exists the id, of what it depends on. */
  target: Handle | string;
  isTest: boolean;
  lines: number[];
}

export interface Walked {
  reached: Reached[];
  /** How many were left out for being guesses, or tests. */
  hidden: { inferred: number; tests: number };
}

/** `known` are dependents at distance 1 that the caller has found by other means. */
export async function walkDependents(
  plane: Plane,
  roots: Handle[],
  options: WalkOptions,
  known: Reached[] = [],
): Promise<Walked> {
  const reached = new Map<Handle, Reached>();
  const hidden = { inferred: new Set<Handle>(), tests: new Set<Handle>() };
  const expanded = new Set<Handle>();
  const starts = new Set(roots);
  // A proved route wins over a guessed one, however much longer it is, so the guesses get a walk of their own.
  for (const allowGuesses of [false, true]) {
    let frontier = new Map(roots.map((root): [Handle, Provenance] => [root, "extracted"]));
    expanded.clear();
    for (let distance = 1; distance <= options.depth && (frontier.size > 0 || distance === 1); distance++) {
      if (allowGuesses && options.relations.includes("calls")) await addOverridden(plane, frontier, expanded);
      for (const handle of frontier.keys()) expanded.add(handle);
      const next = new Map<Handle, Provenance>();
      const consider = (entry: Reached, enclosing?: Handle): void => {
        if (starts.has(entry.handle)) return;
        const isGuess = entry.provenance === "inferred";
        if (isGuess && !allowGuesses) return;
        if (entry.isTest && !options.includeTests) return void hidden.tests.add(entry.handle);
        if (isGuess && !options.includeInferred) return void hidden.inferred.add(entry.handle);
        const earlier = reached.get(entry.handle);
        if (!earlier || isBetter(entry, earlier)) reached.set(entry.handle, entry);
        // Top-level code has no callers. A nested function is reached through the function around it.
        for (const handle of entry.key === undefined ? [] : [entry.handle, enclosing]) {
          if (handle !== undefined && !expanded.has(handle) && next.get(handle) !== "extracted")
            next.set(handle, entry.provenance);
        }
      };
      for (const entry of distance === 1 ? known : []) consider(entry);
      for (const link of await plane.links([...frontier.keys()], "in", options.relations)) {
        // Documents are reported apart.
        if (link.farCategory === "document" && link.farKey === undefined) continue;
        const isGuessedTarget = frontier.get(link.near) === "inferred";
        // Sibling overrides do not depend on each other.
        if (isGuessedTarget && link.rel === "overrides") continue;
        consider(toReached(link, distance, isGuessedTarget ? "inferred" : link.provenance), link.farEnclosing);
      }
      frontier = next;
    }
  }
  const count = (handles: Set<Handle>): number => [...handles].filter((handle) => !reached.has(handle)).length;
  return {
    reached: [...reached.values()].sort(compareReached),
    hidden: { inferred: count(hidden.inferred), tests: count(hidden.tests) },
  };
}

/** A call of a base method or an interface's may run the override. */
async function addOverridden(plane: Plane, frontier: Map<Handle, Provenance>, expanded: Set<Handle>): Promise<void> {
  let methods = [...frontier.keys()];
  for (let step = 0; step < MAX_OVERRIDE_STEPS && methods.length > 0; step++) {
    const bases = (await plane.links(methods, "out", ["overrides"])).map((link) => link.far);
    methods = bases.filter((base) => !frontier.has(base) && !expanded.has(base));
    for (const base of methods) frontier.set(base, "inferred");
  }
}

function toReached(
  { far, farPath, farKey, rel, near, farIsTest, lines }: Link,
  distance: number,
  provenance: Provenance,
): Reached {
  return {
    handle: far,
    path: farPath,
    key: farKey,
    via: rel,
    distance,
    provenance,
    target: near,
    isTest: farIsTest,
    lines,
  };
}

function isBetter(a: Reached, b: Reached): boolean {
  const order =
    Number(a.provenance === "inferred") - Number(b.provenance === "inferred") ||
    a.distance - b.distance ||
    compareText(a.via, b.via) ||
    (a.lines[0] ?? 0) - (b.lines[0] ?? 0);
  return order < 0;
}

function compareReached(a: Reached, b: Reached): number {
  return (
    Number(a.isTest) - Number(b.isTest) ||
    a.distance - b.distance ||
    Number(a.provenance === "inferred") - Number(b.provenance === "inferred") ||
    compareText(a.path, b.path) ||
    (a.lines[0] ?? 0) - (b.lines[0] ?? 0) ||
    compareText(a.key ?? "", b.key ?? "")
  );
}

/** Reads the symbols and call sites of the first `limit` dependents. */
export async function describeDependents(
  plane: Plane,
  { reached, hidden }: Walked,
  limit: number,
  rootFiles: StoredFile[] = [],
): Promise<Dependents> {
  const shown = reached.slice(0, limit);
  const symbols = await plane.symbols(
    shown.flatMap(({ handle, target }) => (typeof target === "number" ? [handle, target] : [handle])),
  );
  const files = [...(await plane.files(shown.map((entry) => entry.path))), ...rootFiles];
  const hits = new Map<Handle, SymbolHit>([
    ...symbols.map((symbol) => [symbol.handle, symbolHit(symbol)] as const),
    ...files.map((file) => [file.handle, moduleHit(file)] as const),
  ]);
  const quote = await lineReader(
    plane,
    shown.map((entry) => entry.path),
  );
  const impacted = shown.map(({ handle, path, via, distance, provenance, target, isTest, lines }): Dependent => {
    const symbol = hits.get(handle) as SymbolHit;
    const sites = (lines.length > 0 ? lines : [symbol.start_line]).slice(
      0,
      limit === Number.POSITIVE_INFINITY ? undefined : MAX_SITES,
    );
    const targetId = typeof target === "string" ? target : (hits.get(target)?.symbol_id ?? "");
    return {
      symbol,
      via,
      distance,
      provenance,
      target: targetId,
      is_test: isTest,
      sites: sites.map((line) => quote(path, line)),
    };
  });
  const pathsOf = (entries: Reached[]): string[] => distinct(entries.map((entry) => entry.path)).sort(compareText);
  return {
    impacted,
    total: reached.length,
    files: pathsOf(reached),
    test_files: pathsOf(reached.filter((entry) => entry.isTest)),
    truncated: shown.length < reached.length,
    notes: [
      ...(hidden.inferred > 0 ? [`${plural(hidden.inferred, "inferred dependent")} left out.`] : []),
      ...(hidden.tests > 0 ? [`${plural(hidden.tests, "test")} left out.`] : []),
    ],
  };
}

export async function lineReader(plane: Plane, paths: string[]): Promise<(path: string, line: number) => SourceLine> {
  const lines = new Map([...(await plane.texts(paths))].map(([path, text]) => [path, new Lines(text)]));
  return (path, line) => ({ path, line, text: oneLine(lines.get(path)?.slice(line) ?? "", 120) });
}
