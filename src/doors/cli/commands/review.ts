import { readFileSync, statSync } from "node:fs";
import { plainText } from "../../../formats/inert-text.js";
import { REVIEW_STATUSES } from "../../../formats/review-status.js";
import { messageOf, WikiplaneError } from "../../../model/errors.js";
import type { ReviewDetail, ReviewItem } from "../../../model/notes.js";
import type { CitedEvidence } from "../../../model/wiki.js";
import { approve, approveAll, approveEdited, reject, reviewList, reviewShow } from "../../../operations/review.js";
import { decodeText } from "../../../text/decode.js";
import { printable } from "../../text/budget.js";
import type { Arguments } from "../command.js";
import { withSubcommands } from "../subcommands.js";
import { withWorkspace } from "./with-workspace.js";

const MAX_EDITED_BYTES = 64 << 20;

export const reviewCommand = withSubcommands(
  "review",
  {
    about: "Decide the pages, notes and corrections that wait for a person. A decision is made once.",
    flags: {
      // Every subcommand takes it, since scripts pass it to all of them.
      status: {
        value: "name",
        choices: [...REVIEW_STATUSES, "all"],
        help: "With list: what is pending (the default), approved, rejected, or all",
      },
      approve: { value: "id", repeats: true, help: "The same as `review approve <id>`" },
      reject: { value: "id", repeats: true, help: "The same as `review reject <id>`" },
      "approve-all": { help: "The same as `review approve-all`" },
      draft: { help: "With show: print only the draft, to edit it" },
      edited: { value: "file", help: "With approve: publish this file in place of the draft" },
    },
    examples: [
      "review",
      "review show prop_1773000000000_a1b2c",
      "review approve prop_1773000000000_a1b2c",
      "review show kiln-1a2b3c4d --draft > kiln.md",
      "review approve kiln-1a2b3c4d --edited kiln.md",
    ],
    wordsOf,
  },
  {
    list: {
      help: "List what waits",
      run: async (_, args, options) =>
        args.present(await withWorkspace(options, reviewList, { status: args.text("status") }), renderList),
    },
    show: {
      takes: "<id>",
      help: "Show what approval would change, why it was held and the lines that it cites",
      flags: ["draft"],
      run: async ([id = ""], args, options) =>
        args.present(await withWorkspace(options, reviewShow, id), args.has("draft") ? renderDraft : renderDetail),
    },
    approve: {
      takes: "<id...>",
      help: "Make the change",
      flags: ["approve", "edited"],
      async run(ids, args, options) {
        const file = args.text("edited");
        if (file !== undefined && ids.length > 1) throw new WikiplaneError("usage", "--edited goes with one id.");
        const decided = await (file === undefined
          ? withWorkspace(options, approve, ids)
          : withWorkspace(options, approveEdited, { id: ids.join(), text: readEdited(file) }));
        return args.present(decided, renderDecisions);
      },
    },
    reject: {
      takes: "<id...>",
      help: "Record the refusal",
      flags: ["reject"],
      run: async (ids, args, options) => args.present(await withWorkspace(options, reject, ids), renderDecisions),
    },
    "approve-all": {
      help: "Approve everything that can be approved",
      flags: ["approve-all"],
      run: async (_, args, options) =>
        args.present(await withWorkspace(options, approveAll, undefined), renderDecisions),
    },
  },
);

/** The action and its ids, whether given as words or as a flag. */
function wordsOf(args: Arguments): string[] {
  const [words = [], other] = [
    ...(args.positionals.length > 0 ? [args.positionals] : []),
    ...["approve", "reject"].filter((flag) => args.has(flag)).map((flag) => [flag, ...(args.list(flag) ?? [])]),
    ...(args.has("approve-all") ? [["approve-all"]] : []),
  ];
  if (other) throw new WikiplaneError("usage", "Give one action at a time.", "See `wikiplane review --help`.");
  return words;
}

function heading({ id, kind, status, target, by, created_at, title }: ReviewItem): string {
  const facts = [
    `${status === "pending" ? "" : `${status} `}${kind} for ${target}`,
    `by ${by}`,
    created_at.slice(0, 10),
  ];
  return `${printable(`${id}  ${facts.filter(Boolean).join(", ")}`)}\n  ${plainText(title)}`;
}

function renderList(items: ReviewItem[]): string {
  if (items.length === 0) return "Nothing to review.";
  const next = items.some(({ status }) => status === "pending")
    ? ["", "Next: wikiplane review show|approve|reject <id>"]
    : [];
  return [...items.map(heading), ...next].join("\n");
}

function renderDetail(detail: ReviewDetail): string {
  const obstacle = detail.obstacle ? [printable(`It cannot be approved. ${detail.obstacle}`)] : [];
  return [
    heading(detail),
    ...obstacle,
    ...(detail.held_reasons ?? []).map(({ code, detail: why }) => printable(`Held: ${code}${why ? ` (${why})` : ""}`)),
    ...(detail.added_files ?? []).map((path) => printable(`Also adds ${path}`)),
    "",
    plainText(detail.diff).trimEnd() || printable(`${detail.path} already holds it.`),
    ...(detail.evidence ?? []).map(renderEvidence),
  ].join("\n");
}

function renderEvidence({ path, start, end, status, text }: CitedEvidence): string {
  const warning = { changed: " (has changed since; it was)", gone: " (is gone)" }[status as string] ?? "";
  const place = printable(`${path}${start === undefined ? "" : `:${start}${end === start ? "" : `-${end}`}`}`);
  return `\nCites ${place}${warning}${text && `\n${plainText(text).replace(/^/gm, "  | ")}`}`;
}

function renderDraft({ id, draft }: ReviewDetail): string {
  if (draft === undefined)
    throw new WikiplaneError("usage", `${id} has no draft to edit.`, "Approve it, and then edit its page.");
  return plainText(draft).trimEnd();
}

function readEdited(file: string): string {
  try {
    const text = statSync(file).size <= MAX_EDITED_BYTES ? decodeText(readFileSync(file)) : undefined;
    if (text !== undefined) return text;
  } catch (error) {
    throw new WikiplaneError("not-found", `${file} cannot be read: ${messageOf(error)}.`);
  }
  throw new WikiplaneError("usage", `${file} is not the text of a page.`);
}

function renderDecisions(items: ReviewItem[]): string {
  const lines = items.map(({ id, status, target }) =>
    printable(`${status === "approved" ? "Approved" : "Rejected"} ${id} for ${target}.`),
  );
  return lines.join("\n") || "Nothing was decided.";
}
