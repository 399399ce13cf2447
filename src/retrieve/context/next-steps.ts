import type { ContextPack, SuggestedAction } from "../../model/context-pack.js";
import { shellWord } from "../../text/shell.js";

/** The commands that a reader of this pack is most likely to need next. */
export function nextSteps({ primary, project, warnings }: ContextPack): SuggestedAction[] {
  const chunks = primary.flatMap((page) => page.chunks.map((chunk) => ({ page, chunk })));
  const partial = chunks.find(({ chunk }) => chunk.partial);
  const symbol = primary[0]?.chunks.find((chunk) => chunk.symbol)?.symbol;
  const steps: (SuggestedAction | false | undefined)[] = [
    partial && action(["page", partial.chunk.symbol ?? partial.page.id], "Read the rest of a passage that was cut."),
    symbol !== undefined && action(["symbols", "blast", symbol], "See what depends on it before changing it."),
    primary.length === 0 && action(["status"], "Nothing matched: see what is indexed, or try other words."),
    warnings.some(({ code }) => code === "sources-withheld") &&
      action(["context", "--include-sources"], "Include the raw text of ingested sources.", "prompt"),
    primary.some(({ freshnessStatus }) => freshnessStatus === "stale") &&
      action(["lint"], "See which pages and citations are out of date."),
    project.pendingCandidates > 0 && action(["review", "list"], "Changes are waiting for review."),
  ];
  return steps.filter((step) => typeof step === "object");
}

function action(args: string[], reason: string, placeholder?: string): SuggestedAction {
  return {
    command: ["wikiplane", ...args.map(shellWord), ...(placeholder ? [`"<${placeholder}>"`] : [])].join(" "),
    reason,
    executable: { binary: "wikiplane", args, ...(placeholder && { placeholders: [placeholder] }) },
  };
}
