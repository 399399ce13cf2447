import { type CSSProperties, useState } from "react";
import { Link } from "wouter";
import { groupBy } from "../../../src/model/collections.js";
import type { Connection, OutlineEntry, PageView } from "../../../src/model/views.js";
import { useCall } from "../api.js";
import { CategoryIcon, DraftBadge, InferredBadge } from "../parts/labels.js";
import { Loaded } from "../parts/states.js";
import { lineHref, namespaceOf, pageHref, placeOf } from "../routes.js";
import { keepInView } from "./keep-in-view.js";

const FIRST_SHOWN = 8;
/** What a relation is called from the far end, and from the near one. */
const HEADINGS: Record<string, [incoming: string, outgoing: string]> = {
  references: ["Backlinks", "Links"],
  imports: ["Imported by", "Imports"],
  calls: ["Called by", "Calls"],
  uses: ["Used by", "Uses"],
  extends: ["Extended by", "Extends"],
  implements: ["Implemented by", "Implements"],
  overrides: ["Overridden by", "Overrides"],
  handles: ["Handled by", "Handles"],
  mentions: ["Mentioned in", "Mentions"],
  embeds: ["Embedded in", "Embeds"],
  cites: ["Cited by", "Cites"],
  tagged: ["Tagged", "Tags"],
};

const showRow = (row: HTMLElement | null): void => keepInView(row, row?.closest("ul"));

export function Outline({ page, showsSource }: { page: PageView; showsSource: boolean }) {
  const hrefOf = ({ id, anchor, line }: OutlineEntry): string => {
    if (id) return pageHref(id);
    if (!showsSource) return pageHref(page.id, anchor);
    return lineHref(page.id, line) + (page.form === "markdown" ? "&source=1" : "");
  };
  const top = page.outline.reduce((least, { depth }) => Math.min(least, depth), Number.POSITIVE_INFINITY);
  return (
    page.outline.length > 0 && (
      <details open className="outline">
        <summary>Outline</summary>
        <ul>
          {page.outline.map((entry) => (
            <li key={entry.id ?? entry.line} style={{ "--depth": entry.depth - top } as CSSProperties}>
              <Link
                href={hrefOf(entry)}
                ref={entry.id === page.id ? showRow : undefined}
                aria-current={entry.id === page.id ? "true" : undefined}
              >
                {entry.kind && (
                  <i className={`symbol-kind ${entry.kind}`} title={entry.kind} data-letter={entry.kind[0]} />
                )}
                <span>{entry.title}</span>
              </Link>
            </li>
          ))}
        </ul>
      </details>
    )
  );
}

export function Connections({ page }: { page: PageView }) {
  const connections = useCall("connections", { id: page.id });
  const headingOf = ({ rel, direction }: Connection): string => {
    const name = rel === "references" && page.category === "module" ? "imports" : rel;
    const words = rel.replaceAll("_", " ");
    const [incoming, outgoing] = (Object.hasOwn(HEADINGS, name) && HEADINGS[name]) || [`${words}, from`, words];
    return direction === "in" ? incoming : outgoing;
  };
  return (
    <Loaded query={connections}>
      {(all) =>
        all.length === 0 ? (
          <p className="quiet">Nothing links here, and this links to nothing.</p>
        ) : (
          [...groupBy(all, headingOf)].map(([heading, group]) => (
            <Group key={page.id + heading} heading={heading} group={group} />
          ))
        )
      }
    </Loaded>
  );
}

function Group({ heading, group }: { heading: string; group: Connection[] }) {
  const [limit, setLimit] = useState(FIRST_SHOWN);
  return (
    <details open>
      <summary>
        {heading} <b className="count">{group.length}</b>
      </summary>
      <ul>
        {group.slice(0, limit).map(({ id, title, category, draft, provenance, site }) => (
          <li key={id}>
            <Link href={site ? lineHref(id, site.line) : pageHref(id)} title={namespaceOf(id) + placeOf(id)}>
              <CategoryIcon category={category} />
              <span>{title}</span>
              {draft && <DraftBadge />}
              {provenance === "inferred" && <InferredBadge />}
              {site && <small>{site.text}</small>}
            </Link>
          </li>
        ))}
      </ul>
      {group.length > limit && (
        <button type="button" className="plain" onClick={() => setLimit(group.length)}>
          Show all {group.length}
        </button>
      )}
    </details>
  );
}
