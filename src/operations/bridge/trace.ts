// The steps that an answer took, and what went wrong on the way.
import type { Diagnostic, Step } from "../../remote/agent-result.js";
import { asRemoteError, mayPass } from "../../remote/remote-error.js";
import type { AnswerEvent, AnswerSource } from "./question.js";

type Finding = Pick<Diagnostic, "phase" | "message" | "remediation"> &
  Partial<Pick<Diagnostic, "severity" | "retryable">> & { observed?: Record<string, unknown> };

export class Trace {
  readonly steps: Step[] = [];
  readonly diagnostics: Diagnostic[] = [];
  private readonly onEvent: ((event: AnswerEvent) => void) | undefined;

  constructor(onEvent?: (event: AnswerEvent) => void) {
    this.onEvent = onEvent;
  }

  /** A step with a `failure` is an error. */
  step(given: Omit<Step, "status" | "timestamp">, failure?: Diagnostic): void {
    const step: Step = {
      ...given,
      status: failure ? "error" : "done",
      timestamp: new Date().toISOString(),
      ...(failure && { error: failure.message, diagnostic: failure }),
    };
    this.steps.push(step);
    if (failure) this.diagnostics.push(failure);
    this.onEvent?.({ type: "step", step });
  }
}

export function diagnostic(source: Pick<AnswerSource, "id" | "protocol"> | "runtime", finding: Finding): Diagnostic {
  const { severity = "warning", phase, retryable = false, observed = {}, remediation, message } = finding;
  const about =
    source === "runtime"
      ? ({ scope: "runtime", protocol: "chat-completions", subject: "runtime" } as const)
      : ({ scope: "source", protocol: source.protocol ?? "local", subject: source.id } as const);
  return {
    schemaVersion: "llmwiki.agent-bridge.diagnostic.v1",
    severity,
    phase,
    ...about,
    retryable,
    redacted: true,
    observations: Object.entries(observed).flatMap(([name, value]) => (value ? { name, value: String(value) } : [])),
    remediation,
    message,
  };
}

export function sourceFailure(
  source: Pick<AnswerSource, "id" | "protocol">,
  error: unknown,
  call: Pick<Diagnostic, "phase" | "severity"> & { timeoutMs: number },
): Diagnostic {
  const { fault, what, hint = "", details } = asRemoteError(error);
  return diagnostic(source, {
    ...call,
    message: what,
    remediation: hint,
    retryable: fault === "unreachable" || fault === "timeout" || mayPass(details.status ?? 0),
    observed: {
      httpStatus: details.status,
      timeout: fault === "timeout",
      invalidJson: fault === "invalid-reply",
      jsonRpcError: details.rpcCode,
      policy: fault === "policy" && "source-url",
      timeoutMs: call.timeoutMs,
    },
  });
}

/** Each source's part of a step's id. Ids that differ only in other characters stay apart. */
export function stepNames(sources: AnswerSource[]): Map<AnswerSource, string> {
  const taken = new Set<string>();
  return new Map(
    sources.map((source) => {
      const plain = source.id.replace(/[^A-Za-z\d]+/g, "_");
      let name = plain;
      for (let count = 2; taken.has(name); count++) name = `${plain}_${count}`;
      taken.add(name);
      return [source, name];
    }),
  );
}
