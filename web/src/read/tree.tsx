import { ChevronRight } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { Link } from "wouter";
import type { PageRef } from "../../../src/model/views.js";
import { useCall } from "../api.js";
import { CategoryIcon } from "../parts/labels.js";
import { pageHref, placeOf } from "../routes.js";
import { keepInView } from "./keep-in-view.js";

/** The files, opened down to the current one. It is one stop for Tab, and the arrow keys move within it. */
export function Tree({ namespace, current }: { namespace: string; current: string }) {
  const move = (event: KeyboardEvent<HTMLElement>): void => {
    const rows = [...event.currentTarget.querySelectorAll<HTMLElement>("a, button")];
    const row = event.target as HTMLElement;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const wanted = { ArrowRight: "false", ArrowLeft: "true" }[event.key];
    if (step) rows[rows.indexOf(row) + step]?.focus();
    else if (wanted && row.getAttribute("aria-expanded") === wanted) row.click();
    else if (event.key === "ArrowLeft") row.closest("ul")?.parentElement?.querySelector("button")?.focus();
    else return;
    event.preventDefault();
  };
  return (
    <nav className="tree" aria-label="Files" onKeyDown={move}>
      <Children id={`${namespace}dir:.`} current={current} isRoot />
    </nav>
  );
}

function Children({ id, current, isRoot }: { id: string; current: string; isRoot?: boolean }) {
  const { data: children, error } = useCall("folder", { id });
  if (error && !children) return <p className="quiet">{error.message}</p>;
  return (
    <ul>
      {children?.map((child, at) => (
        <Entry key={child.id} entry={child} current={current} isFirst={!!isRoot && at === 0} />
      ))}
    </ul>
  );
}

function Entry({ entry, current, isFirst }: { entry: PageRef; current: string; isFirst: boolean }) {
  const path = placeOf(entry.id);
  const leadsHere = `${current}/`.startsWith(`${path}/`);
  const [isOpen, setIsOpen] = useState(leadsHere);
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (!leadsHere) return;
    setIsOpen(true);
    keepInView(link.current, link.current?.closest("nav"));
  }, [leadsHere]);

  const tabIndex = isFirst ? 0 : -1;
  return (
    <li>
      {entry.category === "overview" ? (
        <>
          <button type="button" aria-expanded={isOpen} tabIndex={tabIndex} onClick={() => setIsOpen(!isOpen)}>
            <ChevronRight />
            <span>{entry.title}</span>
          </button>
          {isOpen && <Children id={entry.id} current={current} />}
        </>
      ) : (
        <Link ref={link} href={pageHref(entry.id)} tabIndex={tabIndex} aria-current={leadsHere ? "page" : undefined}>
          <CategoryIcon category={entry.category} />
          <span className={entry.draft ? "is-draft" : undefined}>{entry.title}</span>
        </Link>
      )}
    </li>
  );
}
