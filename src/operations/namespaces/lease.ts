// Keeps one read of a namespace open while others are read beside it.
import { inTime } from "../../retrieve/namespaces/fan-out.js";
import type { Plane } from "../../store/plane.js";
import type { ReadContext, Reader } from "../reader.js";

export interface Lease extends ReadContext {
  /** Set when a call of the plane has failed, or used up its time. */
  failure?: { error: unknown };
  release(): void;
}

/** The plane's calls may take until `waitMs` is used up; the time that others take does not count. */
export function lease(reader: Reader, waitMs: number, signal: AbortSignal): Promise<Lease> {
  const started = performance.now();
  return new Promise((resolve, reject) => {
    const hold = (context: ReadContext): Promise<void> =>
      new Promise((release) => {
        if (signal.aborted) return release();
        const held: Lease = { ...context, release };
        held.plane = timed(context.plane, waitMs - (performance.now() - started), (error) => {
          held.failure ??= { error };
        });
        resolve(held);
      });
    reader.read(hold).catch(reject);
  });
}

function timed(plane: Plane, waitMs: number, onFailure: (error: unknown) => void): Plane {
  let left = waitMs;
  return new Proxy(plane, {
    get(target, key) {
      const method: unknown = Reflect.get(target, key);
      if (typeof method !== "function") return method;
      return async (...args: unknown[]): Promise<unknown> => {
        const [started, before] = [performance.now(), left];
        try {
          return await inTime(Math.max(0, left), () => method.apply(target, args));
        } catch (error) {
          onFailure(error);
          throw error;
        } finally {
          // Calls that overlap count once.
          left = Math.min(left, before - (performance.now() - started));
        }
      };
    },
  });
}
