import { type CSSProperties, type MouseEvent, memo } from "react";
import type { LineRange } from "../routes.js";
import "../styles/code.css";
import { type Token, useTokens } from "./highlight.js";

/** Lines are laid out in blocks, so that the browser can skip those that are off screen. */
const BLOCK_LINES = 100;
const MAX_HANG = 16;

interface Props {
  text: string;
  language?: string;
  /** Without it the lines have no numbers. */
  firstLine?: number;
  focus?: LineRange;
  marks?: RegExp;
  onPick?(line: number, isExtending: boolean): void;
}

export function CodeLines({ text, language, firstLine, focus, marks, onPick }: Props) {
  const lines = useTokens(text, language);
  const pick = ({ target, shiftKey }: MouseEvent): void => {
    if (target instanceof HTMLElement && target.dataset.line) onPick?.(Number(target.dataset.line), shiftKey);
  };
  const blocks = Array.from({ length: Math.ceil(lines.length / BLOCK_LINES) }, (_, at) => at * BLOCK_LINES);
  const digits = firstLine === undefined ? 0 : Math.max(3, String(firstLine + lines.length).length);
  return (
    <div
      className={`code ${onPick ? "pickable" : ""}`}
      style={{ "--digits": digits } as CSSProperties}
      onClickCapture={pick}
    >
      {blocks.map((start) => {
        const first = (firstLine ?? 1) + start;
        const isFocused = focus && focus.first < first + BLOCK_LINES && focus.last >= first;
        return <Block key={start} {...{ lines, start, firstLine, marks }} focus={isFocused ? focus : undefined} />;
      })}
    </div>
  );
}

type BlockProps = Pick<Props, "firstLine" | "focus" | "marks"> & { lines: Token[][]; start: number };

const Block = memo(({ lines, start, firstLine, focus, marks }: BlockProps) => (
  <div className={start > 0 && !focus ? "later" : undefined}>
    {lines.slice(start, start + BLOCK_LINES).map((tokens, at) => {
      const number = (firstLine ?? 1) + start + at;
      return (
        <div key={number} className={focus && number >= focus.first && number <= focus.last ? "line focus" : "line"}>
          {firstLine !== undefined && <i data-line={number} />}
          <code style={{ "--hang": hangOf(tokens) } as CSSProperties}>
            {tokens.map(({ text, className }, place) => (
              <span key={place} className={className}>
                <Marked text={text} marks={marks} />
              </span>
            ))}
          </code>
        </div>
      );
    })}
  </div>
));

/** A line that wraps goes on a little further in than it began. */
function hangOf([first]: Token[]): number {
  return Math.min(MAX_HANG, (/^ */.exec(first?.text ?? "")?.[0].length ?? 0) * 1.5);
}

/** `marks` has one group, around all of it. */
export function Marked({ text, marks }: { text: string; marks?: RegExp }) {
  return marks ? text.split(marks).map((part, at) => (at % 2 === 1 ? <mark key={at}>{part}</mark> : part)) : text;
}
