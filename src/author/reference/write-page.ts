// Writes one generated page, and keeps whatever a person has added to the page that it replaces.
import { withLayoutOf } from "../../formats/fields.js";
import { splitApproved, withoutApprovedHeading } from "../../formats/proposal.js";
import {
  digestsOf,
  type PageContent,
  type PageRelations,
  type ReferencePage,
  renderReferencePage,
  SUMMARY_LENGTH,
} from "../../formats/reference-page.js";
import { distinct } from "../../model/collections.js";
import type { Config } from "../../project/config.js";
import { wikiFolders } from "../../project/wiki-folders.js";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import { checkIsOurs, inTurn, writeOwnFile } from "../own-files.js";
import { Shelf, type ShelvedPage } from "./shelf.js";

const NAME_LENGTH = 200;

export interface PageDraft extends PageContent, Pick<ReferencePage, "id" | "source" | "part" | "twin" | "isDraft"> {
  /** Whether a page without our marks is this same page as AgentWiki generated it, and so safe to replace. */
  replaces?(page: ReferencePage): boolean;
}

/** `kept`: a person wrote or edited the page that is there, so it was left alone. */
export type PageOutcome = "created" | "updated" | "unchanged" | "kept";

/** Writes a page with a fixed id into the project's reference folder. */
export async function writeReferencePage(
  root: string,
  config: Config,
  draft: PageDraft,
): Promise<{ path: string; outcome: PageOutcome }> {
  const shelf = new Shelf(root, wikiFolders(root, config).reference);
  checkIsOurs(root, shelf.folder, config);
  return inTurn(root, () => {
    const existing = shelf.find(draft.id);
    return { path: existing?.path ?? shelf.pathOf(draft.id), outcome: shelve(shelf, draft, existing, false) };
  });
}

/** Call it in turn. `isForced` gives up a person's edits of the generated text, though never approved entries. */
export function shelve(
  shelf: Shelf,
  draft: PageDraft,
  existing: ShelvedPage | undefined,
  isForced: boolean,
): PageOutcome {
  const page = tidy(draft);
  const digests = digestsOf(page);
  if (!existing) {
    writeOwnFile(shelf.root, shelf.pathOf(page.id), renderReferencePage({ ...page, digests }, new Date()));
    return "created";
  }
  const old = existing.page;
  const { generated, approved } = splitApproved(old.body);
  const found = digestsOf({ ...old, body: generated });
  const isEdited = existing.problem !== undefined || found.text !== old.digests?.text;
  if (!old.digests && (existing.problem || !draft.replaces?.({ ...old, body: generated }))) return "kept";
  const isSame =
    old.digests?.text === digests.text &&
    old.digests.relations === digests.relations &&
    (isEdited || generated === page.body) &&
    old.twin === page.twin &&
    old.source === page.source &&
    old.isDraft === (page.isDraft ?? false);
  if (isSame && !(isEdited && isForced)) return "unchanged";
  if (old.digests && isEdited && !isForced) return "kept";
  const relations = found.relations === old.digests?.relations ? page.relations : union(old.relations, page.relations);
  const body = `${page.body}\n\n${approved}`;
  const text = renderReferencePage({ ...page, id: old.id, relations, body, digests, fields: old.fields }, new Date());
  writeOwnFile(shelf.root, existing.path, withLayoutOf(existing.text, text));
  return "updated";
}

/** What a person has put into a compiled page, if anything. */
export function humanPartOf({ page, problem }: ShelvedPage): string | undefined {
  const { generated, approved } = splitApproved(page.body);
  if (approved !== "") return "it holds approved notes";
  const found = digestsOf({ ...page, body: generated });
  const isIntact = !problem && found.text === page.digests?.text && found.relations === page.digests.relations;
  return isIntact ? undefined : "it was edited by hand";
}

/** AgentWiki passes over a page with a blank name or summary. */
function tidy(draft: PageDraft): PageDraft {
  const line = (text: string, length: number): string => oneLine(redactSecrets(text), length);
  const name = line(draft.name, NAME_LENGTH) || draft.id;
  return {
    ...draft,
    name,
    version: line(draft.version ?? "", NAME_LENGTH) || undefined,
    tags: distinct(draft.tags.map((tag) => line(tag, NAME_LENGTH))).filter(Boolean),
    summary: line(draft.summary, SUMMARY_LENGTH) || line(name, SUMMARY_LENGTH),
    body: withoutApprovedHeading(redactSecrets(draft.body).replace(/\r\n?/g, "\n").replaceAll("\0", " ").trim()),
  };
}

function union(a: PageRelations, b: PageRelations): PageRelations {
  const both = (rel: keyof PageRelations): string[] => distinct([...a[rel], ...b[rel]]);
  return { requires: both("requires"), supersedes: both("supersedes"), related: both("related") };
}
