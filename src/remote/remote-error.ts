import { messageOf, WikiplaneError } from "../model/errors.js";

const REMEDIES = {
  unreachable: "Check that it is running, and its URL.",
  timeout: "Try again, or allow it more time.",
  status: "Check its URL and protocol.",
  unauthorized: "Give it the right token.",
  redirect: "Use the address that it redirects to.",
  "too-large": "Ask for less.",
  "invalid-reply": "Check its URL and protocol.",
  refused: "See that server's log.",
  policy: "Add its origin to the allowed source origins, or choose another source policy.",
  bridge: "Give the URL of a context server.",
  unsupported: "Reach it by llmwiki-http or mcp instead.",
};
const PASSING_STATUSES = [408, 409, 425, 429];

type RemoteFault = keyof typeof REMEDIES;

interface FaultDetails {
  status?: number | undefined;
  rpcCode?: number | undefined;
}

/** A failed call to another server. Its words hold no URL, credential or reply, so they can be shown to anyone. */
export class RemoteError extends WikiplaneError {
  readonly fault: RemoteFault;
  /** The message without its remedy. */
  readonly what: string;
  readonly details: FaultDetails;

  constructor(fault: RemoteFault, what: string, details: FaultDetails = {}) {
    super("bad-source", what, fault === "status" ? remedyForStatus(details.status ?? 0) : REMEDIES[fault]);
    this.fault = fault;
    this.what = what;
    this.details = details;
  }
}

/** Any failure of a source in the same form. It goes by fields, because each bundle has its own copy of the class. */
export function asRemoteError(error: unknown): RemoteError {
  if (error instanceof Error && "fault" in error) return error as RemoteError;
  if (error instanceof Error && error.name === "TimeoutError")
    return new RemoteError("timeout", "The server did not answer in time.");
  return new RemoteError("refused", error instanceof WikiplaneError ? messageOf(error) : "The server failed.");
}

function remedyForStatus(status: number): string {
  if (status === 403) return "Check its token, and that it allows this host name.";
  return mayPass(status) ? "Try again, or see that server's log." : REMEDIES.status;
}

export function mayPass(status: number): boolean {
  return status >= 500 || PASSING_STATUSES.includes(status);
}
