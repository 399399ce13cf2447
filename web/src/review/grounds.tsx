// What a decision rests on: why the change was held, and the lines that it cites.
import { Link } from "wouter";
import { citationText } from "../../../src/formats/citations.js";
import type { ReviewDetail } from "../../../src/model/notes.js";
import { CodeLines } from "../code/code-lines.js";
import { Badge } from "../parts/labels.js";
import { Notice } from "../parts/states.js";
import { pageHref } from "../routes.js";

const REASONS: Record<string, string> = {
  "low-confidence": "The model was unsure of it.",
  contradicted: "Another page contradicts it.",
  "schema-violating": "It breaks the wiki's schema.",
  "provenance-violating": "Its citations do not hold.",
  all: "The review policy holds every page.",
  "manual-review-requested": "A review was asked for when it was compiled.",
  "connector-fetched": "It was fetched from outside.",
  "imported-okf": "It was imported.",
};
const STANDINGS = {
  current: undefined,
  moved: "info",
  changed: "warning",
  gone: "error",
  unverified: "guess",
} as const;

export function Reasons({ detail: { held_reasons = [], added_files = [] } }: { detail: ReviewDetail }) {
  const reasons = held_reasons.map(({ code, detail }) => {
    const words = Object.hasOwn(REASONS, code) ? REASONS[code] : `${code.replaceAll("-", " ")}.`;
    return detail ? `${words?.slice(0, -1)} (${detail}).` : words;
  });
  return (
    <Notice>
      <b>Why it waits:</b> {reasons.join(" ") || "Whatever an agent writes needs a person's approval."}
      {added_files.length > 0 && ` Approval also adds ${added_files.join(", ")}.`}
    </Notice>
  );
}

export function Evidence({ detail: { evidence } }: { detail: ReviewDetail }) {
  if (!evidence) return null;
  return (
    <section className="grounds" aria-label="Evidence">
      <h3>Evidence</h3>
      {evidence.length === 0 && <p className="quiet">This page cites nothing.</p>}
      {evidence.map((cited) => {
        const { path, written, start, end, status, text } = cited;
        return (
          <div key={written} className="card">
            <div className="card-head">
              <Link href={pageHref(`file:${path}`, start && end ? { first: start, last: end } : undefined)}>
                {citationText(cited)}
              </Link>
              {status !== "current" && <Badge tone={STANDINGS[status]}>{status}</Badge>}
              {start === undefined && <span className="quiet">the whole file</span>}
            </div>
            {text && <CodeLines text={text} firstLine={start} />}
          </div>
        );
      })}
    </section>
  );
}
