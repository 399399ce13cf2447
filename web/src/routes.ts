// Addresses. All that is on screen follows from the address, so links, reloads and Back need nothing more.
import { navigate, useLocationProperty } from "wouter/use-browser-location";
import { percentDecoded } from "../../src/text/percent.js";

export interface LineRange {
  first: number;
  last: number;
}

function encodeId(id: string): string {
  const encoded = encodeURIComponent(id).replaceAll("%3A", ":");
  // Between bare slashes, the browser would resolve `..` and leave the view.
  return id.split("/").includes("..") ? encoded : encoded.replaceAll("%2F", "/");
}

export function pageHref(id: string, place?: LineRange | string): string {
  const path = `/page/${encodeId(id)}`;
  if (!place) return path;
  if (typeof place === "string") return `${path}#${encodeURIComponent(place)}`;
  return `${path}?lines=${place.first}${place.last > place.first ? `-${place.last}` : ""}`;
}

export const lineHref = (id: string, line: number): string => pageHref(id, { first: line, last: line });
export const graphHref = (id: string, isBlast = false): string => `/graph/${encodeId(id)}${isBlast ? "?blast=2" : ""}`;
export const reviewHref = (id: string): string => `/review/${encodeId(id)}`;

/** What follows the view's name in the path. The router's own decoding would confuse `%23` with `%2523`. */
export function useSubject(): string {
  return percentDecoded(useLocationProperty(() => location.pathname).replace(/^\/[^/]*\/?/, ""));
}

export function useAnchor(): string {
  return percentDecoded(useLocationProperty(() => location.hash).slice(1));
}

export function useParameters(): URLSearchParams {
  return new URLSearchParams(useLocationProperty(() => location.search));
}

/** A link to where one already is adds no step to the history, but its new state has the page go to the place again. */
export function visit(href: string, { replace = false } = {}): void {
  const isHere = new URL(href, location.href).href === location.href;
  navigate(href, isHere ? { replace: true, state: performance.now() } : { replace });
}

/** Changes the address without a step in the history. An empty value removes its parameter. */
export function setParameters(changes: Record<string, string>): void {
  const parameters = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value === "") parameters.delete(name);
    else parameters.set(name, value);
  }
  navigate(location.pathname + (parameters.size > 0 ? `?${parameters}` : ""), { replace: true });
}

export function parseLines(written: string | null): LineRange | undefined {
  const [, first, last = first] = /^L?(\d+)(?:-L?(\d+))?$/.exec(written ?? "") ?? [];
  return first === undefined ? undefined : { first: Number(first), last: Number(last) };
}

/** `name::` for a page of another plane, and else "". */
export function namespaceOf(id: string): string {
  return /^(?!(?:file|dir|sym|api|tag):(?!:))[\w.:-]+?::/.exec(id)?.[0] ?? "";
}

/** An id without its namespace and kind: a path, and for a symbol or an API page `#` and a name. */
export function placeOf(id: string): string {
  return id.slice(namespaceOf(id).length).replace(/^(?:file|dir|sym|api|tag):/, "");
}
