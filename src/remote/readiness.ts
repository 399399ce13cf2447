import { asRemoteError } from "./remote-error.js";

export type Readiness<Found> = { latencyMs: number } & (
  | ({ isReady: true } & Found)
  | { isReady: false; problem: string }
);

/** A server is ready when it can describe itself. This never fails. */
export async function readinessOf<Found extends object>(describe: () => Promise<Found>): Promise<Readiness<Found>> {
  const startedAt = Date.now();
  try {
    return { isReady: true, ...(await describe()), latencyMs: Date.now() - startedAt };
  } catch (error) {
    return { isReady: false, problem: asRemoteError(error).message, latencyMs: Date.now() - startedAt };
  }
}
