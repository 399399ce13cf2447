// Finds a name in a scope, a module or a namespace, through aliases and wildcard imports.
import { DEFAULT_EXPORT, isModule, isType, WILDCARD } from "../../extract/code/facts.js";
import { cached, distinct } from "../../model/collections.js";
import { folderOf } from "../../model/paths.js";
import { type Evaluator, preferStatic } from "./evaluator.js";
import { offerKey, type Site, type Unit } from "./unit.js";
import { EXTERNAL, isOpaque, UNKNOWN, type Value } from "./value.js";

type Side = "inside" | "outside";

/** What all files together have put under one name in a namespace. */
interface Offers {
  members: Site[];
  types: Site[];
  /** The namespace of that name, unless a type has it. */
  inner: Value | undefined;
}

export class Names {
  private readonly evaluator: Evaluator;
  private readonly opened = new Map<Site, Map<string, Value | undefined>>();
  private readonly settled = new Map<Offers, Value>();
  private openDepth = 0;

  constructor(evaluator: Evaluator) {
    this.evaluator = evaluator;
  }

  /** A plain name, as code inside `start` sees it. */
  inScope(start: Site, name: string, typesOnly = false): Value | undefined {
    const { catalog, hierarchy } = this.evaluator;
    const { language, family } = start.unit;
    if (language.lexicalConstants) return this.lexically(start, name);
    let mayBeInherited = false;
    for (let scope: Site | undefined = start; scope; scope = scope.parent) {
      const { declaration } = catalog.touch(scope);
      if (isType(declaration) ? !language.implicitSelf : !isModule(declaration)) continue;
      const found = this.inDeclaration(scope, name, "inside");
      const meant = found?.kind === "declared" ? this.nameable(found.sites, typesOnly) : undefined;
      if (found && meant?.length !== 0) return meant ? { kind: "declared", sites: meant } : found;
      if (isType(declaration)) mayBeInherited ||= !hierarchy.lineage(hierarchy.extendedBy(scope)).leavesProject;
      else if (language.closedModules) break;
      if (!language.nestedNamespaces || !declaration.namespace) continue;
      const stop = scope.parent?.declaration.namespace;
      for (let outer = outerNamespace(declaration.namespace); outer !== stop; outer = outerNamespace(outer)) {
        const inOuter = this.inNamespace(family, outer, name);
        if (inOuter) return inOuter;
        if (outer === "") break;
      }
    }
    if (language.checkedNames) return this.inGlobalWildcards(start.unit, name);
    // A mixin may call what only its users define.
    return mayBeInherited ? UNKNOWN : undefined;
  }

  inModule(module: Extract<Value, { kind: "file" | "folder" }>, name: string): Value | undefined {
    const { catalog } = this.evaluator;
    const unit = module.kind === "file" ? catalog.unit(module.file) : module.from.unit;
    if (!unit) return undefined;
    const found = module.kind === "file" ? this.inDeclaration(unit.root, name, "outside") : undefined;
    // `from . import sibling` in a package's own file is an alias that leads back here.
    if (found && found !== UNKNOWN) return found;
    const submodule = unit.language.resolveSubmodule?.(module, name, catalog);
    if (submodule) return this.evaluator.toValue(submodule, unit);
    return found ?? (name === DEFAULT_EXPORT && module.kind === "file" && unit.root.members ? module : undefined);
  }

  namespace(family: string, name: string): Value {
    const { catalog } = this.evaluator;
    const types = name === "" ? [] : catalog.offered(offerKey.type(family, name));
    if (types.length > 0) return { kind: "declared", sites: types };
    return name === "" || catalog.isOffered(offerKey.namespace(family, name))
      ? { kind: "namespace", family, name }
      : EXTERNAL;
  }

