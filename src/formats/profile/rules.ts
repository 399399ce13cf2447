// What one part of a profile must agree on with another. Each problem names its key.
import { wordSet } from "../../model/collections.js";
import { isSlugSafe, parseGate, SLUG_RULE } from "./names.js";
import type { Action, ArtifactType, EntityType, FieldRule, ProfileDocument, Workflow } from "./schema.js";
import { ownValue, statesOf, unmetBy, writesSomething } from "./values.js";

export interface ProfileProblem {
  /** Such as `workflows.repair.stages[0].gate`. */
  key: string;
  message: string;
}

type Report = (key: string, message: string) => void;

/** The compiler's commands, which an action's id may not start with. */
const COMMAND_WORDS = wordSet(`artifact cache compile connector context eval export import ingest ingest-session lint
  next profile query quickstart recover refresh review rm rules schema serve state status template view watch workflow`);
const FILE_NAMES = { json: /^[a-z0-9_-]+\.json$/, text: /^[a-z0-9_-]+\.(?:txt|md)$/ };
const ENTITY_FOLDER = /^wiki(?:\/[\p{L}\p{N}_][\p{L}\p{N}_-]*)+\/?$/u;

export function ruleProblems(profile: ProfileDocument): ProfileProblem[] {
  const problems: ProfileProblem[] = [];
  const under =
    (prefix: string): Report =>
    (key, message) =>
      problems.push({ key: prefix + key, message });
  const checkEach = <Value>(
    group: string,
    values: Record<string, Value> | undefined,
    check: (value: Value, profile: ProfileDocument, report: Report) => void,
  ): void => {
    for (const [name, value] of Object.entries(values ?? {})) {
      const report = under(`${group}.${name}`);
      const problem = group === "workflowActions" ? actionIdProblem(name) : nameProblem(name);
      if (problem) report("", problem);
      check(value, profile, report);
    }
  };
  const idProblem = profile.profileId === "default" ? 'may not be "default"' : nameProblem(profile.profileId);
  if (idProblem) under("profileId")("", idProblem);
  if (Object.keys(profile.entities).length === 0) under("entities")("", "must declare at least one type of page");
  checkEach("entities", profile.entities, checkEntity);
  checkEach("artifacts", profile.artifacts, checkArtifact);
  checkEach("workflows", profile.workflows, checkWorkflow);
  checkEach("workflowActions", profile.workflowActions, checkAction);
  checkEach("relations", profile.relations, (relation, { entities }, report) => {
    for (const end of ["from", "to"] as const) checkDeclared(`.${end}`, relation[end], entities, "entities", report);
  });
  return problems;
}

function nameProblem(name: string): string | undefined {
  return isSlugSafe(name) ? undefined : `must be a name of ${SLUG_RULE}`;
}

function actionIdProblem(id: string): string | undefined {
  const parts = id.split(".");
  if (parts.length < 2 || !parts.every(isSlugSafe))
    return `must be two or more names joined by dots, each of ${SLUG_RULE}`;
  return COMMAND_WORDS.has(parts[0] ?? "") ? `may not start with "${parts[0]}", which is a command` : undefined;
}

function checkDeclared(key: string, names: string[] = [], declared: object = {}, group: string, report: Report): void {
  for (const name of names)
    if (!Object.hasOwn(declared, name)) report(key, `names "${name}", which is not in "${group}"`);
}

function checkEntity(entity: EntityType, profile: ProfileDocument, report: Report): void {
  const folderOf = ({ directory }: EntityType): string => `${directory.replace(/\/$/, "").toLowerCase()}/`;
  const overlapped = Object.entries(profile.entities).find(
    ([, other]) => other !== entity && folderOf(entity).startsWith(folderOf(other)),
  );
  if (!ENTITY_FOLDER.test(entity.directory) || folderOf(entity).startsWith("wiki/graph/"))
    report(".directory", 'must be a folder under wiki/ other than wiki/graph, such as "wiki/decisions"');
  else if (overlapped) report(".directory", `overlaps the folder of "${overlapped[0]}"`);
  checkFields(".fields", entity.fields, profile, report);
  const { lifecycle } = entity;
  if (!lifecycle) return;
  const rule = ownValue(entity.fields, lifecycle.field);
  const unlisted = rule?.enum && statesOf(lifecycle).find((state) => !rule.enum?.includes(state));
  if (unlisted)
    report(".lifecycle", `has the state "${unlisted}", which the field "${lifecycle.field}" does not allow`);
  for (const state of lifecycle.terminal) {
    if (ownValue(lifecycle.transitions, state)?.length)
      report(`.lifecycle.transitions.${state}`, "leaves a terminal state");
  }
}

