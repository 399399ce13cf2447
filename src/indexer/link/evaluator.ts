// Follows a chain to what it names. One evaluator serves one file, so that its results, and the topics that it
// reports, never depend on which files were linked before.
import { lastCut, lastName, MARK, unescapePart } from "../../extract/code/expression.js";
import { CALL_SIGNATURE, type Chain, DEFAULT_EXPORT, isCallable, isModule, isType } from "../../extract/code/facts.js";
import type { Language, ModuleTarget } from "../../extract/code/language.js";
import { cached } from "../../model/collections.js";
import type { Catalog } from "./catalog.js";
import { withExtensions } from "./extensions.js";
import { Hierarchy } from "./hierarchy.js";
import { preferIncluded } from "./includes.js";
import { parameterLabelled, withLabels } from "./labels.js";
import { Names } from "./names.js";
import { sharedResult } from "./overloads.js";
import type { Site, Unit } from "./unit.js";
import { collectionMethod, EXTERNAL, isOpaque, MISSING, UNKNOWN, type Value } from "./value.js";

const MAX_DEPTH = 120;
const MAX_INDIRECTIONS = 12;
const PENDING: Value = { kind: "unknown" };
const newValues = (): Map<Chain, Value> => new Map();

export class Evaluator {
  readonly catalog: Catalog;
  readonly names: Names;
  readonly hierarchy: Hierarchy;
  private readonly values = new Map<Unit, Map<Chain, Value>>();
  private readonly language: Language;
  private depth = 0;
  /** How many of the chains under way are a head alone. */
  private openHeads = 0;

  constructor(catalog: Catalog, language: Language) {
    this.language = language;
    this.catalog = catalog;
    this.names = new Names(this);
    this.hierarchy = new Hierarchy(this);
  }

  evaluate(unit: Unit, chain: Chain | undefined): Value {
    if (chain === undefined) return UNKNOWN;
    const values = cached(this.values, unit, newValues);
    const known = values.get(chain);
    if (known) return known === PENDING ? UNKNOWN : known;
    if (this.depth > MAX_DEPTH) return UNKNOWN;
    // A cycle meets this entry and ends.
    values.set(chain, PENDING);
    this.depth++;
    const cut = lastCut(chain);
    if (cut < 0) this.openHeads++;
    let value = cut < 0 ? this.head(unit, chain) : this.extend(unit, chain.slice(0, cut), chain.slice(cut + 1));
    if (value.kind === "declared" && value.sites.length > 1)
      value = { ...value, sites: preferIncluded(this, unit, value.sites) };
    this.depth--;
    if (cut < 0) this.openHeads--;
    // Looking up `a` may pass through `using namespace a::b`, which must get another try once `a` is known.
    if (cut >= 0 && this.openHeads > 0 && values.get(chain.slice(0, chain.indexOf(" "))) === PENDING)
      values.delete(chain);
    else values.set(chain, value);
    return value;
  }

  /** Looks through variables, properties and type aliases to what they hold. */
  settle(start: Value): Value {
    let value = start;
    for (let hops = 0; value.kind === "declared"; hops++) {
      const sites = valueSites(value.sites);
      if (sites.some(standsForItself)) return value;
      if (hops === MAX_INDIRECTIONS) return UNKNOWN;
      value = this.firstKnown(sites, (site) => site.declaration.value);
    }
    return value;
  }

  /** The type that a value is, or is an instance of. */
  typeOf(value: Value): Site | undefined {
    const typed = this.instanceOf(value);
    if (typed.kind === "declared") return typed.sites[0];
    return typed.kind === "instance" ? typed.type : undefined;
  }

  /** The functions that run when a value is called. */
  callees(callee: Value): Site[] {
    const value = this.settle(this.defaultOf(callee));
    if (value.kind === "declared") {
      const functions = value.sites.filter((site) => isCallable(site.declaration));
      const type = functions.length === 0 ? this.typeOf(value) : undefined;
      return type ? this.hierarchy.constructors(type, false) : functions;
    }
    if (value.kind !== "instance") return [];
    if (value.inheritedOnly) return this.hierarchy.constructors(value.type, true);
    const operator = value.type.unit.language.callOperator ?? CALL_SIGNATURE;
    const functionType = this.hierarchy.lineage(value.type).parts.filter((part) => isCallable(part.declaration));
    const signatures = this.names.follow(this.hierarchy.members(value.type, operator));
    return signatures?.kind === "declared" ? signatures.sites : functionType;
  }