  inNamespace(family: string, namespace: string, name: string): Value | undefined {
    if (!this.evaluator.catalog.mayBeOffered(namespace, name)) return undefined;
    const offers = this.offersIn(family, namespace, name);
    const known = this.settled.get(offers);
    if (known) return known;
    const sites = this.sitesOf(offers, family, namespace, name);
    const found = this.follow(sites);
    // An alias or a stub leads on to other look-ups, which a cycle may have cut short.
    if (found && sites.every(({ declaration }) => declaration.kind !== "alias" && !declaration.stub))
      this.settled.set(offers, found);
    return found ?? offers.inner;
  }

  /** A member of a file, module, type or object, seen from inside it or from outside. */
  inDeclaration(site: Site, name: string, side: Side): Value | undefined {
    const { catalog, hierarchy } = this.evaluator;
    const { declaration, unit } = site;
    const own = catalog.membersOf(site, name)?.filter((member) => isVisible(member, side));
    if (own?.some((member) => member.declaration.reach !== undefined && !member.declaration.stub))
      return this.follow(own);
    if (site.parent && declaration.kind !== "mod") {
      const members = hierarchy.members(hierarchy.extendedBy(site), name);
      if (members) return this.follow(side === "outside" ? preferStatic(members, true) : members);
    }
    if (declaration.namespace !== undefined && (own || catalog.mayBeOffered(declaration.namespace, name))) {
      const shared = this.follow(
        distinct([...(own ?? []), ...this.offeredIn(unit.family, declaration.namespace, name)]),
      );
      const found = shared ?? this.inNamespace(unit.family, declaration.namespace, name);
      if (found) return found;
    }
    return this.follow(own) ?? this.inWildcards(site, name, side);
  }

  /** What declarations of one name stand for: themselves, or for aliases their targets. */
  follow(sites: Site[] | undefined): Value | undefined {
    if (!sites || sites.length === 0) return undefined;
    const declared = sites.filter(({ declaration }) => declaration.kind !== "alias");
    const [block] = declared;
    if (block?.declaration.kind === "mod" && block.declaration.namespace !== undefined) {
      return { kind: "namespace", family: block.unit.family, name: block.declaration.namespace };
    }
    let fallback: Value | undefined;
    for (const { unit, declaration } of declared.length === sites.length ? [] : sites) {
      if (declaration.kind !== "alias") continue;
      const target = this.evaluator.evaluate(unit, declaration.value);
      if (target.kind === "declared") declared.push(...target.sites);
      else if (!fallback || (isOpaque(fallback) && !isOpaque(target))) fallback = target;
    }
    return declared.length > 0 ? { kind: "declared", sites: distinct(declared) } : fallback;
  }

  /** The declarations that any file has put into a namespace under a name. */
  offeredIn(family: string, namespace: string, name: string): Site[] {
    return this.sitesOf(this.offersIn(family, namespace, name), family, namespace, name);
  }

  private sitesOf({ members, types }: Offers, family: string, namespace: string, name: string): Site[] {
    const hasStub = members.some((member) => member.declaration.stub);
    return members.concat(hasStub ? this.definedOutside(family, namespace, name) : [], types);
  }

  private offersIn(family: string, namespace: string, name: string): Offers {
    const { catalog } = this.evaluator;
    return catalog.remember(`${name}\0${family}\0${namespace}\0`, (): Offers => {
      const fullName = joinNamespace(namespace, name);
      const types = catalog.offered(offerKey.type(family, fullName));
      const isListed = types.some(({ declaration }) => !declaration.unlisted && !declaration.stub);
      const isNamespace = types.length === 0 && catalog.isOffered(offerKey.namespace(family, fullName));
      return {
        members: catalog.offered(offerKey.member(family, namespace, name)),
        types: types.filter((type) => !(isListed && type.declaration.unlisted)),
        inner: isNamespace ? { kind: "namespace", family, name: fullName } : undefined,
      };
    });
  }

  /** A constructor that is named like its type stands for that type, as in `Base::f()`. */
  private nameable(sites: Site[], typesOnly: boolean): Site[] {
    const made = sites.every(isConstructor) ? sites[0]?.parent : undefined;
    if (made) return [this.evaluator.hierarchy.extendedBy(made)];
    return typesOnly ? sites.filter(({ declaration }) => isType(declaration) || isModule(declaration)) : sites;
  }

