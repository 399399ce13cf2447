import { WikiplaneError } from "../../../model/errors.js";
import { RELATIONS } from "../../../model/graph.js";
import type { Neighbour, Page } from "../../../model/results.js";
import { page, related } from "../../../operations/federated.js";
import { wholeNumber } from "../../../operations/input.js";
import { printable, rowsThatFit } from "../../text/budget.js";
import { originLines } from "../../text/origin.js";
import { type Command, JSON_FLAG } from "../command.js";
import { NS_FLAG } from "./namespace-flags.js";
import { withWorkspace } from "./with-workspace.js";

export const pageCommand: Command = {
  arguments: "<id>",
  about:
    "Read a file with its outline, a folder, a symbol, a section, an API operation, or numbered lines. A bare path, name or slug works as an id.",
  flags: {
    "max-tokens": { value: "tokens", alias: "budget", help: "Cut the body to this size; JSON comes whole" },
    ...NS_FLAG,
    ...JSON_FLAG,
  },
  examples: [
    "page src/app.ts --max-tokens 500",
    "page src/app.ts:40-90",
    "page 'sym:src/app.ts#App.start'",
    "page dir:src",
    "page docs/guide.md#install",
    "page 'GET /pets/{id}'",
  ],
  async run(args, options) {
    const maxTokens = args.has("json") ? undefined : args.number("max-tokens");
    return args.present(await withWorkspace(options, page, { id: args.subject, maxTokens }), renderPage);
  },
};

function renderPage(shown: Page): string {
  const { title, concept_id, category, summary, draft, freshness, body } = shown;
  // The body's own heading is dropped where it would only repeat the title.
  const text = body.startsWith(`# ${title}\n\n`) ? body.slice(title.length + 4) : body;
  return [
    printable(`# ${title}  [${concept_id}]`),
    `category: ${category}${draft ? " (draft)" : ""}`,
    ...(freshness ? [`freshness: ${freshness}`] : []),
    ...originLines([shown]),
    `summary: ${summary}`,
    "",
    text,
  ].join("\n");
}

export const relatedCommand: Command = {
  arguments: "<id>",
  about: `List a page's neighbours, one hop away: → for its own edges, ← for edges to it.\nRelations: ${RELATIONS.join(", ")}, and any declared word.`,
  flags: {
    rel: { value: "name", choices: RELATIONS, help: "Only this relation" },
    direction: { value: "name", choices: ["out", "in", "both"], help: "out, in or both (the default)" },
    budget: { value: "tokens", help: "The most tokens of text to print (no limit)" },
    ...NS_FLAG,
    ...JSON_FLAG,
  },
  examples: ["related src/app.ts --rel references --direction in", "related App.start --rel calls"],
  async run(args, options) {
    const budget = wholeNumber("budget", args.number("budget") ?? Number.MAX_SAFE_INTEGER, 1);
    const input = { id: args.subject, rel: args.text("rel"), direction: args.text("direction") };
    const rows = await withWorkspace(options, related, input).catch((error: unknown) => {
      if (!(error instanceof WikiplaneError) || error.code !== "not-found") throw error;
      // As in WikiToolkit, an unknown page has no neighbours and is no failure.
      options.onNotice?.(error.message);
      return [];
    });
    return args.present(rows, () => {
      const more = (count: number): string => `(${count} more: raise --budget, or filter with --rel)`;
      const origins = originLines(rows);
      const shown = rowsThatFit(rows.map(neighbourLine), budget, [more(rows.length), ...origins].join("\n"));
      return rows.length === 0
        ? "(no neighbours)"
        : [...shown, ...(shown.length < rows.length ? [more(rows.length - shown.length)] : []), ...origins].join("\n");
    });
  },
};

function neighbourLine({ direction, concept_id, rel, provenance, title, line, draft }: Neighbour): string {
  const guess = provenance === "extracted" ? "" : ` (${provenance})`;
  const name = concept_id.endsWith(title.replace(/\/$/, "")) ? "" : ` ${title}`;
  return printable(
    `${direction === "out" ? "→" : "←"} [${concept_id}] (${rel})${name}${line ? ` L${line}` : ""}${guess}${draft ? " (draft)" : ""}`,
  );
}
