// A page's body as a list of blocks: paragraphs, headings, lists, tables and fenced code.

const FENCE = /^ {0,3}(`{3,}|~{3,})/;
const HEADING = /^#{1,6} /;

export const isHeadingBlock = (block: string): boolean => HEADING.test(block);

export function blocksOf(body: string): string[] {
  const blocks: string[][] = [];
  let fence: string | undefined;
  let isOpen = false;
  for (const line of body.split("\n")) {
    const isAlone = !fence && HEADING.test(line);
    if (!fence && line.trim() === "") isOpen = false;
    else {
      if (isOpen && !isAlone) blocks.at(-1)?.push(line);
      else blocks.push([line]);
      isOpen = !isAlone;
    }
    fence = fenceAfter(line, fence);
  }
  return blocks.map((lines) => lines.join("\n").trimEnd());
}

/** The fence that is open after a line, given the one that was open before it. */
export function fenceAfter(line: string, open: string | undefined): string | undefined {
  const marker = FENCE.exec(line)?.[1];
  if (open === undefined) return marker;
  return marker?.startsWith(open) && line.trim() === marker ? undefined : open;
}

export const bodyOf = (blocks: readonly string[]): string => `${blocks.join("\n\n")}\n`;

/** Drops each heading, apart from the title, that has nothing left under it. */
export function withoutEmptySections(blocks: readonly string[]): string[] {
  const levelOf = (block: string): number => HEADING.exec(block)?.[0].length ?? Number.POSITIVE_INFINITY;
  const kept: string[] = [];
  for (const block of blocks.toReversed()) {
    const next = kept.at(-1);
    const isEmpty = /^##+ /.test(block) && (next === undefined || levelOf(next) <= levelOf(block));
    if (!isEmpty) kept.push(block);
  }
  return kept.reverse();
}
