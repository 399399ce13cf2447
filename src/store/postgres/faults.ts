// Says what went wrong with the database in our own words. The driver's and the server's name the host, the role
// and the database, which are parts of the connection string.
import { type ErrorCode, systemCodeOf, WikiplaneError } from "../../model/errors.js";

type Fault = [codes: RegExp, kind: ErrorCode, what: string, hint: string];

const CHECK_SERVER = "Check that it is running, and that this machine can reach it.";
const CHECK_STRING = "Check the connection string.";
const TRY_AGAIN = "Try again in a moment.";

/** By SQLSTATE, or by the code of the driver or the system. */
const FAULTS: Fault[] = [
  [/^28/, "bad-config", "refused the role or its password", CHECK_STRING],
  [/^3D000$/, "bad-config", "does not exist on that server", "Create it, or mend the connection string."],
  [/^42501$/, "bad-config", "does not allow this role to do that", "See the two roles in docs/teams.md."],
  [/^25006$/, "bad-config", "is read-only for this connection", "Publish to the primary, with the publisher's role."],
  [/SSL|TLS|CERT|SASL|^AUTH|CHANNEL/, "bad-config", "could not be connected to securely", CHECK_STRING],
  [/TIMEOUT|^ETIMEDOUT$|^CANCEL_|^57014$|^55P03$/, "storage", "did not answer in time", TRY_AGAIN],
  [/^53100$/, "storage", "has no disk space left", "Free some, or remove a plane."],
  [/^53/, "storage", "is out of connections or memory", TRY_AGAIN],
  [/^(?:57P03|40001|40P01)$/, "storage", "is starting, stopping or catching up", TRY_AGAIN],
  [/^(?:CONNECTION_|ECONNRESET|EPIPE|57P|25P03|08)/, "storage", "closed the connection", TRY_AGAIN],
  [/^E[A-Z_]{5,}$/, "storage", "cannot be reached", CHECK_SERVER],
];

export function databaseFault(error: unknown, variable: string): WikiplaneError {
  const code = systemCodeOf(error) ?? "no code";
  const [, kind = "storage", what = "reported an error", hint = "The server's log has the details."] =
    FAULTS.find(([codes]) => codes.test(code)) ?? [];
  return new WikiplaneError(kind, `The database in ${variable} ${what} (${code}).`, hint);
}
