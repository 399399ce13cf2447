import { Radar, Waypoints } from "lucide-react";
import { Fragment } from "react";
import { Link } from "wouter";
import { wikilinksIn } from "../../../src/extract/markdown/links.js";
import type { PageView } from "../../../src/model/views.js";
import { Choices } from "../parts/choices.js";
import { Badge, DraftBadge } from "../parts/labels.js";
import { Message, Notice } from "../parts/states.js";
import { graphHref, namespaceOf, pageHref, setParameters } from "../routes.js";

const FRESHNESS = {
  stale: "A source of this page has changed since it was compiled. `wikiplane compile` brings it up to date.",
  orphaned: "The sources of this page are gone, so nothing backs what it says.",
  unverified: "No compile is on record for this page, so it cannot be checked against its sources.",
};
const FORMS = [
  ["", "Preview"],
  ["1", "Source"],
] as const;

export function PageHead({ page, showsSource }: { page: PageView; showsSource: boolean }) {
  const { id, path, symbol, api, freshness } = page;
  const namespace = namespaceOf(id);
  const names = path === "" ? [] : path.split("/");
  const crumbs = names.map((title, at) => {
    const kind = at < names.length - 1 || page.category === "overview" ? "dir" : "file";
    return { title, href: pageHref(`${namespace}${kind}:${names.slice(0, at + 1).join("/")}`) };
  });
  const trail = [{ title: namespace.slice(0, -2) || "root", href: pageHref(`${namespace}dir:.`) }, ...crumbs];
  if (symbol || api || page.category === "tag") trail.push({ title: page.title, href: pageHref(id) });
  return (
    <header className="page-head">
      {page.form !== "markdown" && <h1 className="unseen">{page.title}</h1>}
      <nav aria-label="Path" className="crumbs">
        {trail.map(({ title, href }, at) => (
          <Fragment key={href}>
            {at > 0 && <span aria-hidden>/</span>}
            <Link href={href}>{title}</Link>
          </Fragment>
        ))}
      </nav>
      {symbol && <Badge>{symbol.kind}</Badge>}
      {page.draft && <DraftBadge />}
      {api?.deprecated && <Badge tone="warning">deprecated</Badge>}
      {freshness && <Badge tone={freshness === "fresh" ? "good" : "warning"}>{freshness}</Badge>}
      <div className="row end">
        {page.form === "markdown" && (
          <Choices
            label="Form"
            options={FORMS}
            value={showsSource ? "1" : ""}
            onChange={(source) => setParameters({ source })}
          />
        )}
        {(symbol || page.category === "module") && (
          <Link className="button" href={graphHref(id, true)}>
            <Radar /> Blast radius
          </Link>
        )}
        <Link className="button" href={graphHref(id)} aria-label="Graph of this page">
          <Waypoints /> Graph
        </Link>
      </div>
    </header>
  );
}

export function Cautions({ page: { draft, freshness, cautions, notes } }: { page: PageView }) {
  const warnings = [
    ...(freshness && freshness !== "fresh" ? [FRESHNESS[freshness]] : []),
    ...(draft ? ["This page is a draft. It is found here, but is neither served nor exported."] : []),
    ...cautions,
  ];
  return (
    <>
      {warnings.map((text) => (
        <Notice key={text} tone="warning">
          <Message text={text} />
        </Notice>
      ))}
      {notes.map(({ page_id, about, title, text, by, outdated }) => (
        <Notice key={page_id + about} tone={outdated ? "warning" : "info"}>
          <Link href={pageHref(page_id)}>Note{by && ` by ${by}`}</Link>
          {about.includes("#") && ` on ${about.slice(about.indexOf("#") + 1)}`}: <Message text={text || title} />{" "}
          {outdated && <Badge tone="warning">the code has changed since</Badge>}
        </Notice>
      ))}
    </>
  );
}

export function Properties({ page: { id, properties, links } }: { page: PageView }) {
  const shown = properties.filter(([name]) => name !== "title");
  const hrefOf = (name: string, value: string): string | undefined => {
    const [link] = wikilinksIn(value, 0);
    const found = links?.find(({ written }) => written === link?.target);
    if (link) return pageHref(found?.id ?? namespaceOf(id) + link.target, link.anchor);
    return /^tags?$/i.test(name) ? pageHref(`${namespaceOf(id)}tag:${value}`) : undefined;
  };
  return (
    shown.length > 0 && (
      <details className="properties">
        <summary>
          Properties <span>{shown.map(([name]) => name).join(", ")}</span>
        </summary>
        <dl>
          {shown.map(([name, values]) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>
                {[...new Set(values)].map((value) => (
                  <span key={value}>
                    {value.split(/(\[\[[^[\]]+\]\])/).map((part, at) => {
                      const href = part && hrefOf(name, part);
                      return href ? (
                        <Link key={at} href={href}>
                          {part}
                        </Link>
                      ) : (
                        part
                      );
                    })}
                  </span>
                ))}
              </dd>
            </Fragment>
          ))}
        </dl>
      </details>
    )
  );
}
