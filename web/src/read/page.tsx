import { useMemo, useRef, useState } from "react";
import { Link } from "wouter";
import type { PageRef, PageView } from "../../../src/model/views.js";
import { CodeLines } from "../code/code-lines.js";
import { Markdown } from "../markdown/markdown.js";
import { CategoryIcon, DraftBadge } from "../parts/labels.js";
import { namespaceOf, pageHref, parseLines, setParameters, useAnchor, useParameters } from "../routes.js";
import { type Cited, CitedLines } from "./cited-lines.js";
import { Cautions, PageHead, Properties } from "./page-head.js";
import { Connections, Outline } from "./side.js";
import { useArrival } from "./use-arrival.js";

/** `isCurrent` is false while it stands in for a page that is on its way. */
export function Page({ page, isCurrent }: { page: PageView; isCurrent: boolean }) {
  const parameters = useParameters();
  const anchor = useAnchor();
  const isHeading = page.outline.some((entry) => entry.anchor === anchor.toLowerCase());
  const lines = parameters.get("lines") ?? (isHeading ? null : anchor);
  const focus = useMemo(() => parseLines(lines) ?? page.focus, [lines, page.focus]);
  const form = page.form === "markdown" && parameters.has("source") ? "code" : page.form;
  const [cited, setCited] = useState<Cited>();
  const article = useRef<HTMLElement>(null);
  useArrival(article, isCurrent && `${page.id} ${form}`, focus, anchor);

  const { title, body, bodyLine } = useMemo(() => splitTitle(page), [page]);
  const pick = (line: number, isExtending: boolean): void => {
    const from = isExtending && focus ? focus.first : line;
    setParameters({ lines: from === line ? String(line) : `${Math.min(from, line)}-${Math.max(from, line)}` });
  };
  return (
    <>
      <article ref={article} className={`page ${form}-page`} tabIndex={-1} aria-label={page.title}>
        <PageHead page={page} showsSource={form === "code"} />
        <div className="page-body">
          <Cautions page={page} />
          {form === "markdown" && title && (
            <h1 className="page-title" data-anchor={title.anchor}>
              {title.text}
            </h1>
          )}
          {form === "markdown" && <Properties page={page} />}
          {page.children.length > 0 && <Listing pages={page.children} />}
          {form === "markdown" && (
            <Markdown
              text={body}
              firstLine={bodyLine}
              path={page.path}
              links={page.links}
              outline={page.outline}
              citations={page.citations}
              namespace={namespaceOf(page.id)}
              onCite={(label, mark) => setCited(cited?.mark === mark ? undefined : { label, mark })}
            />
          )}
        </div>
        {form === "code" && (
          <CodeLines
            text={page.text.replace(/\n$/, "")}
            language={page.api ? "markdown" : page.language}
            firstLine={1}
            focus={focus}
            onPick={pick}
          />
        )}
      </article>
      {form !== "listing" && (
        <aside className="side" aria-label="About this page">
          <Outline page={page} showsSource={form === "code"} />
          <Connections page={page} />
        </aside>
      )}
      {cited && form === "markdown" && <CitedLines from={page.id} cited={cited} onClose={() => setCited(undefined)} />}
    </>
  );
}

/** The title goes above the properties. A first heading that has markup, or comes later, stays in the text. */
function splitTitle({ text, title, bodyLine, outline: [first] }: PageView): {
  title?: { text: string; anchor?: string };
  body: string;
  bodyLine: number;
} {
  const lines = text.split("\n");
  const from = (line: number) => ({ body: lines.slice(line - 1).join("\n"), bodyLine: line });
  if (first?.depth !== 1) return { title: { text: title }, ...from(bodyLine) };
  const isPlain =
    lines
      .slice(bodyLine - 1, first.line)
      .join("")
      .trim() === `# ${first.title}`;
  return isPlain ? { title: { text: first.title, anchor: first.anchor }, ...from(first.line + 1) } : from(bodyLine);
}

function Listing({ pages }: { pages: PageRef[] }) {
  return (
    <ul className="listing card">
      {pages.map(({ id, title, category, summary, draft }) => (
        <li key={id}>
          <Link href={pageHref(id)}>
            <CategoryIcon category={category} />
            <b>
              {title} {draft && <DraftBadge />}
            </b>
            <span>{summary}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
