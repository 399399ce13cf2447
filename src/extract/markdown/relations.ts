// The relations that front matter declares.
import { wordSet } from "../../model/collections.js";
import { relationName } from "../../model/graph.js";
import { isRecord } from "../../text/json.js";
import type { DeclaredRelation } from "./document.js";
import { type FrontMatter, fieldOf, plainKey, textsOf } from "./front-matter.js";

/** Keys whose plain values name pages. Under any other key only a `[[wikilink]]` does. */
const RELATION_KEYS = wordSet("about requires supersedes supersededby related dependson seealso contradictedby");
const GROUPING_KEYS = wordSet("relations relatesto");
const DESCRIBING_KEYS = wordSet("title summary description alias aliases tag tags");
const WIKILINK = /\[\[[^[\]\n]{1,500}\]\]/g;

export function declaredRelations({ data, keyLines }: FrontMatter): DeclaredRelation[] {
  return Object.entries(data).flatMap(([key, value]) => {
    const line = keyLines.get(key) ?? 1;
    const declare = (rel: string, targets: unknown): DeclaredRelation[] => [
      ...textsOf(targets)
        .flatMap((text) => text.match(WIKILINK) ?? text)
        .map((target) => ({ rel: relationName(rel), target, line })),
      ...[targets]
        .flat()
        .filter(isRecord)
        .flatMap((entry) =>
          declare(
            textsOf(fieldOf(entry, "rel", "type", "relation"))[0] ?? rel,
            textsOf(fieldOf(entry, "target", "to", "id", "concept", "slug")),
          ),
        ),
    ];
    const name = plainKey(key);
    if (GROUPING_KEYS.has(name)) {
      return isRecord(value) ? Object.entries(value).flatMap((entry) => declare(...entry)) : declare("related", value);
    }
    if (RELATION_KEYS.has(name)) return declare(key, value);
    const links = DESCRIBING_KEYS.has(name) ? [] : textsOf(value).flatMap((text) => text.match(WIKILINK) ?? []);
    return links.length > 0 ? declare(key, links) : [];
  });
}
