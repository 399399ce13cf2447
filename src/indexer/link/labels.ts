// Tells overloads apart by their argument labels, in languages where those are part of a function's name.
import { MARK } from "../../extract/code/expression.js";
import { type Chain, LABEL } from "../../extract/code/facts.js";
import type { Site } from "./unit.js";

/** The functions that take these arguments. Failing any, whatever else has the name, such as a closure in a field. */
export function withLabels(sites: Site[], given: string[] | undefined): Site[] {
  if (!given) return sites;
  const fitting = sites.filter(({ declaration: { labels } }) => labels && fits(labels, given));
  if (fitting.length === 0) return sites.filter((site) => !site.declaration.labels);
  const preferred = given.at(-1) === LABEL.trailing ? fitting.filter(endsWithFunction) : [];
  return preferred.length > 0 ? preferred : fitting;
}

export function parameterLabelled(
  { declaration: { labels = [], parameters } }: Site,
  label: string,
): Chain | undefined {
  return parameters?.[labels.findIndex((entry) => bare(entry) === label)];
}

/** A function type is an anonymous declaration, which a chain names in one step. */
function endsWithFunction({ declaration }: Site): boolean {
  const last = declaration.parameters?.at(-1);
  return last?.[0] === MARK.declaration && !last.includes(" ");
}

function bare(label: string): string {
  return mayBeLeftOut(label) ? label.slice(0, -1) : label;
}

function fits(declared: string[], given: string[]): boolean {
  let next = 0;
  for (const [position, entry] of declared.entries()) {
    if (given[next] === LABEL.trailing) {
      const [left, closures] = [declared.slice(position), given.length - next];
      return closures <= left.length && closures >= left.filter((label) => !mayBeLeftOut(label)).length;
    }
    if (given[next] === bare(entry)) {
      next++;
      while (entry.endsWith(LABEL.repeated) && given[next] === LABEL.none) next++;
    } else if (!mayBeLeftOut(entry)) return false;
  }
  return next === given.length;
}

function mayBeLeftOut(label: string): boolean {
  return label.endsWith(LABEL.optional) || label.endsWith(LABEL.repeated);
}
