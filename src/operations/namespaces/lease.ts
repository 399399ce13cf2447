// Keeps one read of a namespace open while others are read beside it.
import { inTime } from "../../model/fan-out.js";
import type { Plane } from "../../store/plane.js";
import type { ReadContext, Reader } from "../reader.js";
import { Stopwatch } from "./stopwatch.js";

/** Once a request has used up its wait, a call still gets this share of it, so that the sound ones can answer. */
const GRACE_SHARE = 1 / 3;

interface Failure {
  error: unknown;
  /** It had much less than its own time, because others had used up the request's. */
  wasHurried: boolean;
}

export interface Lease extends ReadContext {
  /** Set when a call of the plane has failed, or used up its time. */
  failure?: Failure;
  release(): void;
}

/** The opening and the plane's calls may take `waitMs` in all, which is shared with every lease that has the same `request`. */
export function lease(reader: Reader, waitMs: number, signal: AbortSignal, request = new Stopwatch()): Promise<Lease> {
  const own = new Stopwatch();
  const timed = <Value>(wait: () => Promise<Value>): Promise<Value> => own.time(() => request.time(wait));
  const call = async (held: Lease, ask: () => Promise<unknown>): Promise<unknown> => {
    const ownMs = Math.max(0, waitMs - own.elapsedMs);
    const graceMs = waitMs * GRACE_SHARE;
    const leftMs = Math.min(ownMs, Math.max(waitMs - request.elapsedMs, graceMs));
    try {
      return await timed(() => inTime(leftMs, ask));
    } catch (error) {
      held.failure ??= { error, wasHurried: ownMs - leftMs > graceMs };
      throw error;
    }
  };
  return timed(
    () =>
      new Promise((resolve, reject) => {
        const hold = (context: ReadContext): Promise<void> =>
          new Promise((release) => {
            if (signal.aborted) return release();
            const leased = (own: ReadContext): ReadContext => ({
              ...own,
              plane: through(own.plane, (ask) => call(held, ask)),
              projectAt(path) {
                const project = own.projectAt?.(path);
                return project && leased(project);
              },
            });
            const held: Lease = { ...leased(context), release };
            resolve(held);
          });
        reader.read(hold).catch(reject);
      }),
  );
}

function through(plane: Plane, call: (ask: () => Promise<unknown>) => Promise<unknown>): Plane {
  return new Proxy(plane, {
    get(target, key) {
      const method: unknown = Reflect.get(target, key);
      return typeof method === "function" ? (...args: unknown[]) => call(() => method.apply(target, args)) : method;
    },
  });
}