  member(owner: Value, name: string): Value {
    return this.findMember(owner, name) ?? (this.endsOutside(owner) ? EXTERNAL : UNKNOWN);
  }

  /** Undefined if the owner has no such member. */
  findMember(owner: Value, name: string, hops = 0): Value | undefined {
    switch (owner.kind) {
      case "file":
      case "folder":
        return this.names.inModule(owner, name);
      case "namespace":
        return this.names.inNamespace(owner.family, owner.name, name);
      case "instance":
        return this.names.follow(preferStatic(this.hierarchy.members(owner.type, name, owner.inheritedOnly), false));
      case "collection":
        return collectionMethod(owner.item, name, this.language);
      case "missing":
        return MISSING;
      case "declared": {
        const sites = valueSites(owner.sites);
        for (const site of sites) {
          const found = this.names.inDeclaration(site, name, "outside");
          if (found) return found;
          // One part of an open type answers for all of them.
          if (site.unit.language.openTypes && site.declaration.namespace) break;
        }
        const held = this.firstKnown(sites, (site) => site.declaration.value);
        return hops < MAX_INDIRECTIONS ? this.findMember(held, name, hops + 1) : undefined;
      }
      default:
        return undefined;
    }
  }

  toValue(target: ModuleTarget | undefined, from: Unit): Value {
    if (target === undefined) return MISSING;
    if (target === "external") return EXTERNAL;
    if ("file" in target) return { kind: "file", file: target.file };
    if ("folder" in target) return { kind: "folder", folder: target.folder, from: from.root };
    return this.names.namespace(from.family, target.namespace);
  }

  /** A module that is called, or extended, stands for its default export. */
  defaultOf(value: Value): Value {
    return value.kind === "file" ? (this.names.inModule(value, DEFAULT_EXPORT) ?? UNKNOWN) : value;
  }

  instanceOf(type: Value, hops = 0): Value {
    const value = this.defaultOf(type);
    if (value.kind !== "declared") return value;
    const types = value.sites.filter((site) => isType(site.declaration));
    const site = types.find((candidate) => !candidate.declaration.stub) ?? types[0] ?? (value.sites[0] as Site);
    const { declaration } = site;
    if (hops === MAX_INDIRECTIONS) return UNKNOWN;
    if (declaration.extension) return { kind: "instance", type: this.hierarchy.extendedBy(site) };
    if (declaration.value !== undefined) return this.instanceOf(this.evaluate(site.unit, declaration.value), hops + 1);
    return standsForItself(site) ? { kind: "instance", type: site } : UNKNOWN;
  }

  private head(unit: Unit, head: string): Value {
    const rest = unescapePart(head.slice(1));
    switch (head[0]) {
      case MARK.declaration:
        return this.names.follow([this.catalog.touch(unit.sites[Number(rest)] as Site)]) ?? UNKNOWN;
      case MARK.name:
      case MARK.typeName: {
        const colon = rest.indexOf(":");
        const start = unit.sites[Number(rest.slice(0, colon))] as Site;
        const found = this.names.inScope(start, rest.slice(colon + 1), head[0] === MARK.typeName);
        return found ?? EXTERNAL;
      }
      case MARK.module: {
        const resolve = (): ModuleTarget | undefined => unit.language.resolveModule?.(rest, unit.path, this.catalog);
        const standpoint = unit.language.standpoint?.(unit.path) ?? unit.path;
        return this.toValue(this.catalog.remember(`${unit.family}\0${standpoint}\0${rest}`, resolve), unit);
      }
      case MARK.namespace: {
        const found = this.names.namespace(unit.family, rest);
        // Of several types with one full name, as scripts and tests declare them, a file means its own.
        const own = found.kind === "declared" ? found.sites.filter((site) => site.unit === unit) : [];
        return own.length > 0 ? { kind: "declared", sites: own } : found;
      }
      default:
        return head === MARK.external ? EXTERNAL : UNKNOWN;
    }
  }

  private extend(unit: Unit, chain: Chain, step: string): Value {
    const base = this.evaluate(unit, chain);
    const { overloads, extensionFunctions } = unit.language;
    if (overloads && step === MARK.instance && base.kind === "external") {
      return { kind: "external", typeName: base.typeName ?? lastName(chain) };
    }
    const value = this.step(base, step);
    return extensionFunctions && step[0] === MARK.member
      ? withExtensions(this, unit, base, unescapePart(step.slice(1)), value)
      : value;
  }

