import type { Endpoint, Touched, TouchedDocument } from "../../model/results.js";
import { noteLine } from "../../retrieve/notes.js";
import { printable, rowsThatFit } from "./budget.js";

/** Each kind may take this share of the budget, so that callers keep most of it. */
const SHARE = 1 / 7;

/** `subject` is the id that was asked about, which the rows need not repeat. */
export function touchedLines({ endpoints, docs, page_notes }: Touched, subject: string, budget: number): string[] {
  const block = (title: string, rows: string[]): string[] => {
    const shown = rowsThatFit(rows.map(printable), budget * SHARE, "");
    const more = shown.length < rows.length ? [`… ${rows.length - shown.length} more`] : [];
    return rows.length > 0 ? [`${title} (${rows.length}):`, ...shown, ...more] : [];
  };
  return [
    ...block(
      "Endpoints",
      endpoints.map((endpoint) => endpointLine(endpoint, subject)),
    ),
    ...block(
      "Docs to check",
      docs.map((document) => documentLine(document, subject)),
    ),
    ...block(
      "Notes",
      page_notes.map((note) => noteLine(note, subject)),
    ),
  ];
}

function endpointLine({ page_id, through, provenance }: Endpoint, subject: string): string {
  return `- [${page_id}]${through === subject ? "" : ` through [${through}]`}${provenance === "inferred" ? " (inferred)" : ""}`;
}

function documentLine({ page_id, names, names_gone, sites, draft }: TouchedDocument, subject: string): string {
  const short = (ids: string[]): string =>
    ids
      .slice(0, 3)
      .map((id) => id.replace(/^(?:[\w.:-]{1,200}?::)?(?:sym:.*?#|file:)/, ""))
      .join(", ") + (ids.length > 3 ? ", …" : "");
  const others = names.filter((id) => id !== subject);
  const what =
    names_gone.length > 0
      ? ` still names ${short(names_gone)} (gone)`
      : others.length > 0
        ? ` names ${short(others)}`
        : "";
  const lines = sites.length > 0 ? ` L${sites.map((site) => site.line).join(",")}` : "";
  return `- [${page_id}]${draft ? " (draft)" : ""}${lines}${what}`;
}
