// Where all files share one namespace, as in C, what a file includes tells which of several namesakes it means.
import { unescapePart } from "../../extract/code/expression.js";
import { INCLUDE, isCallable } from "../../extract/code/facts.js";
import type { Evaluator } from "./evaluator.js";
import type { Site, Unit } from "./unit.js";

const MAX_INCLUDED_FILES = 500;

/** Functions are left alone: they are defined in files that nobody includes. */
export function preferIncluded(evaluator: Evaluator, unit: Unit, sites: Site[]): Site[] {
  if (!evaluator.catalog.membersOf(unit.root, INCLUDE)) return sites;
  const defined = sites.filter(({ declaration }) => !declaration.stub);
  if (defined.length < 2 || defined.some((site) => isCallable(site.declaration))) return sites;
  const included = evaluator.catalog.remember(`${INCLUDE}\0${unit.path}`, () => includedBy(evaluator, unit));
  const visible = defined.filter((site) => included.has(site.unit.path));
  return visible.length > 0 ? visible : sites;
}

function includedBy({ catalog }: Evaluator, start: Unit): Set<string> {
  const paths = new Set([start.path]);
  for (const path of paths) {
    const unit = catalog.unit(path);
    if (!unit || paths.size > MAX_INCLUDED_FILES) continue;
    for (const { declaration } of catalog.membersOf(unit.root, INCLUDE) ?? []) {
      const target = unit.language.resolveModule?.(unescapePart(declaration.value?.slice(1) ?? ""), path, catalog);
      if (typeof target === "object" && "file" in target) paths.add(target.file);
    }
  }
  return paths;
}
