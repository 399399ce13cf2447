// What a question to many sources consists of.
import type { Chat, ChatMessage } from "../../llm/chat.js";
import type { AnswerMode, Citation, Step } from "../../remote/agent-result.js";
import type { NeighbourhoodRequest, SearchMode, SearchRequest, SourceClient } from "../../remote/source.js";

/** Anything that gives evidence: another server, or a project in this process. */
export interface AnswerSource {
  id: string;
  name: string;
  protocol?: string | undefined;
  /** Believed if the source does not list its own. */
  capabilities?: string[] | undefined;
  client: Pick<SourceClient, "context"> & Partial<SourceClient>;
}

export interface Retrieval extends Omit<SearchRequest, "query" | "mode" | "signal" | "includeDrafts"> {
  mode: SearchMode;
  /** Whether a source that lacks the mode is sent a plain query, or fails the request. */
  mayFallBack: boolean;
}

export interface GraphContext extends Pick<NeighbourhoodRequest, "depth" | "direction" | "relations" | "limit"> {
  seedFrom: ("citations" | "graph")[];
  /** Whether a source that cannot give it fails the request. */
  isRequired: boolean;
}

export type AnswerEvent =
  | { type: "step"; step: Step }
  /** Comes once, before any text. */
  | { type: "citations"; citations: Citation[] }
  /** The answer is the sum of these. */
  | { type: "text"; text: string };

export interface Question {
  query: string;
  mode: AnswerMode;
  sources: AnswerSource[];
  /** Sources that were named but cannot be asked, which the answer admits. */
  unusable?: { id: string; protocol: string; problem: string }[] | undefined;
  /** Earlier turns, oldest first. Only the model sees them. */
  history?: ChatMessage[] | undefined;
  /** The caller's names for the conversation, which some runtimes keep their own state by. */
  labels?: Record<string, string> | undefined;
  retrieval?: Retrieval | undefined;
  graphContext?: GraphContext | undefined;
  /** Without one, every mode gives the evidence alone. */
  runtime?: Pick<Chat, "text"> | undefined;
  /** For each source. */
  timeoutMs: number;
  requestId?: string | undefined;
  traceId?: string | undefined;
  /** Once it is aborted, the answer rejects with its reason. */
  signal?: AbortSignal | undefined;
  /** With this, the model's text is streamed. */
  onEvent?: ((event: AnswerEvent) => void) | undefined;
}