  private lexically(start: Site, name: string): Value | undefined {
    const { catalog, hierarchy } = this.evaluator;
    const { family } = start.unit;
    for (let scope = start; scope.parent; scope = scope.parent) {
      const { namespace } = catalog.touch(scope).declaration;
      const found = namespace === undefined ? undefined : this.inNamespace(family, namespace, name);
      if (found) return found;
    }
    const inherited = start.declaration.namespace ? hierarchy.members(start, name, true) : undefined;
    return this.follow(inherited) ?? this.inNamespace(family, "", name);
  }

  /** Definitions that name their namespace instead of standing in it, as `void ns::f() {}` does. */
  private definedOutside(family: string, namespace: string, name: string): Site[] {
    const { catalog } = this.evaluator;
    const blocks = catalog.offered(offerKey.extension(family, namespace.slice(namespace.lastIndexOf(".") + 1)));
    return blocks.flatMap((block) => {
      const members = catalog.membersOf(block, name);
      const owner = members && this.evaluator.evaluate(block.unit, block.declaration.extension?.of);
      return members && owner?.kind === "namespace" && owner.name === namespace ? members : [];
    });
  }

  /** C#'s `global using` serves the files of its project, which is taken to be the folder that holds it. */
  private inGlobalWildcards(unit: Unit, name: string): Value | undefined {
    const wildcards = this.evaluator.catalog.offered(offerKey.member(unit.family, "", WILDCARD));
    for (const other of distinct(wildcards.map((wildcard) => wildcard.unit))) {
      const project = folderOf(other.path).replace(/(?:^|\/)Properties$/, "");
      const applies = project === "" || unit.path.startsWith(`${project}/`);
      const found = applies ? this.inWildcards(other.root, name, "outside") : undefined;
      if (found) return found;
    }
    return undefined;
  }

  private inWildcards(site: Site, name: string, side: Side): Value | undefined {
    const wildcards = this.evaluator.catalog.membersOf(site, WILDCARD);
    if (!wildcards || this.openDepth > 40) return undefined;
    const results = cached(this.opened, site, () => new Map<string, Value | undefined>());
    const key = `${side} ${name}`;
    if (results.has(key)) return results.get(key);
    // Modules that open each other meet this entry and end.
    results.set(key, undefined);
    this.openDepth++;
    for (const wildcard of wildcards.toReversed()) {
      if (!isVisible(wildcard, side)) continue;
      const source = this.evaluator.evaluate(site.unit, wildcard.declaration.value);
      const found =
        isOpaque(source) || this.isUnlisted(source, name) ? undefined : this.openedMember(source, site, name);
      if (!found) continue;
      results.set(key, found);
      break;
    }
    this.openDepth--;
    return results.get(key);
  }

  /** Within one file, as in `use super::*`, private names are opened too. */
  private openedMember(source: Value, opener: Site, name: string): Value | undefined {
    return source.kind === "file" && source.file === opener.unit.path
      ? this.inDeclaration(opener.unit.root, name, "inside")
      : this.evaluator.findMember(source, name);
  }

  private isUnlisted(source: Value, name: string): boolean {
    if (source.kind !== "file") return false;
    const root = this.evaluator.catalog.unit(source.file)?.root;
    const members = root && this.evaluator.catalog.membersOf(root, name);
    return name === DEFAULT_EXPORT || (members?.every((member) => member.declaration.unlisted) ?? false);
  }
}

function isConstructor({ declaration, parent, unit }: Site): boolean {
  const typeName = parent?.declaration.extension?.name ?? parent?.declaration.name;
  return declaration.kind === "method" && declaration.name === typeName && unit.language.overloads === true;
}

function isVisible({ declaration: { reach } }: Site, side: Side): boolean {
  return reach === undefined || reach === side;
}

function joinNamespace(outer: string, name: string): string {
  return outer === "" ? name : `${outer}.${name}`;
}

function outerNamespace(name: string): string {
  return name.slice(0, Math.max(0, name.lastIndexOf(".")));
}
