// What a stage writes, and what has become of it since.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { plainText } from "../../formats/inert-text.js";
import { isSlugSafe, parseGate, SLUG_RULE } from "../../formats/profile/names.js";
import type { Profile } from "../../formats/profile/profile.js";
import type { Stage } from "../../formats/profile/schema.js";
import { ownValue } from "../../formats/profile/values.js";
import { parseWikiPage } from "../../formats/wiki-page.js";
import { WikiplaneError } from "../../model/errors.js";
import type { StageOutput, WorkflowRun } from "../../model/workflows.js";
import { sha256 } from "../../text/hash.js";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import { pendingArtifacts, stageArtifact } from "../artifacts/pending.js";
import { checkedArtifact, isPlaceTaken, storeArtifact, verdictOn } from "../artifacts/store.js";
import { declared, hasTrustedWrite } from "../profile/load.js";
import { directoryOfType, typedPageProblems, typedTitle, withDefaults } from "../profile/typed-pages.js";
import { candidatePath, placeOf, readCandidates, stageCandidates } from "../wiki/candidates.js";
import type { LockedWiki } from "../wiki/lock.js";
import { publish } from "../wiki/publish.js";
import { withUpkeep } from "../wiki/upkeep.js";
import { readPage, type Wiki } from "../wiki/wiki.js";
import { hasOpenGate } from "./steps.js";

/** A page of a type, or an artifact. */
export interface OutputInput {
  entityType?: string;
  artifactType?: string;
  slug: string;
  body: string;
}

interface Writing {
  wiki: LockedWiki;
  profile: Profile;
  run: WorkflowRun;
  stage: Stage;
  /** The caller has `trusted-write`. Anyone else can only stage. */
  isTrusted: boolean;
}

/** Returns the output as the run records it, or the faults of a page's fields. */
export function writeOutput(
  writing: Writing,
  { entityType, artifactType, slug, body }: OutputInput,
): StageOutput | string[] {
  const { stage } = writing;
  const typeIn = (allowed: string[], name: string | undefined): string => {
    const type = name ?? (allowed.length === 1 ? allowed[0] : undefined);
    if (type !== undefined && allowed.includes(type)) return type;
    const writes = [...stage.writes, ...(stage.artifactWrites ?? []).map((each) => `the artifact ${each}`)];
    const fault = name === undefined ? "needs the type of what is submitted" : `does not write "${oneLine(name, 128)}"`;
    throw new WikiplaneError(
      "usage",
      `The stage ${stage.id} ${fault}.`,
      `It writes: ${writes.join(", ") || "nothing"}.`,
    );
  };
  return artifactType !== undefined || (entityType === undefined && stage.writes.length === 0)
    ? writeArtifact(writing, typeIn(stage.artifactWrites ?? [], artifactType), slug, body)
    : writePage(writing, typeIn(stage.writes, entityType), slug, body);
}

/** Nothing goes live ahead of its stage's gate. */
function mayGoLive({ profile, run, stage, isTrusted }: Writing): boolean {
  return isTrusted && !hasOpenGate(run, stage) && (parseGate(stage.gate)?.kind !== "trust" || hasTrustedWrite(profile));
}

function writePage(writing: Writing, entityType: string, slug: string, body: string): StageOutput | string[] {
  const { wiki, profile, run, stage } = writing;
  const type = declared("type of page", entityType, profile.entities);
  // A slip on the command line is no fault of the page, so it leaves the run as it is.
  if (!isSlugSafe(slug)) throw new WikiplaneError("bad-source", `The slug must be ${SLUG_RULE}.`, "Submit it again.");
  const text = withDefaults(redactSecrets(plainText(body.replace(/^\ufeff/, ""))), type);
  const problems = typedPageProblems(wiki, type, slug, text);
  if (problems.length > 0) return problems;
  const place = { directory: directoryOfType(type), slug };
  const live = readPage(wiki, place);
  const rival = readCandidates(wiki).find(
    (other) => other.slug === slug && placeOf(other).directory === place.directory && other.workflowRunId !== run.runId,
  );
  if (rival) {
    const hint = `Choose another slug, or wait until ${rival.id} is decided.`;
    throw new WikiplaneError("conflict", `Another draft of ${entityType}/${slug} waits for review.`, hint);
  }
  // A page that stands there may be a person's words, so replacing it is always reviewed.
  const replaces = live && live.text !== text ? sha256(live.text) : undefined;
  if (mayGoLive(writing) && replaces === undefined) {
    withUpkeep(wiki, () => publish(wiki, { pages: [{ ...place, text }] }));
    return { entityType, slug, decision: "allow" };
  }
  const page = parseWikiPage(place, "", text);
  const [candidate] = stageCandidates(wiki, [
    {
      title: typedTitle(page, type) ?? slug,
      slug,
      summary: page.summary,
      sources: page.sources,
      body: text,
      reviewMode: "forced",
      heldReasons: [{ code: "manual-review-requested", detail: `stage ${stage.id} of the run ${run.runId}` }],
      targetEntityType: entityType,
      targetDirectory: place.directory === entityType ? undefined : place.directory,
      workflowRunId: run.runId,
      by: `workflow:${run.workflowId}`,
    },
  ]);
  return { entityType, slug, decision: "stage-for-review", candidateId: candidate?.id, replaces };
}

function writeArtifact(writing: Writing, artifactType: string, slug: string, body: string): StageOutput {
  const { wiki, profile, run } = writing;
  const artifact = checkedArtifact(wiki, profile, { artifactType, slug, body });
  if (isPlaceTaken(wiki, profile, artifact.ref)) {
    const hint = "Pages may refer to it by its hash, so choose another slug.";
    throw new WikiplaneError("conflict", `${artifactType}/${slug} exists already, with other bytes.`, hint);
  }
  if (mayGoLive(writing) && hasTrustedWrite(profile)) {
    storeArtifact(wiki, profile, artifact);
    return { ...artifact.ref, decision: "allow" };
  }
  const candidateId = stageArtifact(wiki, { artifactType, slug, body }, `workflow:${run.workflowId}`);
  return { ...artifact.ref, decision: "stage-for-review", candidateId };
}

/** `refused` also stands for a draft that has left the queue without reaching its place. */
export function fateOf(
  wiki: Wiki,
  profile: Profile,
  output: StageOutput | undefined,
): "none" | "waiting" | "applied" | "refused" {
  if (!output) return "none";
  const { entityType = "", artifactType, slug, candidateId = "" } = output;
  if (output.decision !== "stage-for-review") return "applied";
  if (artifactType !== undefined) {
    const status = pendingArtifacts(wiki).find(({ item }) => item.id === candidateId)?.item.status;
    if (status === "pending") return "waiting";
    return verdictOn(wiki, profile, { artifactType, slug, sha256: output.sha256 ?? "" }).health === "ok"
      ? "applied"
      : "refused";
  }
  const has = (path: string): boolean => existsSync(join(wiki.root, path));
  if (has(candidatePath(wiki, candidateId))) return "waiting";
  if (has(`${wiki.layout.rejectedCandidates}/${candidateId}.json`)) return "refused";
  const type = ownValue(profile.entities, entityType);
  const live = type && readPage(wiki, { directory: directoryOfType(type), slug });
  return live && sha256(live.text) !== output.replaces ? "applied" : "refused";
}
