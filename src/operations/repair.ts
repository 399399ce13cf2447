// What a fault of an index's file means for the work that met it.
import { messageOf, WikiplaneError } from "../model/errors.js";
import { isBusy, isDamage, isStorageFault } from "../store/sqlite/driver.js";
import type { SqliteStore } from "../store/sqlite/store.js";

const REPAIR_WAIT_MS = 30 * 60_000;

/** Runs `attempt`, and once more from nothing if the index is damaged. The store may be opened by the attempt itself. */
export async function repairing<Result>(
  storeOf: () => SqliteStore | undefined,
  notify: (message: string) => void,
  attempt: () => Promise<Result>,
): Promise<Result> {
  try {
    return await attempt().catch(async (error: unknown) => {
      const store = storeOf();
      if (!store || !isDamage(error)) throw error;
      const wasOurs = await store.exclusively(
        REPAIR_WAIT_MS,
        () => {},
        async () => store.discard(),
      );
      if (wasOurs) notify("The index was damaged; rebuilding it.");
      return attempt();
    });
  } catch (error) {
    if (isBusy(error))
      throw new WikiplaneError("busy", "The index is locked by another program.", "Try again in a moment.");
    if (error instanceof WikiplaneError || !isStorageFault(error)) throw error;
    const cause = `The index in ${storeOf()?.cache?.folder} cannot be written: ${messageOf(error)}.`;
    const hint = "Free some space or check the folder's permissions; --backend memory needs neither.";
    throw new WikiplaneError("storage", cause, hint);
  }
}
