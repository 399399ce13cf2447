import { groupBy } from "../../model/collections.js";
import { folderId } from "../../model/ids.js";
import { qualified } from "../../model/namespaces.js";
import { folderOf } from "../../model/paths.js";
import type { QueryRow } from "../../model/results.js";
import { misspeltNotice } from "../../retrieve/ranking/spelling.js";
import { oneLine, plural } from "../../text/lines.js";
import { estimateTokens } from "../../text/tokens.js";
import { printable, rowsThatFit } from "./budget.js";
import { commitMark, originLines } from "./origin.js";

const MAX_GUESSES = 3;
const MIN_HITS_IN_FOLDER = 3;

export interface QueryTextOptions {
  budget: number;
  /** Name a hit by its symbol's id, where it has one. */
  bySymbol?: boolean;
  /** Keep every guess, because their number was asked for. */
  keepWeak?: boolean;
  /** The rows are those of a literal search. */
  literal?: boolean;
  heading?: string;
  /** How to open the best hit, and how to get more, in the door's own words. */
  next(best: string): string;
  more: string;
}

export function renderQuery(rows: QueryRow[], options: QueryTextOptions): string {
  const heading = options.heading === undefined ? [] : [`# Wiki results for: ${oneLine(options.heading, 120)}`];
  return options.literal ? renderMatches(rows, heading, options) : renderHits(rows, heading, options);
}

function renderHits(rows: QueryRow[], heading: string[], options: QueryTextOptions): string {
  const [best] = rows;
  if (!best) return [...heading, "No good match: no file that was searched holds any of those words."].join("\n");
  const head = [...heading, ...cautions(best)];
  const strong = best.guess && !options.keepWeak ? rows.slice(0, MAX_GUESSES) : rows;
  const next = best.guess
    ? ["Try other words, or a name from the code."]
    : [
        ...sharedFolder(strong),
        options.next(
          printable(
            hasLines(best)
              ? `${qualified(best.namespace, best.path)}:${best.start_line}-${best.end_line}`
              : best.concept_id,
          ),
        ),
      ];
  const footer = (shown: number, tokens: number): string =>
    [
      `(${shown}/${rows.length} results, ~${tokens} tokens${shown < strong.length ? `; ${options.more}` : ""})`,
      ...next,
    ].join("\n");
  const lines = strong.map((row) => stubLine(row, options.bySymbol) + explanation(row));
  const shown = rowsThatFit(lines, options.budget, [...head, footer(0, options.budget)].join("\n"));
  const body = [...head, ...shown].join("\n");
  return `${body}\n${footer(shown.length, estimateTokens(body))}`;
}

/** An API page is read whole, by its id: its lines in the spec cost far more. */
function hasLines({ start_line, concept_id, namespace }: QueryRow): boolean {
  return start_line > 0 && !concept_id.startsWith(qualified(namespace, "api:"));
}

function cautions({ guess, misspelt }: QueryRow): string[] {
  if (guess) return ["No good match. The nearest guesses:"];
  return misspelt ? [misspeltNotice(misspelt)] : [];
}

function stubLine(row: QueryRow, bySymbol = false): string {
  const id = bySymbol ? (row.symbol_id ?? row.concept_id) : row.concept_id;
  const lines = hasLines(row) ? ` L${row.start_line}-${row.end_line}` : "";
  const symbol = row.symbol && id !== row.symbol_id ? ` ${row.symbol}` : "";
  const detail = row.guess
    ? ""
    : `${row.reason && ` — ${row.reason}`} (score=${row.score.toFixed(2)}, ~${row.token_count}tok)`;
  return printable(
    `- [${id}]${lines}${symbol}${commitMark(row)}${row.draft ? " (draft)" : ""}${row.freshness ? ` (${row.freshness})` : ""}${detail}`,
  );
}

function explanation({ signals, prior = 1 }: QueryRow): string {
  if (!signals) return "";
  const shares = Object.entries(signals)
    .filter(([, share]) => share >= 0.005)
    .map(([name, share]) => `${name} ${Math.round(share * 100)}%`);
  return `\n    ${shares.join(", ")}${prior === 1 ? "" : `; times ${prior} for its kind of file`}`;
}

function sharedFolder(rows: QueryRow[]): string[] {
  const files = rows.filter(
    (row) => row.concept_id.startsWith(qualified(row.namespace, "file:")) && folderOf(row.path),
  );
  const idOf = ({ namespace, path }: QueryRow): string => qualified(namespace, folderId(folderOf(path)));
  const [folder, inside = []] = [...groupBy(files, idOf)].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  const isTelling = folder && inside.length >= MIN_HITS_IN_FOLDER && inside.length * 2 > rows.length;
  return isTelling ? [printable(`${inside.length} of the best are in [${folder}]`)] : [];
}

function renderMatches(rows: QueryRow[], heading: string[], { budget, more }: QueryTextOptions): string {
  const lines = rows.flatMap(({ path, namespace, matches = [] }) =>
    matches.map(({ line, text }) => printable(`${qualified(namespace, path)}:${line}: ${text}`)),
  );
  if (lines.length === 0)
    return [...heading, "No match: no file that was searched holds that text in that letter case."].join("\n");
  const footer = (shown: number): string =>
    `(${shown < lines.length ? `${shown} of ` : ""}${plural(lines.length, "line")} in ${plural(rows.length, "file")}${shown < lines.length ? `; ${more}` : ""})`;
  const origins = originLines(rows);
  const shown = rowsThatFit(lines, budget, [...heading, footer(0), ...origins].join("\n"));
  return [...heading, ...shown, footer(shown.length), ...origins].join("\n");
}
