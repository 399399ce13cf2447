import { memo, type ReactNode, useDeferredValue } from "react";
import { Link } from "wouter";
import { folderOf, nameOf } from "../../../src/model/paths.js";
import type { LiveSearch } from "../../../src/model/views.js";
import { escapeRegExp } from "../../../src/text/patterns.js";
import { CodeLines, Marked } from "../code/code-lines.js";
import { Badge, CategoryIcon, counted, DraftBadge } from "../parts/labels.js";
import { namespaceOf, pageHref } from "../routes.js";

type Row = LiveSearch["rows"][number];
const FIRST_ROWS = 4;
const MAX_MATCHES = 6;

export function hrefsOf({ definitions, rows }: LiveSearch): string[] {
  const hrefOf = ({ concept_id, category, start_line, end_line }: Row): string => {
    const isFile = category === "module" || category === "document" || category === "config";
    return pageHref(concept_id, isFile && start_line > 0 ? { first: start_line, last: end_line } : undefined);
  };
  return [...definitions.map(({ symbol_id }) => pageHref(symbol_id)), ...rows.map(hrefOf)];
}

export function Results({ found, active, isSettled }: { found: LiveSearch; active: number; isSettled: boolean }) {
  const { definitions, rows } = found;
  const hrefs = hrefsOf(found);
  // The rows that are off screen follow once the first have been painted.
  const later = useDeferredValue(found);
  const option = (at: number, className: string, content: ReactNode): ReactNode => (
    <Link
      key={at}
      id={`result-${at}`}
      role="option"
      aria-selected={at === active}
      href={hrefs[at] ?? ""}
      className={className}
    >
      {content}
    </Link>
  );
  return (
    <div id="results" role="listbox" aria-label="Results" aria-busy={!isSettled} hidden={hrefs.length === 0}>
      {definitions.map(({ qualname, kind, rel_path, start_line }, at) =>
        option(
          at,
          "definition",
          <>
            <CategoryIcon category="symbol" />
            <code>{qualname}</code>
            <Badge>{kind}</Badge>
            <span className="place">
              {rel_path}:{start_line}
            </span>
          </>,
        ),
      )}
      {rows.map((_, at) =>
        option(definitions.length + at, "result card", <RowContent found={at < FIRST_ROWS ? found : later} at={at} />),
      )}
    </div>
  );
}

const RowContent = memo(({ found, at }: { found: LiveSearch; at: number }) => {
  const row = found.rows[at];
  if (!row) return null;
  const marks = patternOf(found);
  const { category, path, title, symbol, snippet, matches, language } = row;
  const isApi = category === "api" || category === "schema";
  const folder = isApi ? "" : folderOf(path);
  const namespace = namespaceOf(row.concept_id);
  return (
    <>
      <div className="card-head">
        <CategoryIcon category={category} />
        {namespace && <Badge tone="info">{namespace.slice(0, -2)}</Badge>}
        <span className="path">
          {folder && `${folder}/`}
          <b>
            <Marked text={isApi ? title : nameOf(path)} marks={marks} />
          </b>
        </span>
        {row.draft && <DraftBadge />}
        {(row.freshness === "stale" || row.freshness === "orphaned") && <Badge tone="warning">{row.freshness}</Badge>}
        <span className="place">{isApi ? path : matches ? counted(matches.length, "line") : symbol}</span>
      </div>
      {matches ? (
        matches
          .slice(0, MAX_MATCHES)
          .map(({ line, text }) => <CodeLines key={line} text={text} firstLine={line} {...{ language, marks }} />)
      ) : snippet && !isApi ? (
        <CodeLines text={snippet.trimEnd()} firstLine={row.snippet_line} {...{ language, marks }} />
      ) : (
        <p>
          <Marked text={row.summary} marks={marks} />
        </p>
      )}
    </>
  );
});

/** A stem marks the words, or the parts of names, that start with it. */
function patternOf({ marks, isLiteral }: LiveSearch): RegExp | undefined {
  const inAnyCase = (letter: string): string =>
    `(?:${escapeRegExp(letter.toLowerCase())}|${escapeRegExp(letter.toUpperCase())})`;
  const patterns = marks
    .toSorted((a, b) => b.length - a.length)
    .map((mark) =>
      isLiteral ? escapeRegExp(mark) : `(?!(?<=[A-Za-z])[a-z])${[...mark].map(inAnyCase).join("")}[a-z]*`,
    );
  return patterns.length > 0 ? new RegExp(`(${patterns.join("|")})`) : undefined;
}
