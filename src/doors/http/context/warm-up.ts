// A new server's first few hundred answers would each parse pages and run code that is not yet compiled.
// This does that work just after the start, in pieces short enough for requests to pass between.
import { setTimeout } from "node:timers/promises";
import type { ServedWiki } from "../../../operations/server/wiki.js";
import { graphAround } from "../../../retrieve/served/graph.js";
import { rankedHits } from "../../../retrieve/served/hits.js";

const PAGES_AT_ONCE = 40;
const MAX_PAGES = 4000;
/** A wiki smaller than this is quick from the start. */
const MIN_PAGES = 200;

/** A fault only ends it: the next request meets the same one, and tells it. */
export async function warmUp(wiki: ServedWiki, signal: AbortSignal): Promise<void> {
  const step = (start: number): Promise<boolean> =>
    wiki.read(false, async ({ view }) => {
      const { pages } = view.catalogue;
      if (pages.length < MIN_PAGES || start >= Math.min(pages.length, MAX_PAGES)) return false;
      const titles = (await view.pages(pages.slice(start, start + PAGES_AT_ONCE))).map(({ facts }) => facts.title);
      const { hits } = await rankedHits(view, [titles.slice(0, 2).join(" ")], { count: 8, snippetLength: 280 });
      await graphAround(
        view,
        hits.map(({ page }) => page),
      );
      return true;
    });
  for (let start = 0; !signal.aborted && (await step(start).catch(() => false)); start += PAGES_AT_ONCE) {
    await setTimeout(1);
  }
}
