// The graph, for programs. Every call answers from an index that matches the disk.
import type { Report } from "../../audit/findings.js";
import type { ContextPack } from "../../model/context-pack.js";
import type { NamespaceRow } from "../../model/namespaces.js";
import type {
  CompileResult,
  LinkResult,
  Memory,
  NoteResult,
  RememberResult,
  ReviewDetail,
  ReviewItem,
} from "../../model/notes.js";
import type {
  BlastResult,
  BuildResult,
  ImpactResult,
  LookupResult,
  Neighbour,
  OutlineResult,
  Page,
  QueryRow,
  Status,
  UpsertResult,
} from "../../model/results.js";
import { type BuildInput, build, type UpsertInput, upsert } from "../../operations/build.js";
import type { DoctorInput } from "../../operations/checks/doctor.js";
import type { ContextInput } from "../../operations/context.js";
import type { PublishOptions, PublishResult } from "../../operations/database/publish.js";
import {
  blast,
  type Federated,
  type InNamespace,
  inProject,
  outline,
  page,
  query,
  refs,
  related,
  status,
  symbolLookup,
} from "../../operations/federated.js";
import { type ImpactInput, impact } from "../../operations/impact.js";
import type { AddNamespaceInput } from "../../operations/namespaces/manage.js";
import type { LinkInput, MemoriesInput, NoteInput, RememberInput } from "../../operations/notes.js";
import type { PageInput, RelatedInput } from "../../operations/pages.js";
import type { QueryInput } from "../../operations/query.js";
import type { CompileInput } from "../../operations/reference/compile.js";
import type { ReviewListInput } from "../../operations/review.js";
import type { BlastInput, LookupInput, OutlineInput, RefsInput } from "../../operations/symbols.js";
import type { EmbedInput, EmbedResult } from "../../operations/vectors/embed.js";
import { Workspace, type WorkspaceOptions } from "../../operations/workspace.js";

export interface Graph {
  /** The project's real path. */
  readonly root: string;
  query(question: string, options?: Omit<QueryInput, "question"> & Federated): Promise<QueryRow[]>;
  page(id: string, options?: Omit<PageInput, "id"> & Federated): Promise<Page>;
  related(id: string, options?: Omit<RelatedInput, "id"> & Federated): Promise<Neighbour[]>;
  symbolLookup(query: string, options?: Omit<LookupInput, "query"> & Federated): Promise<LookupResult>;
  outline(target: string, options?: Omit<OutlineInput, "target"> & Federated): Promise<OutlineResult>;
  blastRadius(symbol: string, options?: Omit<BlastInput, "symbol"> & Federated): Promise<BlastResult>;
  refs(symbol: string, options?: Omit<RefsInput, "symbol"> & Federated): Promise<BlastResult>;
  impact(options?: ImpactInput & InNamespace): Promise<ImpactResult>;
  context(prompt: string, options?: Omit<ContextInput, "prompt"> & Federated): Promise<ContextPack>;
  doctor(options?: DoctorInput): Promise<Report>;
  status(options?: InNamespace): Promise<Status>;
  build(options?: BuildInput): Promise<BuildResult>;
  upsert(options?: UpsertInput): Promise<UpsertResult>;
  compile(source: string, options?: Omit<CompileInput, "source">): Promise<CompileResult>;
  remember(text: string, options?: Omit<RememberInput, "text"> & InNamespace): Promise<RememberResult>;
  note(id: string, text: string, options?: Omit<NoteInput, "id" | "text"> & InNamespace): Promise<NoteResult>;
  confirmNote(id: string): Promise<NoteResult>;
  link(from: string, to: string, options?: Omit<LinkInput, "from" | "to"> & InNamespace): Promise<LinkResult>;
  memories(options?: MemoriesInput & InNamespace): Promise<Memory[]>;
  reviewList(options?: ReviewListInput): Promise<ReviewItem[]>;
  reviewShow(id: string): Promise<ReviewDetail>;
  approve(...ids: string[]): Promise<ReviewItem[]>;
  /** Approves a page or a note with `text`, the whole file, in place of its draft. */
  approveEdited(id: string, text: string): Promise<ReviewItem[]>;
  reject(...ids: string[]): Promise<ReviewItem[]>;
  embed(options?: EmbedInput): Promise<EmbedResult>;
  listNamespaces(): Promise<NamespaceRow[]>;
  addNamespace(name: string, options: Omit<AddNamespaceInput, "name">): Promise<NamespaceRow>;
  removeNamespace(name: string, options?: { global?: boolean }): Promise<NamespaceRow>;
  trustNamespace(name: string): Promise<NamespaceRow>;
  /** Publishes the commit to the database that `WIKIPLANE_DATABASE_URL`, or `variable`, names. */
  publish(options?: Pick<PublishOptions, "plane" | "force" | "variable">): Promise<PublishResult>;
  /** Lets go of the index's files. An open graph does not keep the process alive. */
  close(): Promise<void>;
}

