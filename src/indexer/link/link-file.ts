import { lastName, MARK } from "../../extract/code/expression.js";
import type { Reference } from "../../extract/code/facts.js";
import { addTo } from "../../model/collections.js";
import type { Edge } from "../../model/graph.js";
import { isTestPath } from "../../model/roles.js";
import type { Catalog } from "./catalog.js";
import { EdgeSet } from "./edge-set.js";
import { Evaluator } from "./evaluator.js";
import { impliedEdges } from "./overrides.js";
import { targetsOf } from "./targets.js";
import { isDistinctive, offerKey, type Site, type Unit } from "./unit.js";
import { UNKNOWN, type Value } from "./value.js";

export interface FileLinks {
  edges: Edge[];
  /** For each called name that led nowhere, the lines of those calls. */
  unresolved: Map<string, number[]>;
  /** What the result depends on. */
  topics: Set<number>;
}

/** More candidates than this are no longer worth an edge each. */
const MAX_GUESSES = 6;

/** Resolves one file's references against the whole project. */
export function linkFile(catalog: Catalog, unit: Unit, references: Reference[]): FileLinks {
  catalog.takeTopics();
  const evaluator = new Evaluator(catalog, unit.language);
  const edges = new EdgeSet(unit);
  const unresolved = new Map<string, number[]>();
  const importedNamespaces = new Map<string, number[]>();

  for (const reference of references) {
    const { rel, target, lines } = reference;
    const from = unit.sites[reference.from] as Site;
    const found = evaluator.evaluate(unit, target);
    const value = found.kind === "external" && mayBeAmbient(catalog, unit, target) ? UNKNOWN : found;
    if (rel === "references") {
      if (value.kind === "namespace") importedNamespaces.set(value.name, lines);
      for (const path of importedFiles(evaluator, unit, target, value)) edges.addImport(path, lines);
      continue;
    }
    let isResolved = value.kind !== "unknown" && value.kind !== "missing";
    const groups = targetsOf(evaluator, unit, reference, value);
    // No overload takes these arguments.
    if (reference.arguments && groups[0]?.length === 0) isResolved = false;
    for (const sites of groups) {
      if (sites.length > MAX_GUESSES) isResolved = false;
      else for (const site of sites) edges.add(from, site, rel, sites.length === 1 ? "extracted" : "inferred", lines);
    }
    const name = isResolved || rel !== "calls" ? undefined : lastName(target);
    if (name === undefined) continue;
    const guess = value.kind === "unknown" ? onlyMethodNamed(catalog, unit, name) : undefined;
    if (guess) edges.add(from, guess, rel, "inferred", lines);
    else for (const line of lines) addTo(unresolved, name, line);
  }

  // An import of a namespace leads to those of its files that are used.
  for (const used of importedNamespaces.size > 0 ? edges.provedTargets() : []) {
    let top = used;
    while (top.parent && top.declaration.kind !== "mod") top = top.parent;
    const { namespace } = catalog.touch(top).declaration;
    const lines = namespace === undefined ? undefined : importedNamespaces.get(namespace);
    if (lines) edges.addImport(used.unit.path, lines);
  }
  for (const site of unit.sites) {
    for (const { from, to, rel, isGuess } of impliedEdges(evaluator, site)) {
      edges.add(from, to, rel, isGuess ? "inferred" : "extracted", []);
    }
  }
  for (const { to, provenance, lines } of unit.language.implicitImports ? edges.list() : []) {
    if (provenance === "extracted" && lines.length > 0) edges.addImport(to.path, lines.slice(0, 1));
  }
  return { edges: edges.list(), unresolved, topics: catalog.takeTopics() };
}

/** The file that an import names: the module itself, the module that a name is taken from, or a type's file. */
function importedFiles(evaluator: Evaluator, unit: Unit, chain: string, value: Value): string[] {
  if (value.kind === "file") return [value.file];
  const cut = chain.lastIndexOf(" ");
  const base = chain[cut + 1] === MARK.member ? evaluator.evaluate(unit, chain.slice(0, cut)) : undefined;
  if (base?.kind === "file") return [base.file];
  return value.kind === "declared" ? value.sites.slice(0, 1).map((site) => site.unit.path) : [];
}

function mayBeAmbient(catalog: Catalog, unit: Unit, chain: string): boolean {
  const name = unit.language.ambientFunctions ? lastName(chain) : undefined;
  return name !== undefined && catalog.offerCount(offerKey.distinctiveMethod(unit.family, name)) > 0;
}

function onlyMethodNamed(catalog: Catalog, unit: Unit, name: string): Site | undefined {
  const key = offerKey.distinctiveMethod(unit.family, name);
  if (!isDistinctive(name) || catalog.offerCount(key) !== 1) return undefined;
  const [site, another] = catalog.offered(key);
  return site && !another && (isTestPath(unit.path) || !isTestPath(site.unit.path)) ? site : undefined;
}
