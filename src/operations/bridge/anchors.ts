// Checks the citations in a model's answer, as its text arrives.
import { distinct } from "../../model/collections.js";
import type { Citation } from "../../remote/agent-result.js";
import { parseQuestion } from "../../retrieve/ranking/question.js";
import { termsOf } from "../../text/terms.js";

const TOKEN = /`+|\n|( ?)(?:\[([^[\]\n]{0,80})\]\(#citation-(\d{1,6})\)|\[(\d{1,2}(?:, ?\d{1,2}){0,9})\](?!\())/g;
/** An end of the text that more text could still make into a token. */
const UNFINISHED = /(?: ?\[[^[\]\n]{0,80}(?:\](?:\([#\w-]{0,16})?)?| |`{1,80})$/;
/** A link's label that only numbers it, such as "2" or "Source 2". Any other is part of the sentence. */
const NUMBERING = /^[\s(^#]{0,8}(?:(?:source|citation|evidence|ref|reference|n)[\s.:#-]{0,8})?\d{0,2}[\s.)]{0,8}$/i;
const ANCHOR = /\[(\d+)\]\(#citation-\d+\)/g;
/** A sentence with the anchors that follow its full stop. */
const CLAIM_END = /(?<=[.!?。](?: ?\[\d+\]\(#citation-\d+\)){0,9})\s(?!\[\d+\]\(#citation)|\n/;
const FIGURE = /\d+(?:[.,]\d+)*/g;
/** "See [1]" claims nothing. */
const FEWEST_CLAIM_TERMS = 3;

export function anchor(number: number): string {
  return `[${number}](#citation-${number})`;
}

/** Writes each real citation as an anchor, and takes out those that point at nothing. Code is left alone. */
export class AnchorFilter {
  readonly cited = new Set<number>();
  readonly invented = new Set<number>();
  private readonly count: number;
  private held = "";
  private openTicks = 0;

  /** `count` is how many citations the model was shown. */
  constructor(count: number) {
    this.count = count;
  }

  /** Gives as much as is safe to show. */
  push(piece: string): string {
    const text = this.held + piece;
    const end = UNFINISHED.exec(text)?.index ?? text.length;
    this.held = text.slice(end);
    return this.mend(text.slice(0, end));
  }

  end(): string {
    const rest = this.held;
    this.held = "";
    return this.mend(rest);
  }

  private mend(text: string): string {
    return text.replace(TOKEN, (token, space?: string, label?: string, linked?: string, bare?: string) => {
      if (space === undefined) return this.followCode(token);
      if (this.openTicks > 0) return token;
      const numbers = (linked ?? bare ?? "").split(",").map(Number);
      const real = numbers.filter((number) => number >= 1 && number <= this.count);
      // Such as `items[0]`.
      if (bare && real.length === 0 && (space === "" || numbers.includes(0))) return token;
      for (const number of numbers) (real.includes(number) ? this.cited : this.invented).add(number);
      const words = label === undefined || label === linked || NUMBERING.test(label) ? "" : `${label} `;
      return space + words + (real.length > 0 ? real.map(anchor).join(" ") : "(no such source)");
    });
  }

  private followCode(token: string): string {
    if (token === "\n") this.openTicks = this.openTicks < 3 ? 0 : this.openTicks;
    else if (this.openTicks === 0) this.openTicks = token.length;
    else if (token.length >= this.openTicks) this.openTicks = 0;
    return token;
  }
}

/**
 * The citations that stand by a claim which they cannot bear: it has a figure that they lack, or not one of their words.
 * This finds a wrong number or a misplaced anchor, not every false statement.
 */
export function doubtfulCitations(answer: string, citations: Citation[], query: string): number[] {
  const doubted = answer.split(CLAIM_END).flatMap((sentence) => {
    const numbers = [...sentence.matchAll(ANCHOR)].map(([, number]) => Number(number));
    const cited = numbers.flatMap((number) => citations[number - 1] ?? []);
    if (cited.length === 0) return [];
    const claim = sentence.replace(ANCHOR, " ").replace(/^\s*\d+[.)] /, "");
    const evidence = cited
      .flatMap(({ title, path, snippet, sourceRefs }) => [title, path, snippet, ...sourceRefs])
      .join(" ");
    const known = new Set(termsOf(evidence));
    const terms = [...parseQuestion(claim).terms.keys()];
    const isUnrelated = terms.length >= FEWEST_CLAIM_TERMS && !terms.some((term) => known.has(term));
    const figures = new Set(figuresIn(`${evidence} ${query}`));
    // A small count is as often spelt out, or the model's own tally.
    const hasNewFigure = figuresIn(claim).some((figure) => !isSmallCount(figure) && !figures.has(figure));
    return isUnrelated || hasNewFigure ? numbers : [];
  });
  return distinct(doubted).sort((a, b) => a - b);
}

function isSmallCount(figure: string): boolean {
  return /^\d+$/.test(figure) && Number(figure) <= 12;
}

/** Without the marks between thousands, and with a point for a decimal comma. */
function figuresIn(text: string): string[] {
  return (text.match(FIGURE) ?? []).map((figure) => figure.replace(/[.,](?=\d{3}(?!\d))/g, "").replaceAll(",", "."));
}
