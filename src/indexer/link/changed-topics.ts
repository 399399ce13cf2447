import type { Chain } from "../../extract/code/facts.js";
import { nameOf } from "../../model/paths.js";
import type { NamedSymbol } from "../../store/packed.js";
import { hashText } from "../../text/hash.js";
import { topic } from "./topics.js";
import type { Unit } from "./unit.js";

/** The topics that change when a path appears or disappears. */
export function pathTopics(path: string): number[] {
  return [topic.path(path), topic.tail(path, 1), topic.tail(path, 2), ...textTopics(path)];
}

export function textTopics(path: string): number[] {
  return [topic.text(path), topic.texts(nameOf(path))];
}

/** The names in a file whose declarations differ. Lines and bodies do not count, so most edits change none. */
export function changedNameTopics(path: string, before: Unit | undefined, after: Unit | undefined): number[] {
  const old = digestByTopic(before);
  const current = digestByTopic(after);
  const names = new Set([...old.keys(), ...current.keys()]);
  return [...names]
    .filter((name) => old.get(name) !== current.get(name))
    .flatMap((name) => [topic.name(hashText(path), name), topic.anywhere(name)]);
}

/** The names under which a document would now find other symbols of a file than before. */
export function changedSymbolTopics(before: NamedSymbol[], after: NamedSymbol[]): number[] {
  const lacking = (symbols: NamedSymbol[], others: NamedSymbol[]): NamedSymbol[] => {
    const known = new Set(others.map((symbol) => JSON.stringify(symbol)));
    return symbols.filter((symbol) => !known.has(JSON.stringify(symbol)));
  };
  return [...lacking(before, after), ...lacking(after, before)].map(({ name }) => topic.symbol(name));
}

/**
 * Whether it can matter that a key has gained or lost a file, given how many other files offer it all along.
 * A namespace is only asked whether it exists, and a distinctive name whether it is unique.
 */
export function offerChangeMatters(key: string, steadyOfferers: number): boolean {
  return key.startsWith("n ") ? steadyOfferers < 1 : key.startsWith("d ") ? steadyOfferers < 2 : true;
}

function digestByTopic(unit: Unit | undefined): Map<string, string> {
  const digests = new Map<string, string>();
  if (!unit) return digests;
  const identities = stableIdentities(unit);
  const steady = (chain: Chain): string =>
    chain.replace(/^[#?%]\d+/, (head) => head[0] + (identities[Number(head.slice(1))] ?? ""));
  const hashes: number[] = [];
  unit.sites.forEach(({ declaration, topic: name, members }, index) => {
    const { value, returns, parameters, receiver, bases, extension } = declaration;
    const digest = JSON.stringify({
      ...declaration,
      identity: identities[index],
      // Whoever has reached a declaration may also read those around it, and its unit.
      parent: hashes[declaration.parent] ?? [unit.language.id, identities[unit.sites.indexOf(unit.mainScope)]],
      value: value && steady(value),
      returns: returns && steady(returns),
      parameters: parameters?.map(steady),
      receiver: receiver && steady(receiver),
      bases: bases?.map(steady),
      extension: extension && steady(extension.of),
      // Structural typing reads an interface's whole list of members.
      members:
        members && declaration.kind === "interface" && unit.language.structuralInterfaces
          ? [...members.keys()]
          : members !== undefined,
    });
    hashes.push(hashText(digest));
    digests.set(name, (digests.get(name) ?? "") + digest);
  });
  return digests;
}

/** Names each declaration in a way that survives insertions above it, which its index does not. */
function stableIdentities(unit: Unit): string[] {
  const identities: string[] = [];
  const repeats = new Map<string, number>();
  for (const { declaration, topic: name } of unit.sites) {
    const path = `${identities[declaration.parent] ?? ""}/${name}`;
    const count = repeats.get(path) ?? 0;
    repeats.set(path, count + 1);
    identities.push(`${path}~${count}`);
  }
  return identities;
}
