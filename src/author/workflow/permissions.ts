// Who may do what. A project's files can only ever lower a permission.
import { userInfo } from "node:os";
import type { Action } from "../../formats/profile/schema.js";
import { missingDefaults, valueProblems } from "../../formats/profile/values.js";
import { WikiplaneError } from "../../model/errors.js";
import { PERMISSIONS, type Permission, type Surface, type WorkflowRun } from "../../model/workflows.js";
import { parseConfig, readConfigText } from "../../project/config.js";
import { isRecord } from "../../text/json.js";
import { oneLine } from "../../text/lines.js";
import { variable } from "../profile/load.js";
import type { Wiki } from "../wiki/wiki.js";

const CAPS: Record<Surface, Permission> = {
  cli: "trusted-write",
  sdk: "trusted-write",
  mcp: "staged-write",
  viewer: "staged-write",
};
const ACTOR = "LLMWIKI_ACTOR";
const MAX_INPUT_KIB = 64;

/** The lowest of what is asked for, what the settings grant, and what the surface can ever have. */
export function permissionOn({ root, layout }: Wiki, surface: Surface, asked: Permission = CAPS[surface]): Permission {
  const granted = layout.settingsFiles.flatMap((path) => {
    const { workflowGrants = {} } = parseConfig(path, readConfigText(root, path) ?? "");
    const grant = isRecord(workflowGrants) ? (workflowGrants[surface] ?? CAPS[surface]) : undefined;
    const known = PERMISSIONS.find((permission) => permission === grant);
    if (known) return known;
    const hint = `Choose from: ${PERMISSIONS.join(", ")}.`;
    throw new WikiplaneError("bad-config", `In ${path}, "workflowGrants.${surface}" is not a permission.`, hint);
  });
  return PERMISSIONS.find((permission) => [asked, CAPS[surface], ...granted].includes(permission)) ?? "disabled";
}

export function requirePermission(what: string, surface: Surface, held: Permission, needed: Permission): void {
  if (PERMISSIONS.indexOf(held) >= PERMISSIONS.indexOf(needed)) return;
  throw new WikiplaneError(
    "conflict",
    `${what} is denied on ${surface}: it needs ${needed}, and has ${held}.`,
    'An action\'s "permissions" in the profile and "workflowGrants" in the settings decide that.',
  );
}

export function currentActor(): string {
  try {
    return oneLine(variable(ACTOR), 128) || userInfo().username;
  } catch {
    // A container may run under a user id that has no name.
    return process.env.USER ?? "unknown";
  }
}

export function requireOwner({ runId, owner }: WorkflowRun): void {
  if (owner === undefined || owner === currentActor()) return;
  throw new WikiplaneError(
    "conflict",
    `Only its owner, ${owner}, may change the run ${runId}.`,
    `You are ${currentActor()}; ${ACTOR} sets that name.`,
  );
}

/** With their defaults. */
export function checkedInputs(
  actionId: string,
  { inputSchema = {} }: Action,
  given: Record<string, unknown>,
): Record<string, unknown> {
  const inputs = { ...given, ...missingDefaults(given, inputSchema) };
  const unknown = Object.keys(given).filter((name) => !Object.hasOwn(inputSchema, name));
  const problems = [
    ...unknown.slice(0, 5).map((name) => `"${oneLine(name, 80)}" is an unknown input.`),
    ...valueProblems(inputs, inputSchema),
  ];
  if (problems.length > 0) {
    const takes = `It takes: ${Object.keys(inputSchema).join(", ") || "none"}.`;
    throw new WikiplaneError("usage", `${actionId} got invalid inputs. ${problems.join(" ")}`, takes);
  }
  return withinInputLimit(inputs);
}

export function withinInputLimit<Inputs>(inputs: Inputs): Inputs {
  if (Buffer.byteLength(JSON.stringify(inputs)) <= MAX_INPUT_KIB << 10) return inputs;
  throw new WikiplaneError("limit", `The inputs are larger than the limit of ${MAX_INPUT_KIB} KiB.`, "Shorten them.");
}
