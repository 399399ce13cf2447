import { ofFile, type Rule } from "../rule.js";

export const journalHealth: Rule = {
  name: "journal-health",
  severity: "warning",
  check: ({ layout, journalWarnings }) =>
    journalWarnings.map(({ code, message }) =>
      ofFile(
        layout.journal,
        `${message} ${code === "incomplete-compile" ? "The next compile rolls it back." : "Delete that record."}`,
      ),
    ),
};
