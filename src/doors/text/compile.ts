import type { WikiCompileResult } from "../../model/compile.js";
import { plural } from "../../text/lines.js";
import { printable, shortList } from "./budget.js";

const TOKENS_PER_LIST = 80;

const PASSED_OVER = Object.entries({
  "not-markdown": "Not compiled until you run `wikiplane ingest` on them",
  "in-subfolder": "Not compiled unless `sources.recursive` is set",
  symlink: "Not compiled, since they are links",
});

const figure = (count: number): string => count.toLocaleString("en-US");

/** `noun` is what was compiled: a source or a file. */
export function renderCompile(result: WikiCompileResult, noun: string): string {
  const { compiled, skipped, deleted, pages, refreshed, orphaned, pending, review, usage, estimate } = result;
  const model = printable(result.model);
  const others = Object.entries({ unchanged: skipped, deleted, "left pending": pending.length })
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${count} ${name}`);
  const aside = others.length > 0 ? ` (${others.join(", ")})` : "";
  const held = [...(review?.held ?? []), ...(review?.forced ?? [])];
  const done = Object.entries(
    estimate
      ? { "Would update with no model": [...pages, ...refreshed], "Would flag as orphaned": orphaned }
      : {
          Written: pages,
          "Updated with no model": refreshed,
          "Orphaned, since nothing yields them any more": orphaned,
          "Waiting for `wikiplane review list`": [
            ...held.map(({ id, reasons }) => `${id} (${reasons.join(", ")})`),
            ...(result.waiting ?? []),
          ],
          "Pending, for the next run": pending,
        },
  );
  const left = PASSED_OVER.map(([reason, title]): [string, string[]] => [
    title,
    (result.passedOver ?? []).flatMap((one) => (one.reason === reason ? one.path : [])),
  ]);
  const lists = [...done, ...left].flatMap(([title, items]) =>
    items.length > 0 ? `${title}: ${shortList(items, TOKENS_PER_LIST)}` : [],
  );
  if (compiled + skipped + deleted + pending.length + lists.length === 0)
    return result.errors.length > 0
      ? ""
      : "There are no sources. Add some with `wikiplane ingest <url|file|folder>`, or write about this project with `wikiplane compile --from <path>`.";

  const saved =
    usage.reusedAnswers > 0
      ? ` ${plural(usage.reusedAnswers, "saved answer")} ${estimate ? "would be " : ""}reused.`
      : "";
  const { calls, inputTokens, outputTokens } = estimate ?? usage;
  const tokens = `${figure(inputTokens)} tokens in and ${figure(outputTokens)} out`;
  if (estimate) {
    const cost =
      calls === 0
        ? "no model call"
        : `${estimate.isExact ? "" : "about "}${plural(calls, "call")} to ${model}, with about ${tokens}`;
    return [
      `${compiled > 0 ? `Would compile ${plural(compiled, noun)}` : "Nothing to compile"}${aside}.`,
      ...lists,
      `That takes ${cost}.${saved}`,
    ].join("\n");
  }
  const work = workOf(compiled > 0 && plural(compiled, noun), pages.length + held.length, pending.length > 0);
  const cost = calls === 0 ? "No model call was answered." : `Used ${plural(calls, "call")} to ${model}: ${tokens}.`;
  return [
    `${work}${aside}.`,
    ...lists,
    `${calls === 0 && result.errors.length === 0 ? "No model was called." : cost}${saved}`,
  ].join("\n");
}

function workOf(sources: string | false, pageCount: number, hasFailed: boolean): string {
  const pages = plural(pageCount, "page");
  if (sources) return pageCount > 0 ? `Compiled ${sources} into ${pages}` : `Compiled ${sources}, with no new text`;
  if (pageCount > 0) return `Wrote ${pages}`;
  return hasFailed ? "Nothing was compiled" : "Nothing to compile";
}
