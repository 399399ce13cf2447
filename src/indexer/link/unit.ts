import { type Declaration, isModule, isType, WILDCARD } from "../../extract/code/facts.js";
import type { Language } from "../../extract/code/language.js";
import { wordSet } from "../../model/collections.js";
import { familyOf } from "../../model/families.js";
import { hashText } from "../../text/hash.js";
import { topic } from "./topics.js";

/** A declaration in its file. */
export interface Site {
  readonly unit: Unit;
  readonly index: number;
  readonly declaration: Declaration;
  readonly parent: Site | undefined;
  /** The name under which dependence on it is recorded. An anonymous declaration goes by its parent's. */
  readonly topic: string;
  /** Its place among the file's symbols, if it is one. */
  readonly position: number | undefined;
  members: Map<string, Site[]> | undefined;
}

/**
 * The keys under which other files find declarations without naming their file. For the first three, `topic.offer`
 * must give what `topic.qualified` gives for their parts, or a first build would take them for never offered.
 */
export const offerKey = {
  member: (family: string, namespace: string, name: string): string => `m ${family} ${namespace} ${name}`,
  type: (family: string, fullName: string): string => `t ${family} ${fullName}`,
  namespace: (family: string, name: string): string => `n ${family} ${name}`,
  extension: (family: string, typeName: string): string => `x ${family} ${typeName}`,
  extensionFunction: (family: string, name: string): string => `e ${family} ${name}`,
  distinctiveMethod: (family: string, name: string): string => `d ${family} ${name}`,
  interfaceMethod: (family: string, name: string): string => `i ${family} ${name}`,
};

/** One source file's declarations, arranged for look-up. */
export class Unit {
  readonly path: string;
  readonly language: Language;
  readonly family: string;
  readonly familyTopic: number;
  readonly pathHash: number;
  readonly sites: Site[] = [];
  private main: Site | undefined;
  private offered: Map<string, Site[]> | undefined;

  constructor(path: string, language: Language, declarations: Declaration[]) {
    this.path = path;
    this.language = language;
    this.family = familyOf(language.id);
    this.familyTopic = topic.family(this.family);
    this.pathHash = hashText(path);
    let symbolCount = 0;
    for (const declaration of declarations) {
      const parent = this.sites[declaration.parent];
      const own = parent ? (declaration.extension?.name ?? (declaration.name || parent.topic || "~")) : "";
      const position = declaration.key === undefined ? undefined : symbolCount++;
      const site: Site = {
        unit: this,
        index: this.sites.length,
        declaration,
        parent,
        topic: own,
        position,
        members: undefined,
      };
      this.sites.push(site);
      if (!parent || declaration.name === "" || declaration.extension || declaration.reach === "block") continue;
      parent.members ??= new Map();
      addNamesake(parent.members, declaration.name, site);
    }
  }

  get root(): Site {
    return this.sites[0] as Site;
  }

  /** The scope that holds the file's first type, and so sees its imports. */
  get mainScope(): Site {
    this.main ??=
      this.sites.find(({ declaration }) => isType(declaration) && declaration.name !== "")?.parent ?? this.root;
    return this.main;
  }

  get offers(): Map<string, Site[]> {
    if (this.offered) return this.offered;
    this.offered = new Map();
    for (const site of this.sites) for (const key of this.keysOf(site)) addNamesake(this.offered, key, site);
    return this.offered;
  }

  private *keysOf({ declaration, parent }: Site): Iterable<string> {
    const { name, kind, namespace, extension, reach } = declaration;
    if (extension) yield offerKey.extension(this.family, extension.name);
    if (declaration.receiver) yield offerKey.extensionFunction(this.family, name);
    if (name === WILDCARD && !reach && parent?.declaration.namespace === "") {
      yield offerKey.member(this.family, "", name);
    }
    if (namespace) {
      const segments = namespace.split(".");
      const isPlain = !parent || kind === "mod";
      if (!isPlain && (isType(declaration) || isModule(declaration))) yield offerKey.type(this.family, namespace);
      // Members offer the namespace of a type or block around them, so only its outer part is left to offer.
      const around = parent?.declaration.namespace;
      const known = around && namespace.startsWith(`${around}.`) ? around.split(".").length : 0;
      for (let length = segments.length - (isPlain ? 0 : 1); length > known; length--) {
        yield offerKey.namespace(this.family, segments.slice(0, length).join("."));
      }
    }
    if (!parent || name === "" || name === WILDCARD || extension || reach === "inside" || reach === "block") return;
    const outer = parent.declaration.namespace;
    if (outer !== undefined && namespace === undefined) yield offerKey.member(this.family, outer, name);
    const isAmbient = kind === "function" && this.language.ambientFunctions;
    if ((kind !== "method" && !isAmbient && !declaration.receiver) || declaration.key === undefined) return;
    // An object literal's methods mostly fill in some library's interface, so their names say little.
    const inLiteral = parent.declaration.kind === "const" || parent.declaration.kind === "field";
    if (isDistinctive(name) && !declaration.stub && !inLiteral) yield offerKey.distinctiveMethod(this.family, name);
    if (this.language.structuralInterfaces && parent.declaration.kind === "interface") {
      yield offerKey.interfaceMethod(this.family, name);
    }
  }
}

/** Every use of a name looks at all that one file declares under it, so their number must not grow with the file. */
const MAX_NAMESAKES = 500;

/** The last one is always kept, since a definition follows its overloads' signatures. */
function addNamesake(table: Map<string, Site[]>, key: string, site: Site): void {
  const sites = table.get(key);
  if (sites) sites[Math.min(sites.length, MAX_NAMESAKES - 1)] = site;
  else table.set(key, [site]);
}

const STOCK_VERBS = wordSet("to as is has into from for on get set add remove read write starts ends index");

/** Several words long, and not of the two-word kind that standard libraries are full of: `toString`, `is_empty`. */
export function isDistinctive(name: string): boolean {
  if (name.length < 8 || name.startsWith("__")) return false;
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  const verb = words[0]?.toLowerCase() ?? "";
  return verb !== "test" && words.length >= (STOCK_VERBS.has(verb) ? 3 : 2);
}
