import { type RefObject, useEffect, useRef } from "react";
import { useHistoryState } from "wouter/use-browser-location";
import type { LineRange } from "../routes.js";

/** On Back and Forward the browser puts the reader where they were, which beats where the link pointed. */
let isReturning = false;
addEventListener("popstate", () => {
  isReturning = true;
});
for (const type of ["pushState", "replaceState"]) {
  addEventListener(type, () => {
    isReturning = false;
  });
}

/** Shows the place that the address names, and moves the keyboard to the page. `key` is false until it has loaded. */
export function useArrival(
  article: RefObject<HTMLElement | null>,
  key: string | false,
  focus: LineRange | undefined,
  anchor: string,
): void {
  const lastKey = useRef<string>(undefined);
  // It changes when the same link is followed again.
  const repeat = useHistoryState();
  useEffect(() => {
    const page = article.current;
    if (!page || !key) return;
    const isNew = lastKey.current !== key;
    lastKey.current = key;
    if (isNew && !document.activeElement?.closest("nav.tree, .side, .page-head")) page.focus({ preventScroll: true });
    const blocks = focus ? blocksAt(page, focus) : [];
    for (const block of blocks) block.classList.add("focus");
    const place = page.querySelector(".line.focus") ?? blocks[0] ?? placeCalled(page, anchor);
    if (!isReturning) {
      const top = place?.getBoundingClientRect().top ?? 0;
      const isPickedOnScreen = !isNew && focus && top > 0 && top < innerHeight;
      if (place && !isPickedOnScreen) place.scrollIntoView();
      else if (!place) scrollTo(0, 0);
    }
    return () => {
      for (const block of blocks) block.classList.remove("focus");
    };
  }, [article, key, focus, anchor, repeat]);
}

/** The innermost blocks of rendered Markdown that hold any of the lines. */
function blocksAt(page: HTMLElement, { first, last }: LineRange): HTMLElement[] {
  const blocks = [...page.querySelectorAll<HTMLElement>("[data-first]")].filter(
    ({ dataset }) => Number(dataset.first) <= last && Number(dataset.last) >= first,
  );
  return blocks.filter((block, at) => !block.contains(blocks[at + 1] ?? null));
}

/** A wikilink names a block by its `^id`, or a heading by its text after any of its parents'. Others give an anchor. */
function placeCalled(page: HTMLElement, anchor: string): HTMLElement | undefined {
  if (anchor === "") return undefined;
  const all = (selector: string): HTMLElement[] => [...page.querySelectorAll<HTMLElement>(selector)];
  if (anchor.startsWith("^")) return all("p, li").find(({ textContent }) => textContent.trimEnd().endsWith(anchor));
  const wordsOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const places = all("[data-anchor]");
  return (
    places.find(({ dataset }) => dataset.anchor?.toLowerCase() === anchor.toLowerCase()) ??
    places.find(({ textContent }) => textContent.toLowerCase() === anchor.toLowerCase()) ??
    places.find(({ textContent }) => textContent && wordsOf(textContent) === wordsOf(anchor.replace(/.*#(?=.)/, "")))
  );
}
