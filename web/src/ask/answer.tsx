import { CircleAlert, CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { Answer } from "../../../src/doors/ui/ask.js";
import { suffixOf } from "../../../src/model/paths.js";
import type { Citation } from "../../../src/remote/agent-result.js";
import { CodeLines } from "../code/code-lines.js";
import { Markdown } from "../markdown/markdown.js";
import { Beside } from "../parts/beside.js";
import { Badge, counted } from "../parts/labels.js";
import { Message, Notice } from "../parts/states.js";
import { pageHref } from "../routes.js";
import "../styles/ask.css";

const EVIDENCE_LINES = 8;

interface Props {
  answer: Answer;
  isRunning?: boolean;
  /** What goes below another server's snippet. */
  more?(citation: Citation): ReactNode;
}

export function AnswerView({ answer: whole, isRunning, more }: Props) {
  const { answer, citations, steps, limitations, diagnostics, isEvidenceOnly, projectId } = whole;
  const [cited, setCited] = useState<{ citation: Citation; mark: HTMLElement }>();
  const open = (citation: Citation | undefined, mark: HTMLElement): void =>
    setCited(citation && cited?.mark !== mark ? { citation, mark } : undefined);
  const showsEvidence = isEvidenceOnly && citations.length > 0;
  // What a model's answer already admits need not be said twice.
  const problems = diagnostics
    .filter(({ severity, message }) => severity === "error" || showsEvidence || !answer.includes(message))
    .map(({ message, remediation, subject }) => ({ subject, text: `${message} ${remediation}` }));
  const cautions = limitations.filter((text) => !diagnostics.some(({ message }) => text.includes(message)));
  return (
    <div className="answer">
      {problems.map(({ subject, text }) => (
        <Notice key={subject + text} tone="warning">
          <b>{subject}</b>: <Message text={text} />
        </Notice>
      ))}
      {showsEvidence ? (
        <ol className="evidence" aria-label="Evidence">
          {citations.map((citation, at) => (
            <li key={citation.id} className="card">
              <div className="card-head">
                <b className="count">{at + 1}</b>
                <Place citation={citation} projectId={projectId} />
                <button
                  type="button"
                  className="plain end"
                  onClick={({ currentTarget }) => open(citation, currentTarget)}
                >
                  More
                </button>
              </div>
              <Snippet citation={citation} maxLines={EVIDENCE_LINES} />
            </li>
          ))}
        </ol>
      ) : (
        <>
          <Markdown text={answer} onCite={(number, mark) => open(citations[Number(number) - 1], mark)} />
          <ol className="cited" aria-label="Citations">
            {citations.map((citation, at) => (
              <li key={citation.id + String(at)}>
                <button type="button" onClick={({ currentTarget }) => open(citation, currentTarget)}>
                  <b className="count">{at + 1}</b> <span>{citation.title}</span>
                </button>
              </li>
            ))}
          </ol>
        </>
      )}
      {cautions.length > 0 && <p className="quiet">{cautions.join(" ")}</p>}
      {steps.length > 0 && (
        <details className="trace">
          <summary>{isRunning ? `${steps.at(-1)?.label}…` : `Trace: ${counted(steps.length, "step")}`}</summary>
          <ol>
            {steps.map(({ id, label, status, detail, latencyMs }) => (
              <li key={id}>
                {status === "error" ? (
                  <CircleAlert className="error" aria-label="Failed" />
                ) : (
                  <CircleCheck className="good" />
                )}
                <span>
                  <b>{label}</b> {detail}
                </span>
                {latencyMs !== undefined && <span className="end">{Math.round(latencyMs)} ms</span>}
              </li>
            ))}
          </ol>
        </details>
      )}
      {cited && (
        <Beside
          mark={cited.mark}
          title={<Place citation={cited.citation} projectId={projectId} />}
          onClose={() => setCited(undefined)}
        >
          <Snippet citation={cited.citation} />
          {cited.citation.connectionId !== projectId && more?.(cited.citation)}
        </Beside>
      )}
    </div>
  );
}

function Place({ citation, projectId }: { citation: Citation; projectId: string | undefined }) {
  const { connectionId, pageId, title, startLine: first, endLine: last } = citation;
  const lines = first && last ? { first, last } : undefined;
  const label = title + (lines ? `:${first}${last === first ? "" : `-${last}`}` : "");
  if (connectionId === projectId) return <Link href={pageHref(pageId, lines)}>{label}</Link>;
  return (
    <span>
      {label} <Badge tone="info">{connectionId}</Badge>
    </span>
  );
}

function Snippet({ citation, maxLines }: { citation: Citation; maxLines?: number }) {
  const { snippet, path, startLine, endLine } = citation;
  const lines = snippet.trimEnd().split("\n");
  // Another server may have run a passage's lines together.
  if (lines.length === 1 && (startLine === undefined || startLine !== endLine)) return <p>{snippet}</p>;
  return (
    <CodeLines text={lines.slice(0, maxLines).join("\n")} language={suffixOf(path).slice(1)} firstLine={startLine} />
  );
}
