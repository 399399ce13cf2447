// Chooses which declarations a resolved reference is an edge to.
import { ANY_ARGUMENTS, isCallable, isModule, isType, type Reference } from "../../extract/code/facts.js";
import { folderOf } from "../../model/paths.js";
import { isTestPath } from "../../model/roles.js";
import { type Evaluator, valueSites } from "./evaluator.js";
import { withLabels } from "./labels.js";
import { accepts, chooseOverloads, MAX_COMPARED } from "./overloads.js";
import type { Site, Unit } from "./unit.js";
import type { Value } from "./value.js";

/** Each group holds the candidates for one edge. Several in a group are guesses. */
export function targetsOf(evaluator: Evaluator, unit: Unit, reference: Reference, found: Value): Site[][] {
  const value = evaluator.defaultOf(found);
  const { rel, argumentCount } = reference;
  if (rel === "calls") return callTargets(evaluator, unit, value, reference);
  if (value.kind === "instance") return rel === "uses" ? [] : [[value.type]];
  if (found.kind === "file" && rel === "uses") return [];
  if (value.kind !== "declared") return [];
  const types = value.sites.filter((site) => isType(site.declaration));
  // Where a field and a method share a name, a bare name means the field.
  const meant = value.sites.filter((site) => isCallable(site.declaration) === (argumentCount !== undefined));
  const others = unit.language.overloads && meant.length > 0 ? meant : value.sites;
  const sites = narrow(
    types.length > 0 ? types : others,
    unit,
    argumentCount === ANY_ARGUMENTS ? undefined : argumentCount,
  );
  return [sites.map((site) => evaluator.hierarchy.extendedBy(site))];
}

function callTargets(evaluator: Evaluator, unit: Unit, value: Value, reference: Reference): Site[][] {
  const { argumentCount, labels, arguments: values } = reference;
  const choose = (sites: Site[]): Site[] => {
    if (!values) return narrow(sites, unit, argumentCount);
    const hasReceiver = value.kind === "declared" && value.hasReceiver === true;
    const overloads = chooseOverloads(evaluator, sites, { unit, values, hasReceiver });
    return overloads.flatMap((copies) => narrow(copies, unit, undefined));
  };
  if (value.kind === "instance") return value.inheritedOnly ? [choose(evaluator.callees(value))] : [];
  if (value.kind !== "declared") return [];
  if (values && value.sites.length > MAX_COMPARED) return [value.sites];
  const sites = withLabels(valueSites(value.sites), labels);
  const functions = sites.filter((site) => isCallable(site.declaration) && site.declaration.value === undefined);
  if (functions.length > 0) return [choose(functions)];
  const named = narrow(sites, unit, undefined).map((site) => evaluator.hierarchy.extendedBy(site));
  // A type runs its constructor, and a variable the function or type that it holds.
  const held = evaluator.settle(value);
  if (held.kind !== "declared" || sites.length === 0) return [named];
  const heldTypes = held === value ? [] : valueSites(held.sites).filter((site) => isType(site.declaration));
  return [named, narrow(heldTypes, unit, undefined), choose(withLabels(evaluator.callees(held), labels))];
}

function narrow(candidates: Site[], from: Unit, argumentCount: number | undefined): Site[] {
  const hidesTests = from.language.hidesTests && !isTestPath(from.path);
  let sites = hidesTests ? candidates.filter((site) => !isTestPath(site.unit.path)) : candidates;
  const keep = (test: (site: Site) => boolean): void => {
    const kept = sites.length > 1 ? sites.filter(test) : sites;
    if (kept.length > 0) sites = kept;
  };
  const [first] = sites;
  if (!first || sites.length === 1) return sites;
  const { overloads } = first.unit.language;
  if (!overloads && sites.every((site) => site.parent?.declaration.extension)) {
    // A type's own method hides a trait's. Between traits, as with several `From`, only the arguments could choose.
    keep((site) => !site.parent?.declaration.bases?.length);
    if (sites[0]?.parent?.declaration.bases?.length) return sites;
  }
  keep((site) => site.declaration.key !== undefined);
  if (overloads && argumentCount !== undefined) {
    // Default arguments may be written on the prototype alone.
    const prototypes = sites.filter((site) => site.declaration.stub && accepts(site, argumentCount));
    const counts = new Set(prototypes.map((site) => site.declaration.arity?.[1]));
    keep((site) => accepts(site, argumentCount) || counts.has(site.declaration.arity?.[1]));
    keep((site) => site.declaration.arity?.[1] !== -1);
  }
  // Members come nearest type first, and an override hides what it overrides.
  const nearest = sites[0]?.parent;
  if (nearest && isType(nearest.declaration)) keep((site) => site.parent?.topic === nearest.topic);
  keep((site) => !site.declaration.stub);
  // Overloads that differ only in their types are equally likely, wherever they lie.
  if (first.declaration.labels) return sites;
  keep((site) => site.unit === from);
  if (sites.some((site) => site.unit !== sites[0]?.unit)) {
    const home = `${folderOf(from.path)}/`;
    const closest = Math.max(...sites.slice(0, 1000).map((site) => sharedDepth(site.unit.path, home)));
    keep((site) => sharedDepth(site.unit.path, home) === closest);
  }
  // Without overloads, repeats in a file are one thing written twice, as a getter and a setter are. So are a type's parts.
  const isOneThing = overloads
    ? !sites.some((site) => isCallable(site.declaration))
    : sites.every((site) => site.unit === sites[0]?.unit);
  return isOneThing || sites.every((site) => isOpenPart(site)) ? sites.slice(0, 1) : sites;
}

function isOpenPart({ declaration, unit }: Site): boolean {
  return unit.language.openTypes === true && (isType(declaration) || isModule(declaration));
}

/** How many folders a path shares with `home`, which ends in "/", and one more if it lies right in it. */
function sharedDepth(path: string, home: string): number {
  const own = `${folderOf(path)}/`;
  let depth = 0;
  for (let at = 0; at < own.length && own[at] === home[at]; at++) if (own[at] === "/") depth++;
  return depth + (own === home ? 1 : 0);
}
