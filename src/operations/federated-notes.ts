// Notes, in this project or in the one namespace that is named.
import type { LinkResult, Memory, NoteResult, RememberResult } from "../model/notes.js";
import { type InNamespace, inProject } from "./federated.js";
import * as notes from "./notes.js";
import type { Workspace } from "./workspace.js";

export function remember(workspace: Workspace, input: notes.RememberInput & InNamespace): Promise<RememberResult> {
  return inProject(workspace, { ...input, ids: [input.links ?? []].flat(), writes: true }, (own, links) =>
    notes.remember(own, { ...input, links }),
  );
}

export function note(workspace: Workspace, input: notes.NoteInput & InNamespace): Promise<NoteResult> {
  return inProject(workspace, { ...input, ids: [input.id], writes: true }, (own, [id = ""]) =>
    notes.note(own, { ...input, id }),
  );
}

export function confirmNote(workspace: Workspace, input: { id: string } & InNamespace): Promise<NoteResult> {
  return inProject(workspace, { ...input, ids: [input.id], writes: true }, (own, [id = ""]) =>
    notes.confirmNote(own, id),
  );
}

export function link(workspace: Workspace, input: notes.LinkInput & InNamespace): Promise<LinkResult> {
  return inProject(workspace, { ...input, ids: [input.from, input.to], writes: true }, (own, [from = "", to = ""]) =>
    notes.link(own, { ...input, from, to }),
  );
}

export function memories(workspace: Workspace, input: notes.MemoriesInput & InNamespace = {}): Promise<Memory[]> {
  return inProject(workspace, input, (own) => notes.memories(own, input));
}
