// Puts a page together from what the model wrote, what code adds, and what a person has changed.
import type { Baseline } from "../../formats/baseline.js";
import { citationText, readCitations } from "../../formats/citations.js";
import { withFields } from "../../formats/fields.js";
import { type Origin, packLines } from "../../formats/page-origin.js";
import type { WikiPage } from "../../formats/wiki-page.js";
import { distinct, groupBy } from "../../model/collections.js";
import type { Citation } from "../../model/context-pack.js";
import { stringsOf } from "../../text/json.js";
import { firstSentence, oneLine } from "../../text/lines.js";
import type { CitedFiles } from "../wiki/cited-files.js";
import { blocksOf, bodyOf, isHeadingBlock, withoutEmptySections } from "./blocks.js";
import { changedFields, type Fields, fieldsOf, withChanges } from "./front-matter.js";
import { type History, SOURCES_HEADING } from "./history.js";
import { mergeEdits } from "./merge-edits.js";
import { PROMPT_VERSION } from "./prompts.js";
import { withoutMarks } from "./reply.js";
import type { Material, Run, Topic } from "./run.js";
import { NO_SOURCES } from "./style.js";
import { renumbered, type Trace } from "./trace.js";

const RELATED_HEADING = "## Related pages";
const MAX_SUMMARY_LENGTH = 200;

/** Where a run's pages go, and what they cite. */
export interface Shelf {
  directory: string;
  materials: ReadonlyMap<string, Material>;
  cited: CitedFiles;
}

export interface Existing {
  page: WikiPage;
  baseline: Baseline | undefined;
  /** Undefined for a page that no compiler wrote. */
  past: (History & { trace: Trace }) | undefined;
}

export interface Assembled {
  text: string;
  generated: string;
  origin: Origin;
  /** It says something else now, beyond where its citations point. */
  isRewritten: boolean;
  /** Why a person must look at it first. */
  conflict: string | undefined;
}

/** The blocks that a model wrote: neither the title nor the lists at the end. */
export function contentOf(generated: string): string[] {
  const blocks = blocksOf(generated).filter((block, at) => at > 0 || !block.startsWith("# "));
  const isOurs = (block = ""): boolean => block === SOURCES_HEADING || block === RELATED_HEADING;
  const isOurList = (at: number): boolean => isOurs(blocks[at - 1]) && readCitations(blocks[at] ?? "").length === 0;
  return blocks.filter((_, at) => !isOurList(at) && !(at + 1 < blocks.length && isOurList(at + 1)));
}

