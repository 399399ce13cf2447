// A new server's first few hundred answers would each parse pages and run code that is not yet compiled.
// This does that work just after the start, in pieces short enough for requests to pass between.
import { setTimeout } from "node:timers/promises";
import type { ServedWiki } from "../../../operations/server/wiki.js";
import { type Operation, operationsOf } from "./operations.js";
import type { ContextSettings } from "./settings.js";

const QUESTIONS = 150;
const MAX_PAGES = 4000;
/** A wiki smaller than this is quick from the start. */
const MIN_PAGES = 200;

export async function warmUp(wiki: ServedWiki, settings: ContextSettings, signal: AbortSignal): Promise<void> {
  const query = operationsOf(wiki, settings).find(({ path }) => path === "/query") as Operation;
  // This read queues behind the requests that waited for the first build.
  await wiki.read(false, async () => {});
  await setTimeout(1);
  for (let turn = 0; turn < QUESTIONS && !signal.aborted; turn++) {
    const titles = await wiki.read(false, async ({ view }) => {
      const { pages } = view.catalogue;
      const count = Math.ceil(Math.min(pages.length, MAX_PAGES) / QUESTIONS);
      const shown = pages.length < MIN_PAGES ? [] : await view.pages(pages.slice(turn * count, (turn + 1) * count));
      return shown.map(({ facts }) => facts.title);
    });
    if (titles.length === 0) return;
    await query.run({ query: `What is ${titles.slice(0, 2).join(" for ")}?` }, "body");
    await setTimeout(1);
  }
}
