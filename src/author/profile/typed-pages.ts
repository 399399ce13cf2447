// The pages of a profile's types: where they go, and what they must hold.
import { readFrontMatter } from "../../extract/markdown/front-matter.js";
import { textOf, withFields, withLayoutOf } from "../../formats/fields.js";
import { isSlugSafe, SLUG_RULE } from "../../formats/profile/names.js";
import type { Profile } from "../../formats/profile/profile.js";
import type { EntityType } from "../../formats/profile/schema.js";
import {
  missingDefaults,
  ownValue,
  stateProblem,
  transitionProblems,
  valueProblems,
} from "../../formats/profile/values.js";
import type { WikiPage } from "../../formats/wiki-page.js";
import { WikiplaneError } from "../../model/errors.js";
import { pagePath, readPage, type Wiki } from "../wiki/wiki.js";
import { declared, requireProfile } from "./load.js";

/** Under the wiki's folder, wherever the settings put that. */
export function directoryOfType({ directory }: EntityType): string {
  return directory.replace(/^wiki\/|\/$/g, "");
}

/** By the directory of their pages. */
export function typesByDirectory(profile: Profile | undefined): Map<string, { name: string; type: EntityType }> {
  return new Map(
    Object.entries(profile?.entities ?? {}).map(([name, type]) => [directoryOfType(type), { name, type }]),
  );
}

export function typedTitle({ fields, title }: WikiPage, { titleField = "title" }: EntityType): string | undefined {
  return textOf(ownValue(fields, titleField)) ?? title;
}

/** The text as it is, unless it leaves out a field that has a default. */
export function withDefaults(text: string, { fields, lifecycle }: EntityType): string {
  const { data, bodyStart, problem } = readFrontMatter(text);
  const isStateless = lifecycle && ownValue(data, lifecycle.field) === undefined;
  const added = { ...(isStateless && { [lifecycle.field]: lifecycle.initial }), ...missingDefaults(data, fields) };
  if (problem || Object.keys(added).length === 0) return text;
  return withLayoutOf(text, withFields({ ...data, ...added }, text.slice(bodyStart)));
}

/** Why a text cannot be the page of that slug, given the page that stands there now. One sentence for each. */
export function typedPageProblems(wiki: Wiki, type: EntityType, slug: string, text: string): string[] {
  if (!isSlugSafe(slug)) return [`The slug must be ${SLUG_RULE}.`];
  const { data, problem } = readFrontMatter(text);
  if (problem) return [brokenFrontMatter(problem)];
  const live = readPage(wiki, { directory: directoryOfType(type), slug });
  const wrong = valueProblems(data, type.fields, type.requiredFields);
  if (wrong.length > 0) return wrong;
  const state = stateProblem(data, type);
  return state ? [state] : transitionProblems(live?.fields, data, type);
}

export function brokenFrontMatter({ line, message }: { line: number; message: string }): string {
  return `Its front matter is broken on line ${line}: ${message}.`;
}

/** Where approval would put a typed page. The profile may have changed since it was drafted. */
export function typedDestination(
  wiki: Wiki,
  typeName: string,
  slug: string,
  text: string,
): { path: string; obstacle?: string } {
  try {
    const type = declared("type of page", typeName, requireProfile(wiki).entities);
    const directory = directoryOfType(type);
    const obstacle = typedPageProblems(wiki, type, slug, text).join(" ") || undefined;
    return { path: pagePath(wiki, { directory, slug }), obstacle };
  } catch (error) {
    if (!(error instanceof WikiplaneError)) throw error;
    return { path: pagePath(wiki, { directory: typeName, slug }), obstacle: error.message };
  }
}
