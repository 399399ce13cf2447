// Joins what a person did to a page with what a recompile does to it.
import { diffArrays } from "diff";
import { merge } from "node-diff3";

/** The searches for the smallest difference are quadratic. Past these sizes, plainer answers do. */
const MAX_BLOCK_EDITS = 1000;
const MAX_MERGED_LINES = 300;

/** Blocks `start` up to `end` of the base become `blocks`. With `start === end` they are inserted. */
interface Change {
  start: number;
  end: number;
  blocks: string[];
}

export interface Merged {
  /** Where the two disagree, it holds the compile's text. */
  blocks: string[];
  /** The person's blocks that gave way; an empty text where they had deleted what the compile rewrote. */
  conflicts: string[];
}

/** An editor that wraps lines or pads tables has changed nothing. */
const keyOf = (block: string): string => block.replace(/\s+/g, " ");

/**
 * A three-way merge by blocks. Unlike diff3 it lets changes touch, since a remark is most often added right beside
 * the paragraph that it is about.
 */
export function mergeEdits(base: string[], person: string[], compiled: string[]): Merged {
  const theirs = changesOf(base, person);
  const ours = changesOf(base, compiled);
  const runs: string[][] = [];
  const conflicts: string[] = [];
  const generated = new Set(compiled.map(keyOf));
  const ownOf = (blocks: string[] = []): string[] => blocks.filter((block) => !generated.has(keyOf(block)));

  for (let at = 0; at <= base.length; at++) {
    const addedByUs = ours.inserted.get(at) ?? [];
    const alreadyThere = new Set(addedByUs.map(keyOf));
    runs.push(
      (theirs.inserted.get(at) ?? []).filter((block) => !alreadyThere.has(keyOf(block))),
      addedByUs,
    );
    const original = base[at];
    if (original === undefined) break;
    const [byThem, byUs] = [theirs.replaced.get(at), ours.replaced.get(at)];
    if (!byUs) runs.push(byThem ?? [theirs.kept.get(at) ?? original]);
    else if (!byThem || (byThem.length === 0 ? byUs.length === 0 : ownOf(byThem).length === 0)) runs.push(byUs);
    else {
      const joined = mergeLines(original, byThem, byUs);
      if (joined === undefined) conflicts.push(byThem.join("\n\n"));
      runs.push(joined === undefined ? byUs : [joined]);
    }
  }
  return { blocks: runs.flat(), conflicts };
}

/** Two edits to different rows of one list or table. */
function mergeLines(original: string, byThem: string[], byUs: string[]): string | undefined {
  if (byThem.length !== 1 || byUs.length !== 1) return undefined;
  const linesOf = (blocks: string[]): string[] => blocks.join("").split("\n");
  if ([byThem, [original], byUs].some((blocks) => linesOf(blocks).length > MAX_MERGED_LINES)) return undefined;
  const { conflict, result } = merge(linesOf(byThem), linesOf([original]), linesOf(byUs));
  return conflict ? undefined : result.join("\n");
}

interface Changes {
  /** By the block of the base that they stand before. */
  inserted: Map<number, string[]>;
  /** By the block of the base; none if it was deleted. */
  replaced: Map<number, string[]>;
  kept: Map<number, string>;
}

function changesOf(base: string[], other: string[]): Changes {
  const changes: Changes = { inserted: new Map(), replaced: new Map(), kept: new Map() };
  let [at, otherAt] = [0, 0];
  let open: Change = { start: 0, end: 0, blocks: [] };
  const [old, now] = [base.map(keyOf), other.map(keyOf)];
  for (const { added, removed, count } of diffArrays(old, now, { maxEditLength: MAX_BLOCK_EDITS }) ??
    roughDiff(old, now)) {
    const blocks = removed ? [] : other.slice(otherAt, otherAt + count);
    otherAt += blocks.length;
    if (added) for (const block of blocks) open.blocks.push(block);
    else if (removed) open.end = at += count;
    else {
      record(changes, base, open);
      for (const block of blocks) changes.kept.set(at++, block);
      open = { start: at, end: at, blocks: [] };
    }
  }
  record(changes, base, open);
  return changes;
}

/** Keeps each block that is next in both versions, and passes over those that the other has not got. */
function roughDiff(old: string[], now: string[]): { added: boolean; removed: boolean; count: number }[] {
  const [inOld, inNow] = [new Set(old), new Set(now)];
  const steps: { added: boolean; removed: boolean; count: number }[] = [];
  for (let [oldAt, nowAt] = [0, 0]; oldAt < old.length || nowAt < now.length; ) {
    const [was, is] = [old[oldAt], now[nowAt]];
    const removed = was !== is && was !== undefined && (is === undefined || !inNow.has(was) || inOld.has(is));
    const added = was !== is && !removed;
    if (!added) oldAt++;
    if (!removed) nowAt++;
    steps.push({ added, removed, count: 1 });
  }
  return steps;
}

/** Pairs each old block with the new one that is most like it, so that an edit and an addition beside it stay apart. */
function record({ inserted, replaced }: Changes, base: string[], { start, end, blocks }: Change): void {
  const wordsOf = (block: string): Set<string> => new Set(block.split(/\s+/));
  const [old, now] = [base.slice(start, end).map(wordsOf), start < end ? blocks.map(wordsOf) : []];
  let next = 0;
  for (let at = start; at < end; at++) {
    const rest = blocks.slice(next, next + 20);
    const [own, ...later] = old.slice(at - start, at - start + 20);
    const scores = now.slice(next, next + 20).map((words) => likeness(own, words));
    const best = scores.indexOf(Math.max(...scores));
    const isPair = best >= 0 && !later.some((words) => likeness(words, now[next + best]) > (scores[best] ?? 0));
    if (isPair && best > 0) inserted.set(at, rest.slice(0, best));
    replaced.set(at, isPair ? rest.slice(best, best + 1) : []);
    if (isPair) next += best + 1;
  }
  if (next < blocks.length) inserted.set(end, blocks.slice(next));
}

function likeness(a = new Set<string>(), b = new Set<string>()): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared / Math.max(a.size, b.size);
}
