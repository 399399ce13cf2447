// Answers one question from many sources, with or without a model.
import { randomUUID } from "node:crypto";
import type { AgentResult, Citation, Failure } from "../../remote/agent-result.js";
import type { SourceGraph } from "../../remote/source.js";
import { oneLine, plural } from "../../text/lines.js";
import { evidenceDigest, gapNote, withoutEvidence } from "./digest.js";
import { citationOf, joinGraphs, prefixedGraph, rankCitations, summaryOf } from "./evidence.js";
import { type Description, type Gathered, gather } from "./gather.js";
import { walkGraphs } from "./graph-context.js";
import type { AnswerSource, Question } from "./question.js";
import { type Writing, writeWithModel } from "./runtime.js";
import { diagnostic, stepNames, Trace } from "./trace.js";

const MOST = { stepRefs: 5, orientation: 3, limitations: 8, limitationChars: 500 };

/** A source or a model that fails is part of the result. It rejects only when the question's signal is aborted. */
export async function answerAcross(question: Question): Promise<AgentResult> {
  const { sources, graphContext, onEvent } = question;
  const trace = new Trace(onEvent);
  trace.step({ id: "bridge-plan", label: "Choose the sources", detail: `Asking ${plural(sources.length, "source")}.` });
  const gathered = await gather(question);
  const citations = await rankCitations(question, gathered);
  const gaps = traceSources(question, gathered, citations, trace);
  const around = graphContext && (await walkGraphs(question, graphContext, { gathered, citations }, trace));
  const packs = gathered.flatMap(({ source, pack }) => (pack ? { ...source, pack } : []));
  const result: AgentResult = {
    requestId: question.requestId ?? randomUUID(),
    traceId: question.traceId ?? randomUUID(),
    answer: "",
    orchestrationMode: question.mode,
    citations,
    graph: joinGraphs([
      ...packs.map(({ id, pack }) => prefixedGraph(id, pack.graph)),
      ...(around ? [around.graph] : []),
    ]),
    steps: trace.steps,
    sourceBundles: gathered.flatMap(({ source, description }) =>
      description?.bundle && source.protocol !== "a2a" ? summaryOf(source.id, description.bundle) : [],
    ),
    diagnostics: trace.diagnostics,
    orientation: packs.flatMap(({ id, pack }) =>
      pack.orientation.slice(0, MOST.orientation).map((hit) => citationOf(id, hit)),
    ),
    limitations: [
      ...gaps,
      ...packs.flatMap(({ name, pack }) =>
        pack.limitations.slice(0, MOST.limitations).map((text) => oneLine(`${name}: ${text}`, MOST.limitationChars)),
      ),
    ],
  };
  const detail = `${plural(citations.length, "citation")} from ${packs.length} of ${plural(sources.length, "source")}.`;
  trace.step({ id: "bridge-evidence", label: "Rank the evidence", detail });
  onEvent?.({ type: "citations", citations });

  const say = (text: string): void => {
    result.answer += text;
    if (text !== "") onEvent?.({ type: "text", text });
  };
  const error =
    unsupportedSearch(gathered) ??
    around?.failure ??
    (await write({ question, result, trace, say }, packs.length, around?.graph));
  if (error) {
    say(gapNote([error.message]).slice(result.answer ? 0 : 2));
    if (citations.length > 0) say(`\n\n${evidenceDigest(citations, sources)}`);
    return { ...result, error };
  }
  say(gapNote(gaps));
  trace.step({ id: "bridge-final-answer", label: "Return the answer", detail: "The answer is complete." });
  return result;
}

async function write(writing: Writing, answered: number, around?: SourceGraph): Promise<Failure | undefined> {
  const { question, result, trace, say } = writing;
  const { mode, runtime, sources } = question;
  const hasEvidence = result.citations.length > 0;
  const wantsModel = mode !== "evidence-only";
  if (wantsModel && hasEvidence && runtime) return writeWithModel(runtime, writing, around);
  say(
    hasEvidence
      ? evidenceDigest(result.citations, sources)
      : withoutEvidence(sources.length, answered, result.orientation),
  );
  if (wantsModel && !hasEvidence) {
    const detail = "With no evidence, the model was not asked.";
    trace.step({ id: "bridge-source-fail-closed", label: "Answer without a model", detail });
    return undefined;
  }
  if (wantsModel) {
    const [message, remediation] = [
      "No model is connected, so this is the evidence alone.",
      "Connect one in the settings.",
    ];
    trace.diagnostics.push(diagnostic("runtime", { phase: "chat-completions", message, remediation }));
    say(gapNote([`${message} ${remediation}`]));
  }
  trace.step({ id: "bridge-evidence-only-answer", label: "List the evidence", detail: "No model was asked." });
  return undefined;
}

/** Returns a sentence for each source that has no part in the answer. */
function traceSources(question: Question, gathered: Gathered[], citations: Citation[], trace: Trace): string[] {
  const names = stepNames(question.sources);
  const gaps = (question.unusable ?? []).map((source) => {
    const message = `${source.id} was not asked: ${source.problem}.`;
    trace.diagnostics.push(diagnostic(source, { phase: "query", message, remediation: "Mend or deselect it." }));
    return message;
  });
  for (const { source, latencyMs, failure, description, shortfall } of gathered) {
    const name = names.get(source) ?? "";
    const own = citations.filter(({ connectionId }) => connectionId === source.id);
    const step = {
      id: `tool-${name}`,
      label: `Ask ${source.name}`,
      connectionId: source.id,
      toolName: `llmwiki_context__${name}`,
      detail: failure ? `${failure.message} ${failure.remediation}` : `It gave ${plural(own.length, "citation")}.`,
      parentId: "bridge-plan",
      citationIds: own.map(({ id }) => id),
      citationRefs: own
        .slice(0, MOST.stepRefs)
        .map(({ id, title, path, sourceRefs }) => ({ id, title, path, ...(sourceRefs.length > 0 && { sourceRefs }) })),
      latencyMs,
    };
    trace.step(step, failure);
    if (failure) gaps.push(`${source.name} could not be read. ${failure.message}`);
    if (shortfall) trace.diagnostics.push(shortfall);
    if (description && source.protocol !== "a2a") traceDescription(source, name, description, trace);
  }
  return gaps;
}

export function traceDescription(source: AnswerSource, name: string, description: Description, trace: Trace): void {
  const { latencyMs, failure } = description;
  const step = {
    id: `source-manifest-${name}`,
    label: `Read the description of ${source.name}`,
    connectionId: source.id,
    detail: failure?.message ?? "It told its id, size and capabilities.",
    parentId: `tool-${name}`,
    latencyMs,
  };
  trace.step(step, failure);
}

function unsupportedSearch(gathered: Gathered[]): Failure | undefined {
  const message = gathered.find(({ failure }) => failure?.phase === "retrieval")?.failure?.message;
  return message ? { code: "retrieval_mode_unsupported", message, httpStatus: 400 } : undefined;
}
