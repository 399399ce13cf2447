// The pages that the schema asks for, each written from the lines behind its related pages.
import { slugForTitle } from "../../formats/slug.js";
import type { WikiSchema } from "../../formats/wiki-settings.js";
import { wikilinkTo } from "../../formats/wiki-text.js";
import { distinct } from "../../model/collections.js";
import { termsOf } from "../../text/terms.js";
import { leadingSpans } from "./parts.js";
import { NO_FACTS, type Run, type Topic } from "./run.js";

const MAX_RELATED = 20;

/** A seed with the slug of a concept gives that concept its kind, and is no page of its own. */
export function seedTopics({ wiki, partTokens }: Run, { seedPages, kinds }: WikiSchema, concepts: Topic[]): Topic[] {
  const bySlug = new Map(concepts.map((topic) => [topic.slug, topic]));
  const seeds = new Map<string, Topic>();
  for (const { title, kind, summary, relatedSlugs } of seedPages) {
    const slug = slugForTitle(title);
    const same = bySlug.get(slug);
    const related =
      relatedSlugs.length > 0
        ? relatedSlugs.flatMap((one) => bySlug.get(one) ?? [])
        : nearest(`${title} ${summary}`, concepts);
    if (same) same.kind = kind;
    else if (related.length === 0) {
      if (concepts.length > 0)
        wiki.warn(`The seed page "${title}" is not written: none of its relatedSlugs is a compiled concept.`);
    } else {
      const about = [summary, kinds.get(kind)?.description].filter(Boolean).join(" ");
      seeds.set(slug, {
        ...NO_FACTS,
        slug,
        title,
        summary,
        kind,
        brief:
          `This is a page of the kind "${kind}" over: ${related.map((topic) => topic.title).join(", ")}. ${about}`.trim(),
        spans: leadingSpans(
          related.map(({ spans }) => spans),
          partTokens,
        ),
        related: distinct(related).map((topic) => wikilinkTo(topic.slug, topic.title)),
      });
    }
  }
  return [...seeds.values()];
}

/** The concepts that share the most words with a text. */
function nearest(text: string, concepts: Topic[]): Topic[] {
  const wanted = new Set(termsOf(text));
  return concepts
    .map((topic) => ({
      topic,
      shared: distinct(termsOf(`${topic.title} ${topic.tags.join(" ")} ${topic.summary}`)).filter((term) =>
        wanted.has(term),
      ).length,
    }))
    .sort((a, b) => b.shared - a.shared)
    .slice(0, MAX_RELATED)
    .map(({ topic }) => topic);
}
