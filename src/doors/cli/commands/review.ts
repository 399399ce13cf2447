import { readFileSync, statSync } from "node:fs";
import { plainText } from "../../../formats/inert-text.js";
import { messageOf, WikiplaneError } from "../../../model/errors.js";
import type { ReviewDetail, ReviewItem } from "../../../model/notes.js";
import type { CitedEvidence } from "../../../model/wiki.js";
import { approve, approveAll, approveEdited, reject, reviewList, reviewShow } from "../../../operations/review.js";
import { decodeText } from "../../../text/decode.js";
import { printable } from "../../text/budget.js";
import { type Arguments, type Command, JSON_FLAG } from "../command.js";
import { withWorkspace } from "./with-workspace.js";

const MAX_EDITED_BYTES = 64 << 20;
const USAGE = "Use `wikiplane review`, or `review show|approve|reject <id>`.";

export const reviewCommand: Command = {
  arguments: "[list | show <id> | approve <id...> | reject <id...>]",
  about:
    "List, show and decide the pages, notes and corrections that wait for a person. `show` prints what approval would change, why a page was held and the lines that it cites. A decision is made once.",
  flags: {
    status: { value: "name", help: "List what is pending (the default), approved, rejected, or all" },
    approve: { value: "id", repeats: true, help: "The same as `review approve <id>`" },
    reject: { value: "id", repeats: true, help: "The same as `review reject <id>`" },
    "approve-all": { help: "Approve everything that waits" },
    draft: { help: "With show: print only the draft, to edit it" },
    edited: { value: "file", help: "With approve: publish this file in place of the draft" },
    ...JSON_FLAG,
  },
  examples: [
    "review",
    "review show prop_1773000000000_a1b2c",
    "review approve prop_1773000000000_a1b2c",
    "review show kiln-1a2b3c4d --draft > kiln.md",
    "review approve kiln-1a2b3c4d --edited kiln.md",
  ],
  async run(args, options) {
    const [action, ...ids] = actionOf(args);
    const isComplete =
      action === "show" ? ids.length === 1 : (action === "approve" || action === "reject") === ids.length > 0;
    if (!isComplete)
      throw new WikiplaneError(
        "usage",
        ids.length === 0 ? "Missing <id>." : `Unexpected argument "${ids.at(-1)}".`,
        USAGE,
      );
    const editedFile = args.text("edited");
    if (args.has("draft") && action !== "show")
      throw new WikiplaneError("usage", "--draft goes with `review show <id>`.");
    if (editedFile !== undefined) {
      if (action !== "approve" || ids.length > 1)
        throw new WikiplaneError("usage", "--edited goes with `review approve` and one id.");
      return args.present(
        await withWorkspace(options, approveEdited, { id: ids.join(), text: readEdited(editedFile) }),
        renderDecisions,
      );
    }
    switch (action) {
      case "list":
        return args.present(await withWorkspace(options, reviewList, { status: args.text("status") }), renderList);
      case "show":
        return args.present(
          await withWorkspace(options, reviewShow, ids.join()),
          args.has("draft") ? renderDraft : renderDetail,
        );
      case "approve":
      case "reject":
        return args.present(
          await withWorkspace(options, action === "approve" ? approve : reject, ids),
          renderDecisions,
        );
      case "approve-all":
        return args.present(await withWorkspace(options, approveAll, undefined), renderDecisions);
      default:
        throw new WikiplaneError("usage", `There is no command "review ${action}".`, USAGE);
    }
  },
};

/** The action and its ids, whether given as words or as a flag. */
function actionOf(args: Arguments): string[] {
  const [words, other] = [
    ...(args.positionals.length > 0 ? [args.positionals] : []),
    ...["approve", "reject"].filter((flag) => args.has(flag)).map((flag) => [flag, ...(args.list(flag) ?? [])]),
    ...(args.has("approve-all") ? [["approve-all"]] : []),
  ];
  if (other) throw new WikiplaneError("usage", "Give one action at a time.", USAGE);
  return words ?? ["list"];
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
  const place = printable(`${path}${start === undefined ? "" : `:${start}-${end}`}`);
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
