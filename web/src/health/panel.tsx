import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { Badge } from "../parts/labels.js";
import { Message, TONE_ICONS, type Tone } from "../parts/states.js";

export interface Item {
  tone: Tone;
  label?: string;
  place: string;
  href?: string;
  message: string;
}

const FIRST_SHOWN = 6;
const SHOWN_STEP = 100;

export function Panel({
  title,
  count,
  note,
  children,
}: {
  title: string;
  count?: number;
  note?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section className="card panel" aria-label={title}>
      <div className="card-head">
        <h2>{title}</h2>
        {!!count && <b className="count">{count.toLocaleString("en")}</b>}
        <span className="end quiet">{note}</span>
      </div>
      {children}
    </section>
  );
}

export function Items({ items, none }: { items: Item[]; none: string }) {
  const [limit, setLimit] = useState(FIRST_SHOWN);
  if (items.length === 0) {
    return (
      <p>
        <Message text={none} />
      </p>
    );
  }
  return (
    <>
      <ul className="items">
        {items.slice(0, limit).map(({ tone, label, place, href, message }) => {
          const Icon = TONE_ICONS[tone];
          return (
            <li key={place + label + message}>
              <Icon className={tone} aria-label={tone} />
              <div>
                {href ? <Link href={href}>{place}</Link> : <b>{place}</b>} <Message text={message} />
              </div>
              {label && <Badge>{label}</Badge>}
            </li>
          );
        })}
      </ul>
      {items.length > limit && (
        <button type="button" className="plain" onClick={() => setLimit(limit + SHOWN_STEP)}>
          Show {Math.min(SHOWN_STEP, items.length - limit)} more
        </button>
      )}
    </>
  );
}
