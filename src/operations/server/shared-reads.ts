// Lets the reads that are waiting share one refresh. Otherwise, while files keep changing, each would find a new
// version, and pay for it alone.
import { setImmediate } from "node:timers/promises";
import { isDamage } from "../../store/sqlite/driver.js";
import type { ReadContext, Reader } from "../reader.js";

interface Waiting {
  run(context: ReadContext): Promise<void>;
  fail(error: unknown): void;
}

/** A read joins only a refresh that has not begun, so it still sees every change made before it was asked for. */
export function sharedReads(reader: Reader): Reader["read"] {
  const waiting: Waiting[] = [];
  let isServing = false;

  const serve = async (): Promise<void> => {
    isServing = true;
    while (waiting.length > 0) {
      const batch = waiting.splice(0);
      const runAll = async (context: ReadContext): Promise<void> => {
        for (let next = batch[0]; next; batch.shift(), next = batch[0]) {
          const { run, fail } = next;
          // The reader mends a damaged index, and then calls again for the rest.
          await run(context).catch((error: unknown) => (isDamage(error) ? Promise.reject(error) : fail(error)));
          // Node accepts one connection for each turn of its loop, and new requests can then gather for the next batch.
          await setImmediate();
        }
      };
      await reader.read(runAll, { isQuietWhenStale: true }).catch((error: unknown) => {
        for (const { fail } of batch) fail(error);
      });
    }
    isServing = false;
  };

  return (read) =>
    new Promise((resolve, fail) => {
      waiting.push({ run: async (context) => resolve(await read(context)), fail });
      if (!isServing) void serve();
    });
}
