// What an answer cites, checked by code: its links against the wiki, and its lines against what the model was shown.
import { citationMark, citationText, readCitationMarks, readCitations } from "../../formats/citations.js";
import { linkResolver } from "../../formats/link-targets.js";
import { slugOf } from "../../formats/slug.js";
import { readWikilinks, replaceSpans } from "../../formats/wiki-text.js";
import type { AnswerCitation } from "../../model/answer.js";
import { distinct } from "../../model/collections.js";
import type { Citation } from "../../model/context-pack.js";
import { readCandidates } from "../wiki/candidates.js";
import { readPages, type Wiki } from "../wiki/wiki.js";
import { linesOf, type Shown } from "./prompt.js";

/** Each distinct target, in order. */
export function linksOf(wiki: Wiki, answer: string): AnswerCitation[] {
  const written = readWikilinks(answer).map(({ target }) => target);
  if (written.length === 0) return [];
  const resolve = linkResolver(readPages(wiki));
  const candidates = readCandidates(wiki);
  const links = written.map((name): AnswerCitation => {
    const target = slugOf(name);
    const page = resolve(name);
    if (page) return { target, status: "resolved", pageId: page.id };
    const candidateIds = candidates.filter(({ slug }) => slug === target).map(({ id }) => id);
    return candidateIds.length > 0 ? { target, status: "pending", candidateIds } : { target, status: "broken" };
  });
  return [...new Map(links.map((link) => [`${link.status} ${link.target}`, link])).values()];
}

/** The lines that an answer may cite: those of its passages, and those that its pages cite. */
export class ShownLines {
  private readonly spans: (Citation & { isSource: boolean })[];

  constructor({ layout }: Wiki, shown: Shown[]) {
    this.spans = shown.flatMap((one) =>
      one.chunks.flatMap((chunk) => {
        const { found, name: file } = one;
        if (!("page" in found))
          return { file, ...linesOf(one, chunk), isSource: found.path === `${layout.sources}/${file}` };
        return readCitations(chunk.text).map((citation) => ({
          ...citation,
          isSource: found.page.directory !== "code",
        }));
      }),
    );
  }

  /** As they are written. */
  unsupported(answer: string): string[] {
    return distinct(
      readCitationMarks(answer).flatMap(({ citations, malformed }) => [
        ...citations.filter((citation) => !this.spanOf(citation)).map(citationText),
        ...malformed,
      ]),
    );
  }

  /** A saved answer's marks can name only sources, so the project's files become mentions. Unsupported ones go. */
  forSaving(answer: string): string {
    const marks = readCitationMarks(answer).map((mark) => {
      const known = mark.citations.filter((citation) => this.spanOf(citation));
      const ofSources = known.filter((citation) => this.spanOf(citation)?.isSource);
      const ofFiles = known
        .filter((citation) => !ofSources.includes(citation))
        .map((citation) => `\`${citationText(citation)}\``);
      const text = [ofFiles.length > 0 && `(${ofFiles.join(", ")})`, citationMark(ofSources)].filter(Boolean).join(" ");
      return {
        text,
        start: text === "" && answer[mark.start - 1] === " " ? mark.start - 1 : mark.start,
        end: mark.end,
      };
    });
    return replaceSpans(answer, marks, ({ text }) => text);
  }

  /** A range may run from one passage of a file into the next. */
  private spanOf({ file, start, end = start }: Citation): { isSource: boolean } | undefined {
    const ofFile = this.spans.filter((span) => span.file === file.replace(/^\.\//, ""));
    // A source and a file of the project may have one name.
    const holding = (line: number | undefined): (typeof ofFile)[number] | undefined =>
      ofFile.find((span) => line === undefined || ((span.start ?? 0) <= line && line <= (span.end ?? 0)));
    return holding(end) && holding(start);
  }
}
