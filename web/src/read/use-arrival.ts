import { type RefObject, useEffect, useRef } from "react";
import type { LineRange } from "../routes.js";

/** On Back and Forward the browser puts the reader where they were, which beats where the link pointed. */
let isReturning = false;
addEventListener("popstate", () => {
  isReturning = true;
});
addEventListener("pushState", () => {
  isReturning = false;
});

/** Shows the place that the address names, and moves the keyboard to the page. `key` is false until it has loaded. */
export function useArrival(
  article: RefObject<HTMLElement | null>,
  key: string | false,
  focus: LineRange | undefined,
  anchor: string,
): void {
  const lastKey = useRef<string>(undefined);
  useEffect(() => {
    const page = article.current;
    if (!page || !key) return;
    const isNew = lastKey.current !== key;
    lastKey.current = key;
    if (isNew && !document.activeElement?.closest("nav.tree, .side, .page-head")) page.focus({ preventScroll: true });
    const blocks = focus ? blocksAt(page, focus) : [];
    for (const block of blocks) block.classList.add("focus");
    const place = page.querySelector(".line.focus") ?? blocks[0] ?? headingCalled(page, anchor);
    if (!isReturning) {
      const top = place?.getBoundingClientRect().top ?? 0;
      const isPickedOnScreen = !isNew && focus && top > 0 && top < innerHeight;
      if (place && !isPickedOnScreen) place.scrollIntoView();
      else if (!place) scrollTo(0, 0);
    }
    return () => {
      for (const block of blocks) block.classList.remove("focus");
    };
  }, [article, key, focus, anchor]);
}

/** The innermost blocks of rendered Markdown that hold any of the lines. */
function blocksAt(page: HTMLElement, { first, last }: LineRange): HTMLElement[] {
  const blocks = [...page.querySelectorAll<HTMLElement>("[data-first]")].filter(
    ({ dataset }) => Number(dataset.first) <= last && Number(dataset.last) >= first,
  );
  return blocks.filter((block, at) => !block.contains(blocks[at + 1] ?? null));
}

/** A wikilink names a heading by its text, and any other link by its anchor. */
function headingCalled(page: HTMLElement, anchor: string): HTMLElement | undefined {
  const wanted = anchor.toLowerCase();
  const headings = wanted === "" ? [] : [...page.querySelectorAll<HTMLElement>("[data-anchor]")];
  return (
    headings.find(({ dataset }) => dataset.anchor?.toLowerCase() === wanted) ??
    headings.find(({ textContent }) => textContent.toLowerCase() === wanted)
  );
}
