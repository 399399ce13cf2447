// Proposed corrections of reference pages.
import { type Proposal, toProposal, withApprovedEntry } from "../../formats/proposal.js";
import { withEditedBody } from "../../formats/reference-page.js";
import { wikiFolders } from "../../project/wiki-folders.js";
import { Shelf } from "../reference/shelf.js";
import type { FileChange, Project, Submission } from "./kind.js";
import { addRecord, readRecords } from "./records.js";

type NewProposal = Omit<Proposal, "id" | "status" | "created_at">;

export function proposals(project: Project): Submission[] {
  return readProposals(project).map(({ submission }) => submission);
}

/** Call it in turn. An agent that repeats itself gets the id of the proposal that already waits. */
export function submitProposal(
  project: Project,
  { entity_id, author_agent, claim, evidence, patch }: NewProposal,
): string {
  const others = readProposals(project);
  const same = others.find(
    ({ proposal: other }) =>
      other.status === "pending" &&
      other.entity_id === entity_id &&
      other.claim === claim &&
      other.evidence === evidence &&
      other.patch === patch,
  );
  if (same) return same.proposal.id;
  const folder = wikiFolders(project.root, project.config).proposals;
  const submissions = others.map(({ submission }) => submission);
  return addRecord(project.root, folder, "prop", submissions, { entity_id, author_agent, claim, evidence, patch });
}

function readProposals(project: Project): { proposal: Proposal; submission: Submission }[] {
  const folders = wikiFolders(project.root, project.config);
  const shelf = new Shelf(project.root, folders.reference);
  const byId = new Map<string, Proposal>();
  const submissions = readRecords(project, folders.proposals, (id, fields) => {
    const proposal = toProposal(id, fields);
    const { status, claim, entity_id, author_agent, created_at } = proposal;
    byId.set(id, proposal);
    return {
      item: { id, kind: "proposal", status, title: claim, target: entity_id, by: author_agent, created_at },
      change: (now) => changeOf(shelf, proposal, now),
    };
  });
  return submissions.map((submission) => ({ submission, proposal: byId.get(submission.item.id) as Proposal }));
}

function changeOf(shelf: Shelf, proposal: Proposal, now: Date | undefined): FileChange {
  const shelved = shelf.find(proposal.entity_id);
  const after = withEditedBody(shelved?.text ?? "", (body) => withApprovedEntry(body, proposal), now);
  if (shelved) return { path: shelved.path, before: shelved.text, after };
  const obstacle = `Its page "${proposal.entity_id}" is not in ${shelf.folder}/. Compile that page again, or reject the proposal.`;
  return { path: shelf.pathOf(proposal.entity_id), before: undefined, after: after.trimStart(), obstacle };
}
