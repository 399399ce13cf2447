// How well a value suits a declared type, as far as can be told without the foreign types' own declarations.
import { isCallable, LAMBDA_TYPE } from "../../extract/code/facts.js";
import { wordSet } from "../../model/collections.js";
import type { Evaluator } from "./evaluator.js";
import type { Site } from "./unit.js";
import type { Value } from "./value.js";

/** From `loose` upwards the value certainly suits, and a higher fit is the more specific. */
export const FIT = { no: 0, maybe: 1, loose: 2, subtype: 3, exact: 4 } as const;

const TOP_TYPE = "object";
const NUMBERS = ["byte", "short", "int", "long", "float", "double"];
const PRIMITIVES = new Set([...NUMBERS, "string", "boolean", "char"]);
const BASES = new Map([
  ["string", wordSet("charsequence comparable serializable icomparable ienumerable")],
  ["int", wordSet("number comparable serializable icomparable iformattable decimal uint ulong")],
  ["boolean", wordSet("comparable serializable icomparable")],
  ["class", wordSet("type annotatedelement genericdeclaration")],
  ["kclass", wordSet("kclassifier kannotatedelement")],
]);
const SYNONYMS = new Map([
  ["integer", "int"],
  ["character", "char"],
  ["bool", "boolean"],
]);

/** Equal for two values of one type, and undefined where the type is unknown or a type parameter. */
export function typeIdentity(value: Value | undefined): unknown {
  if (value?.kind === "collection") return value.kind;
  if (value?.kind === "instance") return value.type.declaration.name === "" ? undefined : identityOf(value.type);
  return value?.kind === "external" ? value.typeName : undefined;
}

export function fitOf(evaluator: Evaluator, given: Value, wanted: Value): number {
  const wantedName = foreignName(wanted);
  const isAnonymous = wanted.kind === "instance" && wanted.type.declaration.name === "";
  if (wanted.kind === "unknown" || wantedName === TOP_TYPE) return FIT.loose;
  if (isFunction(wanted))
    return isFunction(given) ? FIT.subtype : typeIdentity(given) === undefined ? FIT.maybe : FIT.no;
  if (isAnonymous) return FIT.maybe;
  if (isFunction(given)) {
    const isClass = wanted.kind === "instance" && wanted.type.declaration.kind !== "interface";
    return isClass || wanted.kind === "collection" || PRIMITIVES.has(wantedName ?? "") ? FIT.no : FIT.maybe;
  }
  if (given.kind === "instance") {
    const { types, leavesProject } = evaluator.hierarchy.lineage(given.type);
    if (wanted.kind !== "instance") return leavesProject && !PRIMITIVES.has(wantedName ?? "") ? FIT.maybe : FIT.no;
    // The nearer a base, the better it fits.
    const distance = types.findIndex((type) => identityOf(type) === identityOf(wanted.type));
    return distance < 0 ? FIT.no : FIT.subtype + 1 / (distance + 1);
  }
  if (given.kind === "collection") {
    if (wanted.kind === "collection") return Math.min(FIT.loose, fitOf(evaluator, given.item, wanted.item));
    return wanted.kind === "instance" || PRIMITIVES.has(wantedName ?? "") ? FIT.no : FIT.maybe;
  }
  const givenName = foreignName(given);
  if (givenName === undefined) return FIT.maybe;
  // A boxed value suits its primitive, but less well than its own type.
  if (givenName === wantedName) return typeIdentity(given) === typeIdentity(wanted) ? FIT.exact : FIT.exact - 0.1;
  return wanted.kind === "instance" ? FIT.no : foreignFit(givenName, wantedName);
}

/** The parts of a partial type share their full name. */
function identityOf(type: Site): unknown {
  return type.declaration.namespace === undefined ? type : `.${type.declaration.namespace}`;
}

function foreignFit(given: string, wanted: string | undefined): number {
  if (given === TOP_TYPE) return FIT.no;
  const bases = BASES.get(NUMBERS.includes(given) ? "int" : given);
  if (wanted !== undefined && bases?.has(wanted)) return FIT.subtype;
  if (wanted === undefined || !PRIMITIVES.has(wanted)) return bases ? FIT.no : FIT.maybe;
  const widening = NUMBERS.indexOf(wanted) - NUMBERS.indexOf(given === "char" ? "short" : given);
  const isNumber = given === "char" || NUMBERS.includes(given);
  return isNumber && widening > 0 ? FIT.subtype + 1 / (widening + 1) : FIT.no;
}

function foreignName(value: Value): string | undefined {
  const name = value.kind === "external" ? value.typeName?.toLowerCase() : undefined;
  return name && (SYNONYMS.get(name) ?? name);
}

function isFunction(value: Value): boolean {
  if (value.kind === "instance") return isCallable(value.type.declaration);
  if (value.kind === "declared") return value.sites.every((site) => site.declaration.name === "");
  return foreignName(value) === LAMBDA_TYPE;
}
