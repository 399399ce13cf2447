import GithubSlugger from "github-slugger";
import type { Section } from "../../model/pages.js";

export interface Heading {
  title: string;
  level: number;
  line: number;
  anchor?: string;
}

/** Gives each heading its anchor and its last line. */
export function sectionsOf(headings: Heading[], lineCount: number): Section[] {
  const slugger = new GithubSlugger();
  const open: Section[] = [];
  return headings.map(({ title, level, line, anchor }) => {
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.endLine = line - 1;
      open.pop();
    }
    const slug = anchor ?? (slugger.slug(title) || slugger.slug("section"));
    const section = { title, anchor: slug, level, startLine: line, endLine: lineCount };
    open.push(section);
    return section;
  });
}
