// Plans the least that a model must write to bring a page up to date: the paragraphs whose lines changed, and new ones.
import { readCitations } from "../../formats/citations.js";
import { addTo, groupBy } from "../../model/collections.js";
import { isHeadingBlock } from "./blocks.js";
import { inOrder, splitIntoParts } from "./parts.js";
import type { RevisionTask } from "./prompts.js";
import { withoutMarks } from "./reply.js";
import { follows, hasWords, type Span } from "./spans.js";
import { type Gap, renumbered, type Trace } from "./trace.js";

/** A page in order: the blocks that stay, and the tasks whose answers go between them. */
export type Outline = (string | RevisionTask)[];

interface Passage {
  blocks: string[];
  spans: Span[];
  gaps: Gap[];
  holds: boolean;
  /** New lines that belong in it, and those that get a paragraph after it. */
  taken: Span[];
  following: Span[];
}

export function planRevision(title: string, blocks: string[], trace: Trace, partTokens: number): Outline {
  const passages = passagesOf(blocks).map((group): Passage => {
    const traced = readCitations(group.join("\n\n")).map((citation) => trace.follow(citation));
    return {
      blocks: group,
      spans: traced.flatMap(({ spans }) => spans),
      gaps: traced.flatMap(({ gaps }) => gaps),
      holds: traced.every(({ holds }) => holds),
      taken: [],
      following: [],
    };
  });
  const atEnd = placeAdded(passages, trace);
  const tasksFor = (spans: Span[], paragraph?: string): RevisionTask[] => {
    const ordered = inOrder(spans);
    if (!ordered.some((span) => hasWords(span) && !span.isHeading)) return [];
    return splitIntoParts(ordered, partTokens).map((part, at) => ({
      title,
      paragraph: at === 0 ? paragraph : undefined,
      spans: part,
    }));
  };
  const outline = passages.flatMap(({ blocks: own, spans, holds, taken, following }): Outline => {
    const kept =
      holds && !taken.some(hasWords)
        ? own.map((block) => renumbered(block, (citation) => trace.moved(citation)))
        : tasksFor([...spans, ...taken], withoutMarks(own.join("\n\n")));
    return [...kept, ...tasksFor(following)];
  });
  return [...outline, ...tasksFor(atEnd)];
}

/** A block that cites nothing stands or falls with the cited one beside it in its section. */
function passagesOf(blocks: string[]): string[][] {
  const cites = (block: string): boolean => readCitations(block).length > 0;
  const passages: string[][] = [];
  for (const block of blocks) {
    const last = passages.at(-1);
    const isOpen = last !== undefined && !isHeadingBlock(block) && !last.some(isHeadingBlock);
    const belongs = cites(block) ? !last?.some(cites) : !block.endsWith(":");
    if (isOpen && belongs) last.push(block);
    else passages.push([block]);
  }
  return passages;
}

/** Gives each run of new lines to the passages whose lines it replaces or continues. Returns those with no place. */
function placeAdded(passages: Passage[], trace: Trace): Span[] {
  const citing = new Map<Span | string, Passage[]>();
  for (const passage of passages) for (const span of new Set(passage.spans)) addTo(citing, span, passage);
  const outdated = passages.filter(({ holds }) => !holds);
  const unplaced: Span[] = [];
  for (const [gap, run] of groupBy(trace.added, (span) => trace.gapOf(span))) {
    const [first, last] = [run[0], run.at(-1)];
    if (!gap || !first || !last) continue;
    const { before, after } = gap;
    const [above = [], below = []] = [citing.get(before), citing.get(after)];
    const continues = (span: Span | string, previous: Span | string): boolean =>
      typeof span !== "string" && typeof previous !== "string" && follows(span, previous) && !span.opensParagraph;
    const choices = [
      outdated.filter(({ gaps }) => gaps.some((lost) => lost.before === before && lost.after === after)),
      outdated.filter(({ gaps }) => gaps.some((lost) => lost.before === before || lost.after === after)),
      citing.get(first) ?? [],
      above.filter((passage) => below.includes(passage)).slice(-1),
      continues(first, before) ? above.slice(-1) : [],
      continues(after, last) ? below.slice(0, 1) : [],
    ];
    const takers = choices.find((some) => some.length > 0) ?? [];
    for (const passage of takers) passage.taken = passage.taken.concat(run);
    const home = above.at(-1)?.following ?? unplaced;
    if (takers.length === 0) for (const span of run) home.push(span);
  }
  return unplaced;
}
