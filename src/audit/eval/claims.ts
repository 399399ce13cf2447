// The claims that cite lines, each with the text of those lines, and the sample of them that a model judges.

import type { Judgement } from "../../model/eval.js";
import { compareText } from "../../model/paths.js";
import { sha256 } from "../../text/hash.js";
import type { LintedPage, LintedWiki } from "../lint/subject.js";

const MAX_CLAIM_LENGTH = 2000;
const MAX_SPAN_LENGTH = 12_000;
/** A blank line, a heading, or the start of an item or a row. */
const BLOCK_START = /\n[ \t]*(?:\n|#.*\n|[-*+|] |\d+[.)] )/;

export interface Claim
  extends Pick<Judgement, "pageSlug" | "citedFile" | "lineStart" | "lineEnd" | "claimText" | "spanText"> {
  hash: string;
  /** Its mark names other lines too, which may bear the rest of it. */
  isShared: boolean;
}

/** Lines are taken from where they are now. A citation whose lines are gone has nothing to be judged by. */
export function claimsOf(wiki: LintedWiki): Claim[] {
  return wiki.pages.flatMap((page) =>
    claimTexts(page).flatMap((claimText, at) => {
      const citations = page.marks[at]?.citations ?? [];
      return citations.flatMap(({ now: { file, start, end, status } }): Claim[] => {
        const lines = status === "gone" || claimText === "" ? undefined : wiki.linesOf(page, file);
        if (!lines || start === undefined || end === undefined) return [];
        const spanText = lines.slice(start, end).slice(0, MAX_SPAN_LENGTH);
        const place = { pageSlug: page.slug, citedFile: file, lineStart: start, lineEnd: end };
        return [
          {
            ...place,
            claimText,
            spanText,
            hash: sha256(claimText + spanText).slice(0, 16),
            isShared: citations.length > 1,
          },
        ];
      });
    }),
  );
}

/** Those of the last sample that still stand come first, so that two runs compare like with like. */
export function sampleOf(claims: Claim[], size: number, earlier: string[]): Claim[] {
  const kept = new Set(earlier);
  return [...new Map(claims.map((claim) => [claim.hash, claim])).values()]
    .sort((a, b) => Number(kept.has(b.hash)) - Number(kept.has(a.hash)) || compareText(a.hash, b.hash))
    .slice(0, size);
}

/** For each mark, what stands before it in its block since the mark before. Marks in a row share a claim. */
function claimTexts({ body, marks }: LintedPage): string[] {
  let [from, last] = [0, ""];
  return marks.map(({ start, end }) => {
    const text = `\n${body.slice(from, start)}`.split(BLOCK_START).at(-1) ?? "";
    from = end;
    last =
      text
        .replace(/^[\s.,;:]+/, "")
        .trim()
        .slice(-MAX_CLAIM_LENGTH) || last;
    return last;
  });
}
