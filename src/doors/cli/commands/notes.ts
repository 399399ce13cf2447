import { WikiplaneError } from "../../../model/errors.js";
import type { Memory } from "../../../model/notes.js";
import { confirmNote, link, memories, note, remember } from "../../../operations/federated-notes.js";
import { printable } from "../../text/budget.js";
import { type Command, JSON_FLAG } from "../command.js";
import { ONE_NS_FLAG } from "./namespace-flags.js";
import { withWorkspace } from "./with-workspace.js";

const BY_FLAG = { by: { value: "name", help: "Who says so (git's user.name)" } };
const REL_FLAG = { rel: { value: "name", help: "The relation (references)" } };

export const rememberCommand: Command = {
  arguments: "<text...>",
  about: "Keep a decision, a lesson or a fact as a Markdown note. The same title and category update the same note.",
  flags: {
    title: { value: "text", help: "By default the first line" },
    category: { value: "name", help: "note (the default), decision, lesson, concept, or your own" },
    link: { value: "id", repeats: true, help: "A page that it is about" },
    ...REL_FLAG,
    source: { value: "uri", help: "Where the fact comes from" },
    ...BY_FLAG,
    ...ONE_NS_FLAG,
    ...JSON_FLAG,
  },
  examples: ['remember "Amounts are whole cents, never floats" --category decision --link src/money.ts'],
  async run(args, options) {
    const [title, category, rel, source, by] = ["title", "category", "rel", "source", "by"].map((flag) =>
      args.text(flag),
    );
    const result = await withWorkspace(options, remember, {
      text: args.subject,
      namespace: args.text("ns"),
      title,
      category,
      links: args.all("link"),
      rel,
      source,
      by,
    });
    return args.present(result, ({ status, page_id, path, linked }) =>
      printable(
        `${status === "created" ? "Remembered" : "Updated"} ${page_id} in ${path}${linked.length > 0 ? `, about ${linked.join(", ")}` : ""}`,
      ),
    );
  },
};

export const noteCommand: Command = {
  arguments: "<id> <text...>",
  about:
    "Attach a note to a symbol, a file or any other page. It is shown with that page, and follows a symbol that moves.",
  flags: {
    confirm: { help: "With a note's id and no text: it still holds for the code as that is now" },
    ...BY_FLAG,
    ...ONE_NS_FLAG,
    ...JSON_FLAG,
  },
  examples: ['note Cart.total "Rounds once, at the end"', "note --confirm mem-0123456789ab"],
  async run(args, options) {
    const [id = "", ...words] = args.positionals;
    if (args.has("confirm") === words.length > 0) {
      throw new WikiplaneError(
        "usage",
        words.length > 0 ? "--confirm takes no text." : "Missing <text>.",
        "See `wikiplane note --help`.",
      );
    }
    const result = await (args.has("confirm")
      ? withWorkspace(options, confirmNote, { id, namespace: args.text("ns") })
      : withWorkspace(options, note, { id, text: words.join(" "), by: args.text("by"), namespace: args.text("ns") }));
    return args.present(result, ({ status, page_id, path }) =>
      printable(`${status === "confirmed" ? "Confirmed" : "Noted"} on ${page_id}, in ${path}`),
    );
  },
};

export const linkCommand: Command = {
  arguments: "<from> <to>",
  about: "Assert an edge between two pages. `related` shows it from both ends.",
  flags: { ...REL_FLAG, ...BY_FLAG, ...ONE_NS_FLAG, ...JSON_FLAG },
  examples: ["link docs/billing.md Cart.total --rel explains"],
  async run(args, options) {
    const [from = "", to] = args.positionals;
    if (to === undefined) throw new WikiplaneError("usage", "Missing <to>.", "See `wikiplane link --help`.");
    const result = await withWorkspace(options, link, {
      from,
      to,
      rel: args.text("rel"),
      by: args.text("by"),
      namespace: args.text("ns"),
    });
    return args.present(result, ({ src, rel, dst, path }) => printable(`Linked ${src} → ${dst} (${rel}), in ${path}`));
  },
};

export const memoriesCommand: Command = {
  arguments: "",
  about: "List notes, memories and links, newest first.",
  flags: {
    category: { value: "name", help: "Only this category" },
    outdated: { help: "Only those whose subject has changed or is gone" },
    limit: { short: "n", value: "count", help: "The most to list (50)" },
    ...ONE_NS_FLAG,
    ...JSON_FLAG,
  },
  examples: ["memories --category decision", "memories --outdated"],
  async run(args, options) {
    const input = { category: args.text("category"), outdated: args.has("outdated"), limit: args.number("limit") };
    return args.present(
      await withWorkspace(options, memories, { ...input, namespace: args.text("ns") }),
      (rows) => rows.flatMap(memoryLines).map(printable).join("\n") || "(no notes)",
    );
  },
};

function memoryLines({ concept_id, category, title, updated_at, asserted_by, about }: Memory): string[] {
  const states = { current: "", changed: " (possibly outdated: its code has changed)", missing: " (gone)" };
  return [
    `[${concept_id}] ${title} (${[category, updated_at.slice(0, 10), asserted_by].filter(Boolean).join(", ")})`,
    ...about.map(
      ({ id, state, moved_from }) => `  about ${id}${moved_from ? `, moved from ${moved_from}` : ""}${states[state]}`,
    ),
  ];
}
