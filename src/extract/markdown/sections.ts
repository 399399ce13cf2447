import { slug } from "github-slugger";
import type { Section } from "../../model/pages.js";

export interface Heading {
  title: string;
  level: number;
  line: number;
  anchor?: string;
}

/** Gives each heading its anchor and its last line. */
export function sectionsOf(headings: Heading[], lineCount: number): Section[] {
  const repeats = new Map<string, number>();
  const open: Section[] = [];
  return headings.map(({ title, level, line, anchor }) => {
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.endLine = line - 1;
      open.pop();
    }
    const own = anchor ?? (numbered(slug(title), repeats) || numbered("section", repeats));
    const section = { title, anchor: own, level, startLine: line, endLine: lineCount };
    open.push(section);
    return section;
  });
}

/** A repeated anchor gains `-1`, `-2` and so on. The library's class does this too, but interns every anchor, slowly. */
function numbered(anchor: string, repeats: Map<string, number>): string {
  let free = anchor;
  while (repeats.has(free)) {
    const count = (repeats.get(anchor) as number) + 1;
    repeats.set(anchor, count);
    free = `${anchor}-${count}`;
  }
  repeats.set(free, 0);
  return free;
}
