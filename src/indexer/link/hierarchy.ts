// What a type is made of: the declarations and extension blocks that add to it, and all that it inherits.
import { isType } from "../../extract/code/facts.js";
import { cached, distinct } from "../../model/collections.js";
import { MAX_FILES_NOTED } from "./catalog.js";
import type { Evaluator } from "./evaluator.js";
import { offerKey, type Site } from "./unit.js";

interface Lineage {
  /** Each type followed by its bases, nearest first. */
  types: Site[];
  /** The direct bases. */
  bases: Site[];
  /** The blocks that declare those types' members, in the same order. */
  parts: Site[];
  /** Some base is not the project's, so the members are not all known. */
  leavesProject: boolean;
}

const MAX_TYPES = 64;

export class Hierarchy {
  private readonly evaluator: Evaluator;
  private readonly lineages = new Map<Site, Lineage>();
  private readonly reopenings = new Map<Site, Site[]>();
  private readonly blockLists = new Map<Site, Site[]>();

  constructor(evaluator: Evaluator) {
    this.evaluator = evaluator;
  }

  /** The type that a block adds to. Any other declaration, and a block for a foreign type, stands for itself. */
  extendedBy(site: Site): Site {
    const { extension } = site.declaration;
    return (extension && this.evaluator.typeOf(this.evaluator.evaluate(site.unit, extension.of))) ?? site;
  }

  /** The nearest declarations of a member. Where there are overloads, the farther ones follow. */
  members(type: Site, name: string, inheritedOnly = false): Site[] | undefined {
    const { overloads, structuralInterfaces } = type.unit.language;
    const own = inheritedOnly ? [] : this.ownMembers(type, name);
    // Most look-ups end here, before any base has been resolved.
    if (own.length > 0 && !(overloads && own.some((member) => !isType(member.declaration)))) return own;
    const order = structuralInterfaces ? this.shallowestFirst(type) : this.lineage(type).types;
    for (let at = 1; at < order.length; at++) {
      for (const member of this.ownMembers(order[at] as Site, name)) own.push(member);
      if (own.length > 0 && !overloads) break;
    }
    return own.length > 0 ? own : undefined;
  }

  constructors(type: Site, inheritedOnly: boolean): Site[] {
    const { constructorName } = type.unit.language;
    if (constructorName) return this.members(type, constructorName, inheritedOnly) ?? [];
    const owner = inheritedOnly ? this.lineage(type).types[1] : type;
    return owner ? this.ownMembers(owner, owner.declaration.name) : [];
  }

  lineage(type: Site): Lineage {
    const known = this.lineages.get(type);
    if (known) return known;
    // A chain of bases may be longer than the call stack is deep.
    const open = [this.trace(type)];
    for (let top = open[0]; top; top = open.at(-1)) {
      const base = top.next().value;
      if (base) open.push(this.trace(base));
      else open.pop();
    }
    return this.lineage(type);
  }

  /** Works out a type's lineage, and pauses at each base whose own must be worked out first. */
  private *trace(type: Site): Generator<Site, undefined> {
    // A type that inherits from itself meets this entry and ends.
    this.lineages.set(type, { types: [type], bases: [], parts: [type], leavesProject: false });
    const inherited: Site[] = [];
    const bases: Site[] = [];
    let leavesProject = type.declaration.extension !== undefined;
    for (const part of this.partsOf(type)) {
      for (const chain of part.declaration.bases ?? []) {
        const value = this.evaluator.evaluate(part.unit, chain);
        const base = this.evaluator.typeOf(value);
        if (base && !this.lineages.has(base)) yield base;
        const above = base && this.lineage(base);
        if (base) bases.push(base);
        inherited.push(...(above?.types ?? []));
        leavesProject ||= above?.leavesProject ?? value.kind !== "unknown";
      }
    }
    // In a diamond the shared base comes after all its heirs, as in Python's order.
    const once = bases.length > 1 ? distinct(inherited.reverse()).reverse() : inherited;
    const types = [type].concat(once.filter((other) => other !== type)).slice(0, MAX_TYPES);
    const parts: Site[] = [];
    for (const member of types) for (const part of this.partsOf(member)) parts.push(part);
    this.lineages.set(type, { types, bases, parts, leavesProject });
  }

  ownMembers(type: Site, name: string): Site[] {
    const { catalog } = this.evaluator;
    const direct = visible(catalog.membersOf(type, name));
    if (!type.unit.language.overloads && direct.some(({ declaration }) => !declaration.stub)) return direct;
    const others = this.reopeningsOf(type);
    const blocks = this.blocksOf(type);
    if (others.length + blocks.length === 0) return direct;
    const inEach = (parts: Site[]): Site[] => parts.flatMap((part) => catalog.membersOf(part, name) ?? []);
    const reopened =
      others.length > MAX_FILES_NOTED
        ? catalog.membersOfOffered(reopenedKey(type) as string, name).filter(({ parent }) => parent !== type)
        : inEach(others);
    return direct.concat(visible(reopened), visible(inEach(blocks)));
  }

  /** The order in which Go promotes the members of embedded types. */
  private shallowestFirst(type: Site): Site[] {
    const found = new Set([type]);
    for (const site of found) if (found.size < MAX_TYPES) for (const base of this.lineage(site).bases) found.add(base);
    return [...found];
  }

  private partsOf(type: Site): Site[] {
    return [type].concat(this.reopeningsOf(type), this.blocksOf(type));
  }

  private reopeningsOf(type: Site): Site[] {
    return cached(this.reopenings, type, () => {
      const key = reopenedKey(type);
      return key ? this.evaluator.catalog.offered(key).filter((part) => part !== type) : [];
    });
  }

  /** The extension blocks that add to it. */
  private blocksOf(type: Site): Site[] {
    const known = this.blockLists.get(type);
    if (known) return known;
    const { name } = type.declaration;
    const blocks: Site[] = [];
    this.blockLists.set(type, blocks);
    const named = name === "" ? [] : this.evaluator.catalog.offered(offerKey.extension(type.unit.family, name));
    const declared = named.length > 0 ? [type].concat(this.reopeningsOf(type)) : [];
    for (const block of named) if (block !== type && declared.includes(this.extendedBy(block))) blocks.push(block);
    return blocks;
  }
}

function visible(members: Site[] | undefined): Site[] {
  return members ? members.filter(({ declaration }) => declaration.reach !== "inside") : [];
}

/** The key under which other files declare the same type again, in a language that allows that. */
function reopenedKey({ declaration: { namespace }, unit }: Site): string | undefined {
  return namespace && unit.language.openTypes ? offerKey.type(unit.family, namespace) : undefined;
}
