// What a view shows in place of its content, or above it.
import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect } from "react";

export type Tone = "info" | "good" | "warning" | "error";
export const TONE_ICONS = { info: Info, good: CircleCheck, warning: TriangleAlert, error: CircleAlert };

export function Loading({ children = "Loading…" }: { children?: ReactNode }) {
  return (
    <p className="loading" role="status">
      <LoaderCircle className="spin" /> {children}
    </p>
  );
}

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Notice({ tone = "info", children }: { tone?: Tone; children: ReactNode }) {
  const Icon = TONE_ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "error" ? "alert" : "note"}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}

/** A message of the server's, in which backticks mark commands and names. */
export function Message({ text }: { text: string }) {
  return text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part));
}

export function Failure({ error }: { error: Error | null }) {
  return (
    error && (
      <Notice tone="error">
        <Message text={error.message} />
      </Notice>
    )
  );
}

/** What was loaded stays on show while the server is away. */
export function Loaded<Data>({ query, children }: { query: UseQueryResult<Data>; children(data: Data): ReactNode }) {
  const isAway = query.error && "code" in query.error && query.error.code === "away";
  if (query.data !== undefined && (!query.error || isAway)) return children(query.data);
  return query.error ? <Failure error={query.error} /> : <Loading />;
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · wikiplane` : "wikiplane";
  }, [title]);
}
