// Joins what a person did to a page with what a recompile does to it.
import { diffArrays } from "diff";
import { merge } from "node-diff3";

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
  const merged: Merged = { blocks: [], conflicts: [] };
  const generated = new Set(compiled.map(keyOf));
  const ownOf = (blocks: string[] = []): string[] => blocks.filter((block) => !generated.has(keyOf(block)));

  for (let at = 0; at <= base.length; at++) {
    const addedByUs = ours.inserted.get(at) ?? [];
    const alreadyThere = new Set(addedByUs.map(keyOf));
    merged.blocks.push(
      ...(theirs.inserted.get(at) ?? []).filter((block) => !alreadyThere.has(keyOf(block))),
      ...addedByUs,
    );
    const original = base[at];
    if (original === undefined) break;
    const [byThem, byUs] = [theirs.replaced.get(at), ours.replaced.get(at)];
    if (!byUs) merged.blocks.push(...(byThem ?? [theirs.kept.get(at) ?? original]));
    else if (!byThem || (byThem.length === 0 ? byUs.length === 0 : ownOf(byThem).length === 0))
      merged.blocks.push(...byUs);
    else {
      const joined = mergeLines(original, byThem, byUs);
      if (joined === undefined) merged.conflicts.push(byThem.join("\n\n"));
      merged.blocks.push(...(joined === undefined ? byUs : [joined]));
    }
  }
  return merged;
}

/** Two edits to different rows of one list or table. */
function mergeLines(original: string, byThem: string[], byUs: string[]): string | undefined {
  if (byThem.length !== 1 || byUs.length !== 1) return undefined;
  const linesOf = (blocks: string[]): string[] => blocks.join("").split("\n");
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
  for (const { added, removed, count } of diffArrays(base.map(keyOf), other.map(keyOf))) {
    const blocks = removed ? [] : other.slice(otherAt, otherAt + count);
    otherAt += blocks.length;
    if (added) open.blocks.push(...blocks);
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

/** Pairs each old block with the new one that is most like it, so that an edit and an addition beside it stay apart. */
function record({ inserted, replaced }: Changes, base: string[], { start, end, blocks }: Change): void {
  let rest = blocks;
  for (let at = start; at < end; at++) {
    const scores = rest.slice(0, 20).map((block) => likeness(base[at] ?? "", block));
    const best = scores.indexOf(Math.max(...scores));
    const isClaimed = (block = ""): boolean =>
      base.slice(at + 1, Math.min(end, at + 20)).some((later) => likeness(later, block) > (scores[best] ?? 0));
    const isPair = best >= 0 && !isClaimed(rest[best]);
    if (isPair && best > 0) inserted.set(at, rest.slice(0, best));
    replaced.set(at, isPair ? rest.slice(best, best + 1) : []);
    if (isPair) rest = rest.slice(best + 1);
  }
  if (rest.length > 0) inserted.set(end, rest);
}

function likeness(one: string, other: string): number {
  const [a, b] = [new Set(one.split(/\s+/)), new Set(other.split(/\s+/))];
  return [...a].filter((word) => b.has(word)).length / Math.max(a.size, b.size);
}
