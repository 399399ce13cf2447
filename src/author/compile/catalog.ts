// The concepts that a wiki has, by every name that they go by, so that one that comes back under another is recognised.
import { slugForTitle } from "../../formats/slug.js";
import { addTo, distinct } from "../../model/collections.js";
import { foldedPath } from "../../model/file-names.js";
import { termsOf } from "../../text/terms.js";

export interface Entry {
  slug: string;
  title: string;
  summary: string;
}

/** The same for "The Mill Ponds" and "mill-pond", and different for "C++" and "C#", or "HTTP" and "HTTPS". */
function keyOf(name: string): string {
  const singular = name
    .replace(/^the\s+(?=\S)/i, "")
    .replace(/(?<=[a-z]{2})ies$/, "y")
    .replace(/(?<=[a-z](?:ss|x|sh))es$|(?<=[A-Za-z][a-z][a-hj-rtv-z])s$/, "");
  // A slug drops the vowels of Indic scripts, the tones of Thai and the dot in "1.10".
  const spelled = singular
    .normalize("NFC")
    .replace(/(?<=\p{L})\p{M}+/gu, (marks) => Buffer.from(marks).toString("hex"))
    .replace(/(?<=\d)[./:](?=\d)/g, "-");
  return slugForTitle(spelled).replace(/(?<!\d)-|-(?!\d)/g, "");
}

export class Catalog {
  private readonly bySlug = new Map<string, Entry>();
  private readonly byTitle = new Map<string, Entry>();
  private readonly byAlias = new Map<string, Entry>();
  private readonly byFirstTerm = new Map<string, { entry: Entry; terms: string[] }[]>();

  add({ slug, title, summary }: Entry, aliases: string[]): Entry {
    const entry = this.bySlug.get(foldedPath(slug)) ?? { slug, title, summary };
    this.bySlug.set(foldedPath(slug), entry);
    if (!this.byTitle.has(keyOf(title))) this.byTitle.set(keyOf(title), entry);
    for (const key of aliases.map(keyOf)) if (!this.byAlias.has(key)) this.byAlias.set(key, entry);
    for (const terms of [title, ...aliases].map(termsOf)) addTo(this.byFirstTerm, terms[0] ?? "", { entry, terms });
    return entry;
  }

  /** Two concepts that only share an alias stay apart. */
  find(title: string, aliases: string[] = []): Entry | undefined {
    const byTheirAlias = aliases.map((alias) => this.byTitle.get(keyOf(alias))).find(Boolean);
    return this.byTitle.get(keyOf(title)) ?? this.byAlias.get(keyOf(title)) ?? byTheirAlias;
  }

  findOrAdd(title: string, summary: string, aliases: string[]): Entry {
    const known = this.find(title, aliases);
    if (known) return this.add(known, [title, ...aliases]);
    return this.add({ slug: slugForTitle(title, (slug) => this.bySlug.has(slug)), title, summary }, aliases);
  }

  /** Those with a name whose words are all in the text, the longest names first. */
  namedIn(text: string): Entry[] {
    const words = new Set(termsOf(text));
    const named = [...words]
      .flatMap((word) => this.byFirstTerm.get(word) ?? [])
      .filter(({ terms }) => terms.every((term) => words.has(term)));
    return distinct(named.sort((a, b) => b.terms.length - a.terms.length).map(({ entry }) => entry));
  }
}