function checkFields(
  key: string,
  fields: Record<string, FieldRule> = {},
  profile: ProfileDocument,
  report: Report,
): void {
  for (const [name, rule] of Object.entries(fields)) {
    if (rule.type === "enum" && !rule.enum?.length) report(`${key}.${name}.enum`, "must list the allowed values");
    if (rule.min !== undefined && rule.max !== undefined && rule.min > rule.max)
      report(`${key}.${name}.min`, "is above max");
    const wanted = rule.default === undefined ? undefined : unmetBy(rule.default, rule);
    if (wanted) report(`${key}.${name}.default`, `must be ${wanted}`);
    checkDeclared(`${key}.${name}.artifactTypes`, rule.artifactTypes, profile.artifacts, "artifacts", report);
  }
}

function checkArtifact(
  { fileName, contentKind, metadata }: ArtifactType,
  profile: ProfileDocument,
  report: Report,
): void {
  if (!FILE_NAMES[contentKind].test(fileName))
    report(
      ".fileName",
      `must be a plain lower-case name that ends in ${contentKind === "json" ? ".json" : ".txt or .md"}`,
    );
  if (metadata && contentKind !== "json") report(".metadata", 'needs "contentKind": "json"');
  checkFields(".metadata", metadata, profile, report);
}

function checkWorkflow({ stages }: Workflow, { entities, artifacts }: ProfileDocument, report: Report): void {
  const taken = new Set<string>();
  for (const [index, stage] of stages.entries()) {
    const key = `.stages[${index}]`;
    for (const [at, id] of [stage.id, ...(stage.previousIds ?? [])].entries()) {
      const problem = taken.has(id) ? `repeats "${id}"` : nameProblem(id);
      if (problem) report(`${key}.${at === 0 ? "id" : "previousIds"}`, problem);
      taken.add(id);
    }
    checkDeclared(`${key}.reads`, stage.reads, entities, "entities", report);
    checkDeclared(`${key}.writes`, stage.writes, entities, "entities", report);
    checkDeclared(`${key}.artifactWrites`, stage.artifactWrites, artifacts, "artifacts", report);
    const gate = parseGate(stage.gate);
    if (stage.gate !== undefined && !gate) report(`${key}.gate`, "must be agent:<name>, human:<name> or trust:<name>");
    if (gate?.kind === "trust" && !writesSomething(stage))
      report(`${key}.gate`, "is met by an output, and this stage writes nothing");
  }
}

function checkAction(action: Action, { workflows, entities }: ProfileDocument, report: Report): void {
  const { operation, gate, trustGate, inputSchema = {} } = action;
  checkDeclared(".workflow", [action.workflow], workflows, "workflows", report);
  const needsGate = operation === "gate" || (operation !== "status" && trustGate === undefined);
  if ((gate !== undefined || needsGate) && (parseGate(gate)?.kind ?? "trust") === "trust")
    report(".gate", "must be agent:<name> or human:<name>");
  if (trustGate !== undefined && parseGate(trustGate)?.kind !== "trust") report(".trustGate", "must be trust:<name>");
  for (const [name, rule] of Object.entries(inputSchema)) {
    const key = `.inputSchema.${name}`;
    if ((rule.type === "entityRef") !== Boolean(rule.entityTypes?.length))
      report(`${key}.entityTypes`, 'must list types of page if the type is "entityRef", and only then');
    checkDeclared(`${key}.entityTypes`, rule.entityTypes, entities, "entities", report);
    const wanted = rule.default === undefined ? undefined : unmetBy(rule.default, rule);
    if (wanted) report(`${key}.default`, `must be ${wanted}`);
  }
  const { runId, slug, body, entityType, artifactType } = inputSchema;
  const hasRunId = runId?.type === "string" && runId.required === true && runId.default === undefined;
  if (operation !== "start" && operation !== "status" && !hasRunId)
    report(".inputSchema.runId", 'must be {"type": "string", "required": true}');
  if (operation === "submit" && !(slug && body && !entityType !== !artifactType))
    report(".inputSchema", "must declare slug, body, and either entityType or artifactType");
}
