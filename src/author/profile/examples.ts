// What `profile init` writes.
import type { Action, ProfileDocument } from "../../formats/profile/schema.js";

type Parts = Pick<ProfileDocument, "entities" | "workflows" | "workflowActions">;

const SIGN_OFF = "human:sign-off";
const TEXT = { type: "string", required: true } as const;

function decisionAction(operation: Action["operation"], label: string, inputSchema: Action["inputSchema"]): Action {
  const permissions = { cli: "trusted-write", sdk: "staged-write", mcp: "staged-write", viewer: "read-only" } as const;
  return { label, workflow: "decision", operation, gate: SIGN_OFF, inputSchema, permissions };
}

/** A decision record that an agent drafts and a person signs off. Nothing is in the wiki until then. */
export const DECISION_RECORDS: Parts = {
  entities: {
    decisions: {
      directory: "wiki/decisions",
      titleField: "title",
      fields: {
        title: TEXT,
        summary: TEXT,
        date: { type: "date", required: true },
        status: { type: "enum", enum: ["accepted", "superseded", "deprecated"], default: "accepted" },
        about: { type: "string[]" },
        supersedes: { type: "string[]" },
      },
      lifecycle: {
        field: "status",
        initial: "accepted",
        terminal: ["superseded", "deprecated"],
        transitions: { accepted: ["superseded", "deprecated"] },
      },
      export: { okfType: "Decision" },
    },
  },
  workflows: { decision: { stages: [{ id: "record", reads: ["decisions"], writes: ["decisions"], gate: SIGN_OFF }] } },
  workflowActions: {
    "decision.start": decisionAction("start", "Start a decision record", { topic: { type: "string" } }),
    "decision.submit": decisionAction(
      "submit",
      "Submit the draft. Its body is Markdown on the context, the decision and its consequences, under front matter " +
        "with title, summary, date (YYYY-MM-DD), and optionally the lists about (paths or symbols) and supersedes (slugs)",
      { runId: TEXT, entityType: { type: "string", default: "decisions" }, slug: TEXT, body: TEXT },
    ),
    "decision.advance": decisionAction("advance", "Finish the run, once a person has signed off", { runId: TEXT }),
    "decision.resume": decisionAction("resume", "Try again after a draft with invalid fields", { runId: TEXT }),
    "decision.cancel": decisionAction("cancel", "Give the record up", { runId: TEXT }),
  },
};

/** Types of page with nothing but a title, to build on. */
export function plainEntities(types: string[]): Parts {
  const entities = types.map((type) => [
    type,
    { directory: `wiki/${type}`, titleField: "title", fields: { title: TEXT } },
  ]);
  return { entities: Object.fromEntries(entities) };
}