const notes = (): Promise<typeof import("../../operations/federated-notes.js")> =>
  import("../../operations/federated-notes.js");
const namespaces = (): Promise<typeof import("../../operations/namespaces/manage.js")> =>
  import("../../operations/namespaces/manage.js");
const review = (): Promise<typeof import("../../operations/review.js")> => import("../../operations/review.js");

/** Opens a project's graph. The first call that needs the index builds it. */
export function openGraph(options: WorkspaceOptions = {}): Graph {
  return graphOf(new Workspace(options));
}

export function graphOf(workspace: Workspace): Graph {
  return {
    root: workspace.root,
    query: (question, rest) => query(workspace, { ...rest, question }),
    page: (id, rest) => page(workspace, { ...rest, id }),
    related: (id, rest) => related(workspace, { ...rest, id }),
    symbolLookup: (text, rest) => symbolLookup(workspace, { ...rest, query: text }),
    outline: (target, rest) => outline(workspace, { ...rest, target }),
    blastRadius: (symbol, rest) => blast(workspace, { ...rest, symbol }),
    refs: (symbol, rest) => refs(workspace, { ...rest, symbol }),
    impact: (input = {}) => inProject(workspace, input, (own) => impact(own, input)),
    context: async (prompt, rest) =>
      (await import("../../operations/federated-context.js")).context(workspace, { ...rest, prompt }),
    doctor: async (input) => (await import("../../operations/checks/doctor.js")).doctor(workspace, input),
    status: (input) => status(workspace, input),
    build: (input) => build(workspace, input),
    upsert: (input) => upsert(workspace, input),
    compile: async (source, rest) =>
      (await import("../../operations/reference/compile.js")).compile(workspace, { ...rest, source }),
    remember: async (text, rest) => (await notes()).remember(workspace, { ...rest, text }),
    note: async (id, text, rest) => (await notes()).note(workspace, { ...rest, id, text }),
    confirmNote: async (id) => (await notes()).confirmNote(workspace, { id }),
    link: async (from, to, rest) => (await notes()).link(workspace, { ...rest, from, to }),
    memories: async (input) => (await notes()).memories(workspace, input),
    reviewList: async (input) => (await review()).reviewList(workspace, input),
    reviewShow: async (id) => (await review()).reviewShow(workspace, id),
    approve: async (...ids) => (await review()).approve(workspace, ids),
    approveEdited: async (id, text) => (await review()).approveEdited(workspace, { id, text }),
    reject: async (...ids) => (await review()).reject(workspace, ids),
    embed: async (input) => (await import("../../operations/vectors/embed.js")).embed(workspace, input),
    listNamespaces: async () => (await namespaces()).listNamespaces(workspace),
    addNamespace: async (name, rest) => (await namespaces()).addNamespace(workspace, { ...rest, name }),
    removeNamespace: async (name, rest) => (await namespaces()).removeNamespace(workspace, { ...rest, name }),
    trustNamespace: async (name) => (await namespaces()).trustNamespace(workspace, name),
    publish: async (input) =>
      (await import("../../operations/database/index.js")).publish({
        ...workspace.options,
        ...input,
        root: workspace.root,
      }),
    close: () => workspace.close(),
  };
}