export function assemble(
  run: Run,
  shelf: Shelf,
  topic: Topic,
  content: string[],
  existing: Existing | undefined,
): Assembled {
  const { page, past } = existing ?? {};
  const opening = withoutMarks(content.find((block) => !isHeadingBlock(block)) ?? "");
  const summary = topic.summary || oneLine(firstSentence(opening), MAX_SUMMARY_LENGTH);
  const fields = fieldsOf({ ...topic, summary }, shelf.directory);
  const base = blocksOf(past ? renumbered(past.generated, (citation) => past.trace.moved(citation)) : "");

  const wordsOf = (some: string[]): string => withoutMarks(bodyOf(some));
  const isRewritten = wordsOf(contentOf(bodyOf(base))) !== wordsOf(withoutEmptySections(content));
  const wasUnlisted = stringsOf(page?.fields.promptModifiers).includes(NO_SOURCES);
  const listsSources = run.style.hasSourcesSection && (isRewritten || wasUnlisted || base.includes(SOURCES_HEADING));
  const blocks = framed(topic, content, base, listsSources);

  const now = new Date().toISOString();
  const { modifiers } = run.style;
  const stamp = {
    modelId: run.model,
    promptVersion: PROMPT_VERSION,
    promptModifiers: modifiers.length > 0 ? modifiers : undefined,
  };
  const updatedAt = isRewritten || !page ? now : String(page.fields.updatedAt);
  const made = {
    generated: bodyOf(blocks).trim(),
    origin: originOf(run, shelf, topic, fields, updatedAt),
    isRewritten,
  };
  if (!existing || !page) {
    const { title, sources, kind } = fields;
    const text = withFields(
      { title, summary, sources, kind, createdAt: now, updatedAt, ...fields, ...stamp },
      made.generated,
    );
    return { ...made, text, conflict: undefined };
  }

  const theirs = renumbered(page.body, followerOf(shelf, existing));
  const isSame = bodyOf(base) === bodyOf(blocks);
  const merged = isSame ? undefined : mergeEdits(base, blocksOf(theirs), past ? blocks : blocks.slice(1));
  // An adopted page keeps its front matter until its text changes.
  const isAsAdopted = !isRewritten && past?.origin.fields.title === undefined;
  const changes: Fields = {
    ...(!isAsAdopted && changedFields(past?.origin.fields ?? {}, page.fields, fields)),
    ...(wasUnlisted === run.style.hasSourcesSection && { promptModifiers: stamp.promptModifiers }),
    ...(isRewritten && { updatedAt, ...stamp }),
    ...(page.isOrphaned && { orphaned: undefined }),
  };
  const [lost] = merged?.conflicts ?? [];
  const conflict = !past
    ? "the page was not written by a compile, and the draft adds to it"
    : lost === undefined
      ? undefined
      : lost === ""
        ? "the draft brings back a paragraph that was deleted by hand"
        : `the draft replaces a paragraph that was edited by hand: "${oneLine(withoutMarks(lost), 120)}"`;
  return { ...made, text: withChanges(page, changes, merged ? bodyOf(merged.blocks) : theirs), conflict };
}

/** The title above, and the lists below. What has not changed is kept as `base` has it. */
function framed(topic: Topic, content: string[], base: string[], listsSources: boolean): string[] {
  const sources = distinct(topic.spans.map(({ source }) => `- ${source}`));
  const listed = base[base.lastIndexOf(SOURCES_HEADING) + 1]?.split("\n") ?? [];
  // A row may have been linked since.
  const kept = new Map(listed.map((row) => [withoutMarks(row), row]));
  const rows = distinct([...[...kept.keys()].filter((row) => sources.includes(row)), ...sources]).map(
    (row) => kept.get(row) ?? row,
  );
  return [
    ...(base[0]?.startsWith("# ") ? [base[0]] : base.length > 0 ? [] : [`# ${topic.title}`]),
    ...withoutEmptySections(content),
    ...(topic.related?.length ? [RELATED_HEADING, topic.related.map((row) => `- ${row}`).join("\n")] : []),
    ...(listsSources ? [SOURCES_HEADING, rows.join("\n")] : []),
  ];
}

/** The model's citations follow the lines that it was shown, and a person's own follow the baseline. */
function followerOf(
  { directory, cited }: Shelf,
  { page, baseline, past }: Existing,
): (citation: Citation) => Citation[] {
  const generated = new Set(readCitations(past?.generated ?? "").map(citationText));
  const hasOwn = readCitations(page.body).some((citation) => !generated.has(citationText(citation)));
  const followed = hasOwn ? cited.follow(directory, page.body, baseline) : [];
  return (citation) => {
    const written = citationText(citation);
    if (past && generated.has(written)) return past.trace.moved(citation);
    return [followed.find((one) => one.written === written && one.status === "moved") ?? citation];
  };
}

function originOf({ style }: Run, { materials }: Shelf, topic: Topic, fields: Fields, updatedAt: string): Origin {
  const sources = [...groupBy(topic.spans, ({ source }) => source)].map(([file, spans]) => ({
    file,
    hash: materials.get(file)?.hash ?? "",
    lines: packLines(spans),
  }));
  return { voice: style.voice, sources, fields, updatedAt };
}
