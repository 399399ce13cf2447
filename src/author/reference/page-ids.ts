// Gives each compiled page an id of its own, and the same one next time.
import { digestOf } from "../../formats/digest.js";
import { splitApproved } from "../../formats/proposal.js";
import type { ReferencePage } from "../../formats/reference-page.js";
import { groupBy } from "../../model/collections.js";
import { WINDOWS_DEVICE } from "../../model/file-names.js";
import { folderOf, nameOf, stemOf } from "../../model/paths.js";
import type { PageDraft } from "./write-page.js";

const MAX_ID_LENGTH = 128;
const QUALIFIER_LENGTH = 40;
/** Taken even before it is written. */
const OVERVIEW_ID = "architecture_overview";

/** Its `id` is the one that it would like, and may be empty. */
export interface SourcedDraft extends PageDraft {
  source: string;
  part: string;
  /** Parts of the same source, which join `related` once they have ids. */
  relatedParts: string[];
}

export function slugOf(text: string, maxLength = MAX_ID_LENGTH): string {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain
    .replace(/[^a-z0-9]+/g, "_")
    .replace(/^_/, "")
    .slice(0, maxLength)
    .replace(/_$/, "");
}

/**
 * `takenIds` are the stems of the files that are there, and `pages` those of them that could be read.
 * Ids are compared in lower case, as some file systems compare them.
 */
export function assignIds(
  drafts: SourcedDraft[],
  pages: ReferencePage[],
  takenIds: string[],
  isGone: (source: string) => boolean,
): PageDraft[] {
  const keyOf = ({ source, part }: { source?: string; part?: string }): string => `${source}\n${part}`;
  // A copy of a compiled page that a person made, such as "x copy.md", still names the original in its `id`.
  const originals = pages.filter((page) => page.source !== undefined && page.fields?.id === page.id);
  const own = new Map(originals.map((page) => [keyOf(page), page.id]));
  const orphans = groupBy(
    originals.filter(({ source = "" }) => isGone(source)),
    ({ source = "", part }) => keyOf({ source: nameOf(source), part }),
  );
  const unmarked = new Map(pages.filter((page) => !page.digests).map((page) => [page.id, page]));
  const taken = new Set([OVERVIEW_ID, ...takenIds].map((id) => id.toLowerCase()));

  const inherit = (draft: SourcedDraft): string | undefined => {
    const legacy = unmarked.get(draft.id);
    if (legacy && draft.replaces?.({ ...legacy, body: splitApproved(legacy.body).generated })) {
      unmarked.delete(draft.id);
      return draft.id;
    }
    // The source has moved: a file of the same name is gone, and had the same part under the same name.
    const moved = orphans.get(keyOf({ source: nameOf(draft.source), part: draft.part }));
    return moved?.length === 1 && moved[0]?.name === draft.name ? moved.pop()?.id : undefined;
  };
  const ids = new Map(drafts.map((draft) => [keyOf(draft), own.get(keyOf(draft)) ?? inherit(draft)]));

  const fresh = drafts.filter((draft) => ids.get(keyOf(draft)) === undefined);
  const rivals = groupBy(fresh, (draft) => draft.id.toLowerCase());
  for (const draft of fresh) {
    const contenders = rivals.get(draft.id.toLowerCase()) ?? [];
    const isContested = contenders[0]?.source !== contenders.at(-1)?.source;
    for (const id of candidatesFor(draft, isContested)) {
      if (taken.has(id.toLowerCase()) || WINDOWS_DEVICE.test(id)) continue;
      taken.add(id.toLowerCase());
      ids.set(keyOf(draft), id);
      break;
    }
  }
  return drafts.map(({ relatedParts, ...draft }) => {
    const related = relatedParts.flatMap((part) => ids.get(keyOf({ source: draft.source, part })) ?? []);
    const relations = { ...draft.relations, related: [...new Set([...draft.relations.related, ...related])] };
    return { ...draft, id: ids.get(keyOf(draft)) as string, relations };
  });
}

/** AgentWiki's id; then with the file's name, the folder's, and a digest. */
function* candidatesFor({ id, source, part }: SourcedDraft, isContested: boolean): Generator<string> {
  const [stem, folder] = [stemOf(source), nameOf(folderOf(source))].map((name) => slugOf(name, QUALIFIER_LENGTH));
  const joined = (...words: (string | undefined)[]): string => words.filter(Boolean).join("_");
  const plain = [...(isContested ? [] : [id]), joined(stem, id), joined(folder, stem, id)];
  if (id !== "") yield* plain.filter((candidate) => candidate.length <= MAX_ID_LENGTH);
  for (let attempt = 0; ; attempt++) {
    const digest = digestOf(`${source}\n${part}\n${attempt}`).slice(0, 8);
    yield `${(id || stem || "page").slice(0, MAX_ID_LENGTH - digest.length - 1)}_${digest}`;
  }
}
