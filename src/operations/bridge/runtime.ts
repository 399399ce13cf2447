// Has the model write the answer, and checks what it cites.
import type { ChatReply, ChatRequest } from "../../llm/chat.js";
import { EndpointError } from "../../llm/retry.js";
import { WikiplaneError } from "../../model/errors.js";
import type { AgentResult, Diagnostic, Failure } from "../../remote/agent-result.js";
import { mayPass } from "../../remote/remote-error.js";
import type { SourceGraph } from "../../remote/source.js";
import { plural } from "../../text/lines.js";
import { AnchorFilter, anchor, doubtfulCitations } from "./anchors.js";
import { promptFor } from "./prompt.js";
import type { Question } from "./question.js";
import { diagnostic, type Trace } from "./trace.js";

const STEP = { id: "runtime-chat-completions", label: "Ask the model" };
const FALLBACK_ANCHORS = 5;

type Runtime = NonNullable<Question["runtime"]>;

export interface Writing {
  question: Question;
  /** Its `answer` grows with each `say`. */
  result: AgentResult;
  trace: Trace;
  say(text: string): void;
}

export async function writeWithModel(
  runtime: Runtime,
  { question, result, trace, say }: Writing,
  around: SourceGraph | undefined,
): Promise<Failure | undefined> {
  const { signal, onEvent, query, timeoutMs } = question;
  const { request, shown } = promptFor(question, result, around);
  const filter = new AnchorFilter(shown);
  const startedAt = Date.now();
  let reply: ChatReply;
  try {
    reply = await call(runtime, { ...request, signal }, onEvent !== undefined, (piece) => say(filter.push(piece)));
    if (reply.text === "") throw new WikiplaneError("provider", "The model's reply is empty.", "Try another model.");
  } catch (error) {
    signal?.throwIfAborted();
    const failure = modelFailure(error, timeoutMs);
    trace.step({ ...STEP, detail: failure.message, latencyMs: Date.now() - startedAt }, failure);
    return { code: "chat_completions_failed", message: `${failure.message} ${failure.remediation}`, httpStatus: 502 };
  }
  say(filter.end());

  const { cited, invented } = filter;
  const doubtful = doubtfulCitations(result.answer, result.citations, query);
  const best = Array.from({ length: Math.min(shown, FALLBACK_ANCHORS) }, (_, index) => anchor(index + 1));
  const checks = {
    cutOff: reply.isCutOff && "The model was cut off before the end of its answer.",
    inventedCitations: invented.size > 0 && `The model cited ${plural(invented.size, "source")} that it was not given.`,
    doubtfulCitations: doubtful.length > 0 && `Not all that is claimed was found in ${doubtful.map(anchor).join(" ")}.`,
    uncited: cited.size === 0 && `The model cited nothing, so check its answer. It was given ${best.join(" ")}.`,
  };
  for (const [name, message] of Object.entries(checks)) {
    if (!message) continue;
    say(`\n\n> ${message}`);
    const remediation = "Read the evidence before you rely on this answer.";
    trace.diagnostics.push(
      diagnostic("runtime", { phase: "chat-completions", message, remediation, observed: { [name]: true } }),
    );
  }
  const left = result.citations.length - shown;
  if (left > 0) result.limitations.push(`The model was not shown the last ${plural(left, "citation")}.`);
  const detail = `The model was given ${plural(shown, "citation")}, and used ${cited.size}.`;
  trace.step({ ...STEP, detail, latencyMs: Date.now() - startedAt });
  return undefined;
}

/** A runtime that cannot stream is asked again, for its whole reply. */
async function call(
  runtime: Runtime,
  request: ChatRequest,
  isStreamed: boolean,
  onText: (piece: string) => void,
): Promise<ChatReply> {
  let hasBegun = false;
  const begin = (piece: string): void => {
    hasBegun = true;
    onText(piece);
  };
  try {
    if (isStreamed) return await runtime.text({ ...request, onText: begin });
  } catch (error) {
    if (hasBegun || !mayBeOfStreaming(error)) throw error;
  }
  const reply = await runtime.text(request);
  onText(reply.text);
  return reply;
}

/** A stream that could not be read, or a refusal whose own words name streaming: no status stands for that. */
function mayBeOfStreaming(error: unknown): boolean {
  return error instanceof EndpointError && (error.kind === "broken" || /\bstream/i.test(error.detail));
}

/** The provider's own message has the runtime's URL and words, which are not for the bridge's callers. */
function modelFailure(error: unknown, timeoutMs: number): Diagnostic {
  if (!(error instanceof WikiplaneError)) throw error;
  const { kind, status, detail } =
    error instanceof EndpointError ? error : { kind: "broken" as const, status: undefined, detail: "" };
  const [isLate, isBroken] = [kind === "late", kind === "broken"];
  const what = {
    unreachable: `cannot be reached${/^[A-Z_]+$/.test(detail) ? ` (${detail})` : ""}`,
    late: `did not answer within ${timeoutMs / 1000} s`,
    refused: `answered HTTP ${status}`,
    broken: "sent no usable reply",
  }[kind];
  return diagnostic("runtime", {
    phase: "chat-completions",
    severity: "error",
    message: `The model's runtime ${what}.`,
    remediation: error.hint ?? "",
    retryable: status === undefined || mayPass(status),
    observed: { httpStatus: !isBroken && status, timeout: isLate, invalidJson: isBroken, timeoutMs },
  });
}
