import { onTestFinished, vi } from "vitest";
import { Workspace } from "../../src/operations/workspace.ts";
import { project } from "./project.ts";

const permissions = { cli: "trusted-write", sdk: "trusted-write", mcp: "trusted-write", viewer: "read-only" };
const text = { type: "string", required: true };
const action = (operation, inputSchema, gate = "agent:proofread") => ({
  label: operation,
  workflow: "harvest",
  operation,
  gate,
  inputSchema,
  permissions,
});

/** An orchard's records: a report that an agent proofreads, a weighing, and a grower's signature. */
export const orchardProfile = () => ({
  schemaVersion: 1,
  profileId: "orchard",
  entities: {
    reports: {
      directory: "wiki/season/reports",
      titleField: "name",
      fields: { name: text, crates: { type: "integer", min: 0 }, weighing: { type: "artifactRef" } },
      lifecycle: { field: "phase", initial: "open", terminal: ["closed"], transitions: { open: ["closed"] } },
    },
  },
  artifacts: {
    weighing: {
      fileName: "scale.json",
      contentKind: "json",
      maxBytes: 40,
      metadata: { kilos: { type: "number", required: true } },
    },
  },
  workflows: {
    harvest: {
      stages: [
        { id: "report", reads: [], writes: ["reports"], gate: "agent:proofread" },
        { id: "weigh", reads: [], writes: [], artifactWrites: ["weighing"] },
        { id: "sign", reads: ["reports"], writes: [], gate: "human:grower" },
      ],
    },
  },
  workflowActions: {
    "harvest.start": action("start"),
    "harvest.report": action("submit", { runId: text, entityType: text, slug: text, body: text }),
    "harvest.weigh": action("submit", { runId: text, artifactType: text, slug: text, body: text }),
    "harvest.proofread": action("gate", { runId: text }),
    "harvest.advance": action("advance", { runId: text }),
    "harvest.sign": action("gate", { runId: text }, "human:grower"),
  },
});

export const PROFILE = ".wikiplane/profile.json";

/** A project with that profile, and its workspace in this process. */
export function profiledProject(files = {}, options = {}) {
  const p = project({ [PROFILE]: JSON.stringify(orchardProfile()), ...files }, options);
  const workspace = new Workspace({ root: p.root });
  onTestFinished(() => {
    vi.unstubAllEnvs();
    return workspace.close();
  });
  const editProfile = (edit) => {
    const profile = JSON.parse(p.read(PROFILE));
    edit(profile);
    p.write({ [PROFILE]: JSON.stringify(profile) });
  };
  return { ...p, workspace, editProfile };
}
