// Extension functions, which are called like members but found like plain names.
import { isCallable } from "../../extract/code/facts.js";
import type { Evaluator } from "./evaluator.js";
import { FIT, fitOf } from "./fit.js";
import { isDistinctive, offerKey, type Site, type Unit } from "./unit.js";
import type { Value } from "./value.js";

/** Adds to a value's member `name` the extensions that a file sees and that suit the value. */
export function withExtensions(evaluator: Evaluator, unit: Unit, owner: Value, name: string, member: Value): Value {
  const offered = evaluator.catalog.offered(offerKey.extensionFunction(unit.family, name));
  if (offered.length === 0) return member;
  const given = evaluator.settle(owner);
  if (given.kind !== "instance" && given.kind !== "external" && given.kind !== "collection") return member;
  const rated = offered
    .filter((site) => isSeenFrom(evaluator, unit, site))
    .map((site) => {
      const wanted = evaluator.evaluate(site.unit, site.declaration.receiver);
      const fit = fitOf(evaluator, given, wanted);
      // A foreign type may have a member of its own under a common name.
      const isPlausible = (wanted.kind !== "instance" || wanted.type.declaration.name === "") && isDistinctive(name);
      return { site, fit: fit === FIT.maybe && !isPlausible ? FIT.no : fit };
    })
    .filter(({ fit }) => fit !== FIT.no);
  if (rated.length === 0) return member;
  const bestFits = new Map<string, number>();
  const shapeOf = ({ declaration }: Site): string => `${isCallable(declaration)} ${declaration.arity}`;
  for (const { site, fit } of rated) bestFits.set(shapeOf(site), Math.max(fit, bestFits.get(shapeOf(site)) ?? 0));
  const sites = rated.filter(({ site, fit }) => fit === bestFits.get(shapeOf(site))).map(({ site }) => site);
  return {
    kind: "declared",
    sites: [...(member.kind === "declared" ? member.sites : []), ...sites],
    hasReceiver: true,
  };
}

/** An extension is in view if it, or the static class that holds it, can be named. */
function isSeenFrom(evaluator: Evaluator, unit: Unit, site: Site): boolean {
  if (site.unit === unit) return true;
  return [site, site.declaration.static ? site.parent : undefined].some((named) => {
    const found = named && evaluator.names.inScope(unit.mainScope, named.declaration.name);
    return named && found?.kind === "declared" && found.sites.includes(named);
  });
}
