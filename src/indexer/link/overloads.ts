// Tells functions of one name apart by the number and the types of their parameters.
import type { Chain } from "../../extract/code/facts.js";
import type { Evaluator } from "./evaluator.js";
import { FIT, fitOf, typeIdentity } from "./fit.js";
import type { Site, Unit } from "./unit.js";
import { EXTERNAL, UNKNOWN, type Value } from "./value.js";

/** Overloads are compared in pairs, so larger sets are left undecided. */
export const MAX_COMPARED = 128;

interface Call {
  unit: Unit;
  values: Chain[];
  /** Whether an extension function is called on its receiver, rather than given it as the first argument. */
  hasReceiver: boolean;
}

interface Candidate {
  site: Site;
  wanted: Value[];
  fits: number[];
}

export function accepts({ declaration: { arity } }: Site, count: number): boolean {
  return !arity || (count >= arity[0] && (arity[1] === -1 || count <= arity[1]));
}

/** The overloads that a call may run, each with its copies: declarations of the same signature in other files. */
export function chooseOverloads(evaluator: Evaluator, sites: Site[], call: Call): Site[][] {
  const takesReceiver = ({ declaration }: Site): boolean =>
    !call.hasReceiver && declaration.receiver !== undefined && declaration.static === true;
  if (sites.length > MAX_COMPARED) return sites.map((site) => [site]);
  const counted = sites.filter((site) => accepts(site, call.values.length - Number(takesReceiver(site))));
  if (counted.length < 2) return counted.map((site) => [site]);

  const given = call.values.map((chain) => evaluator.settle(evaluator.evaluate(call.unit, chain)));
  let candidates = counted.map((site): Candidate => {
    const { receiver, parameters = [] } = site.declaration;
    const chains = takesReceiver(site) ? [receiver, ...parameters] : parameters;
    const wanted = given.map((_, at) => evaluator.evaluate(site.unit, chains[at] ?? chains.at(-1)));
    const fits = given.map((value, at) => fitOf(evaluator, value, wanted[at] ?? UNKNOWN));
    // An array may be passed whole to a variadic parameter.
    const last = given.length === chains.length && isVariadic(site) ? given.at(-1) : undefined;
    if (last?.kind === "collection") fits[fits.length - 1] = FIT.subtype;
    return { site, wanted, fits };
  });
  const keep = (test: (candidate: Candidate) => boolean): void => {
    const kept = candidates.filter(test);
    if (kept.length > 0) candidates = kept;
  };
  keep(({ site }) => !counted.some((nearer) => isOverriddenBy(evaluator, site, nearer)));
  keep(({ fits }) => !fits.includes(FIT.no));
  keep(({ site }) => !call.hasReceiver || site.declaration.receiver === undefined);
  const suitsWell = candidates.find(({ site, fits }) => !isVariadic(site) && fits.every((fit) => fit >= FIT.subtype));
  keep(({ site }) => !suitsWell || !isVariadic(site));
  keep((candidate) => !candidates.some((other) => beats(other, candidate)));
  // Of two that suit equally, the one wins that needs neither a default value nor a variadic parameter.
  const plain = candidates.filter(({ site }) => site.declaration.arity?.[1] === given.length);
  keep((candidate) => plain.includes(candidate) || !plain.some((other) => isNoWorse(other, candidate)));

  const groups: Site[][] = [];
  for (const { site } of candidates) {
    const copies = groups.find(([first]) => first && first.unit !== site.unit && isCopy(evaluator, first, site));
    if (copies) copies.push(site);
    else groups.push([site]);
  }
  return groups;
}

/** Of a base type's methods, the one whose parameters a method repeats. A type parameter stands for any type. */
export function overriddenAmong(evaluator: Evaluator, method: Site, others: Site[]): Site | undefined {
  if (others.length > MAX_COMPARED) return undefined;
  const own = signatureOf(evaluator, method);
  const repeats = (other: Site, isExact: boolean): boolean =>
    signatureOf(evaluator, other).every((type, at) => type === own[at] || (!isExact && type === undefined));
  const exact = others.filter((other) => repeats(other, true));
  const ownItems = signatureOf(evaluator, method, itemIdentity);
  const holdsSame = (other: Site): boolean =>
    signatureOf(evaluator, other, itemIdentity).every((type, at) => type === ownItems[at]);
  return exact.find(holdsSame) ?? exact[0] ?? others.find((other) => repeats(other, false));
}

/** What a call gives whichever overload runs. An override in a nearer type may narrow it. */
export function sharedResult(evaluator: Evaluator, overloads: Site[], argumentCount: number): Value {
  const callees = overloads.filter((site) => accepts(site, argumentCount));
  const [first = UNKNOWN, ...others] = callees
    .filter((site) => site.parent === callees[0]?.parent)
    .map((site) => evaluator.evaluate(site.unit, site.declaration.returns));
  if (others.every((other) => other.kind === first.kind && typeIdentity(other) === typeIdentity(first))) return first;
  return [first, ...others].every((value) => value.kind === "external") ? EXTERNAL : UNKNOWN;
}

function isVariadic({ declaration }: Site): boolean {
  return declaration.arity?.[1] === -1;
}

function isNoWorse(a: Candidate, b: Candidate): boolean {
  return a.fits.every((fit, at) => fit >= FIT.loose || typeIdentity(a.wanted[at]) === typeIdentity(b.wanted[at]));
}

function signatureOf(
  evaluator: Evaluator,
  { unit, declaration: { parameters, arity } }: Site,
  identify = typeIdentity,
): unknown[] {
  const count = parameters?.length ?? Math.max(0, ...(arity ?? []));
  return Array.from({ length: count }, (_, at) => identify(evaluator.evaluate(unit, parameters?.[at])));
}

/** The type that an array holds or a pointer points to. */
function itemIdentity(value: Value | undefined): unknown {
  return value?.kind === "collection" ? itemIdentity(value.item) : typeIdentity(value);
}

function isOverriddenBy(evaluator: Evaluator, site: Site, nearer: Site): boolean {
  if (!site.parent || !nearer.parent || site.parent === nearer.parent) return false;
  if (site.declaration.arity?.[1] !== nearer.declaration.arity?.[1]) return false;
  const inherits = evaluator.hierarchy.lineage(nearer.parent).parts.includes(site.parent);
  return inherits && overriddenAmong(evaluator, nearer, [site]) !== undefined;
}

function isCopy(evaluator: Evaluator, a: Site, b: Site): boolean {
  const [own, other] = [signatureOf(evaluator, a), signatureOf(evaluator, b)];
  const isPlain = a.declaration.receiver === undefined && b.declaration.receiver === undefined;
  return isPlain && own.length === other.length && own.every((type, at) => type === other[at]);
}

/** Whether `a` certainly suits some argument better than `b` does, and none worse. */
function beats(a: Candidate, b: Candidate): boolean {
  let isBetter = false;
  for (const [at, fit] of a.fits.entries()) {
    const other = b.fits[at] ?? FIT.maybe;
    if (fit === other && typeIdentity(a.wanted[at]) === typeIdentity(b.wanted[at])) continue;
    if (fit < other || (other === FIT.maybe && fit < FIT.subtype)) return false;
    isBetter ||= fit > other;
  }
  return isBetter;
}