  private step(base: Value, step: string): Value {
    if (step === MARK.collection) return { kind: "collection", item: base };
    if (isOpaque(base)) return base.kind === "external" ? EXTERNAL : base;
    switch (step[0]) {
      case MARK.member:
        return this.member(base, unescapePart(step.slice(1)));
      case MARK.call:
        return this.resultOf(base, step.length > 1 ? Number(step.slice(1)) : undefined);
      case MARK.instance:
        return this.instanceOf(base);
      case MARK.element:
        return this.elementOf(this.settle(base));
      case MARK.labelled: {
        if (base.kind !== "declared") return base;
        const sites = withLabels(base.sites, step === MARK.labelled ? [] : step.slice(1).split(","));
        return sites.length > 0 ? { kind: "declared", sites } : UNKNOWN;
      }
      case MARK.parameter:
        return /^.-?\d/.test(step)
          ? this.parameterOf(base, Number(step.slice(1)))
          : this.firstKnown(this.callees(base), (site) => parameterLabelled(site, step.slice(1)));
      default: {
        const type = this.typeOf(base);
        return type ? { kind: "instance", type, inheritedOnly: true } : UNKNOWN;
      }
    }
  }

  /** A type may be built on a collection, as Go's `type Stack []Frame` is. */
  private elementOf(items: Value): Value {
    if (items.kind !== "instance") return items.kind === "collection" ? items.item : UNKNOWN;
    for (const { unit, declaration } of this.hierarchy.lineage(items.type).parts) {
      for (const chain of declaration.bases ?? []) {
        const base = this.evaluate(unit, chain);
        if (base.kind === "collection") return base.item;
      }
    }
    return UNKNOWN;
  }

  private resultOf(callee: Value, argumentCount: number | undefined): Value {
    const value = this.settle(this.defaultOf(callee));
    if (value.kind === "collection-method") return value.returns;
    if (value.kind === "declared" && !value.sites.some((site) => isCallable(site.declaration)))
      return this.instanceOf(value);
    const callees = this.callees(value);
    return callees.length > 1 && argumentCount !== undefined
      ? sharedResult(this, callees, argumentCount)
      : this.firstKnown(callees, (site) => site.declaration.returns);
  }

  private parameterOf(callee: Value, position: number): Value {
    if (callee.kind === "collection-method") return position <= 0 ? { ...callee, kind: "visitor" } : UNKNOWN;
    if (callee.kind === "visitor") return position === 0 ? callee.item : UNKNOWN;
    const found = this.firstKnown(this.callees(callee), ({ declaration: { parameters, arity } }) =>
      arity?.[1] === -1 && parameters && position >= parameters.length ? parameters.at(-1) : parameters?.at(position),
    );
    return isOpaque(found) ? UNKNOWN : found;
  }

  /** The first of the sites' chains that leads into the project; failing that, external only if all are. */
  private firstKnown(sites: Site[], chainOf: (site: Site) => Chain | undefined): Value {
    let fallback: Value | undefined;
    for (const site of sites) {
      const value = this.evaluate(site.unit, chainOf(site));
      if (!isOpaque(value)) return value;
      fallback = fallback === undefined || fallback.kind === value.kind ? value : UNKNOWN;
    }
    return fallback ?? UNKNOWN;
  }

  /** Whether a member that was not found must come from outside the project. */
  private endsOutside(owner: Value): boolean {
    const value = this.settle(owner);
    if (value.kind === "external" || value.kind === "namespace") return true;
    if (value.kind === "declared" && value.sites.every((site) => isCallable(site.declaration))) return true;
    const type = value.kind === "declared" || value.kind === "instance" ? this.typeOf(value) : undefined;
    return type !== undefined && this.hierarchy.lineage(type).leavesProject;
  }
}

/** Where a type and a value share a name, the ones that exist at run time. */
export function valueSites(sites: Site[]): Site[] {
  if (sites.length === 1) return sites;
  const values = sites.filter(({ declaration: { kind } }) => kind !== "interface" && kind !== "type");
  return values.length > 0 ? values : sites;
}

export function preferStatic(sites: Site[] | undefined, wanted: boolean): Site[] | undefined {
  if (!sites || sites.length === 1) return sites;
  const matching = sites.filter((site) => (site.declaration.static ?? false) === wanted);
  // With overloads, an instance may call either kind.
  return matching.length > 0 && !sites[0]?.unit.language.overloads ? matching : sites;
}

function standsForItself({ declaration, members }: Site): boolean {
  if (declaration.value !== undefined) return false;
  return isCallable(declaration) || isType(declaration) || isModule(declaration) || members !== undefined;
}
