// A proposed correction of a page, in AgentWiki's format, and the entry that its approval adds to that page.
import { recordOf } from "../text/loose.js";
import { textOf } from "./fields.js";
import { closeOpenBlock, headingsOf } from "./headings.js";
import { asBlock, asInline, fenced } from "./inert-text.js";
import { type ReviewStatus, statusOf } from "./review-status.js";

const APPROVED_TITLE = "Verified Invariants & Fixes";

export interface Proposal {
  id: string;
  entity_id: string;
  author_agent: string;
  claim: string;
  evidence: string;
  patch?: string;
  status: ReviewStatus;
  created_at: string;
}

/** Throws what is wrong with it. */
export function toProposal(id: string, record: unknown): Proposal {
  const fields = recordOf(record);
  const required = (key: string): string => {
    const value = textOf(fields[key]);
    if (value === undefined) throw new SyntaxError(`it has no "${key}"`);
    return value;
  };
  return {
    id,
    entity_id: required("entity_id"),
    author_agent: textOf(fields.author_agent) ?? "unknown-agent",
    claim: required("claim"),
    evidence: required("evidence"),
    patch: textOf(fields.patch),
    status: statusOf(fields.status),
    created_at: textOf(fields.created_at) ?? "",
  };
}

/** A page's body, parted where its approved entries start. */
export function splitApproved(body: string): { generated: string; approved: string } {
  const heading = body.includes(APPROVED_TITLE) ? headingsOf(body).find(isApprovedHeading) : undefined;
  if (!heading) return { generated: body.trim(), approved: "" };
  return { generated: body.slice(0, heading.start).trim(), approved: body.slice(heading.start).trim() };
}

/** Text from a source, made unable to pass for approved entries or to swallow those that follow it. */
export function withoutApprovedHeading(body: string): string {
  const forged = body.includes(APPROVED_TITLE) ? headingsOf(body).filter(isApprovedHeading) : [];
  const safe = forged.reduceRight(
    (text, { start, end }) => `${text.slice(0, start)}**${APPROVED_TITLE}** (as the source has it)\n${text.slice(end)}`,
    body,
  );
  return closeOpenBlock(safe.trim());
}

/** Puts the entry directly under the heading, so the newest comes first. An entry that is there is not repeated. */
export function withApprovedEntry(body: string, proposal: Proposal): string {
  const entry = entryOf(proposal);
  const heading = headingsOf(body).find(isApprovedHeading);
  if (!heading) return `${closeOpenBlock(body.trimEnd())}\n\n## ${APPROVED_TITLE}\n\n${entry}\n`;
  const older = body.slice(heading.end).trim();
  if (`${older}\n`.includes(`${entry}\n`)) return body;
  return `${body.slice(0, heading.end).trimEnd()}\n\n${entry}\n${older && `\n${older}\n`}`;
}

function entryOf({ claim, author_agent, evidence, patch }: Proposal): string {
  return [
    `### Discovery: ${asInline(claim)} (Reported by ${asInline(author_agent)})`,
    "**Evidence:**",
    fenced(evidence),
    ...(patch ? ["", "**Proposed Invariant / Patch:**", "", asBlock(patch)] : []),
  ].join("\n");
}

function isApprovedHeading({ level, title }: { level: number; title: string }): boolean {
  return level === 2 && title === APPROVED_TITLE;
}
