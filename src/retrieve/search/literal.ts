// Every line that holds a text, letter for letter.
import { rounded } from "../../model/numbers.js";
import { compareText } from "../../model/paths.js";
import type { QueryRow } from "../../model/results.js";
import type { FileFilter, Plane, StoredFile } from "../../store/plane.js";
import { Lines, oneLine } from "../../text/lines.js";
import { termsOf } from "../../text/terms.js";
import { passes } from "../filter.js";
import { standingPrior } from "../ranking/prior.js";
import { fileStub } from "../stubs.js";

const FILES_AT_ONCE = 200;
const MAX_TERMS = 24;
const SHOWN = { length: 200, before: 60 };

/** A row for each file, the product's own code first. */
export async function searchLiteral(plane: Plane, written: string, filter: FileFilter): Promise<QueryRow[]> {
  const literal = written.replace(/\r\n?/g, "\n");
  const files = (await filesThatMayHold(plane, literal)).filter((file) => passes(file, filter));
  const rows: QueryRow[] = [];
  for (let at = 0; at < files.length; at += FILES_AT_ONCE) {
    const batch = files.slice(at, at + FILES_AT_ONCE);
    const texts = await plane.texts(batch.map(({ path }) => path));
    for (const file of batch) {
      const matches = matchesIn(texts.get(file.path) ?? "", literal);
      const [first] = matches;
      if (!first) continue;
      const lines = { start_line: first.line, end_line: first.line + literal.split("\n").length - 1 };
      const place = { path: file.path, ...lines, snippet: first.text, reason: first.text };
      rows.push({ ...fileStub(file), score: standingPrior(file), ...place, matches });
    }
  }
  rows.sort((a, b) => b.score - a.score || compareText(a.path, b.path));
  const top = rows[0]?.score ?? 1;
  return rows.map((row) => ({ ...row, score: rounded(row.score / top, 2) }));
}

/** The first and last words may be parts of longer ones, so only those between can narrow the search. */
async function filesThatMayHold(plane: Plane, literal: string): Promise<StoredFile[]> {
  const terms = [
    ...new Set(
      termsOf(
        literal
          .split(/[^\w\u0080-\uffff]+/)
          .slice(1, -1)
          .join(" "),
      ),
    ),
  ];
  if (terms.length === 0) return plane.filesUnder("");
  const files = await plane.filesWithTerms(terms.slice(0, MAX_TERMS));
  // A spec's words are indexed under its pages, not under the file.
  const specs = await plane.files((await plane.apiPages()).flatMap(({ api }) => api?.spec ?? []));
  return [...new Map([...files, ...specs].map((file) => [file.path, file])).values()];
}

function matchesIn(text: string, literal: string): NonNullable<QueryRow["matches"]> {
  let at = text.indexOf(literal);
  if (at < 0) return [];
  const lines = new Lines(text);
  const matches = [];
  while (at >= 0) {
    const line = lines.lineAt(at);
    const start = text.lastIndexOf("\n", at) + 1;
    const whole = lines.slice(line);
    const skipped = whole.length > SHOWN.length ? Math.max(0, at - start - SHOWN.before) : 0;
    matches.push({ line, text: (skipped > 0 ? "…" : "") + oneLine(whole.slice(skipped), SHOWN.length) });
    at = text.indexOf(literal, start + whole.length + 1);
  }
  return matches;
}
