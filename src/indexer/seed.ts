// A first index starts as a copy of one that is nearly the same. The refresh that follows reads every file's
// bytes, so the result is what a fresh build would give.
import { statSync } from "node:fs";
import { attempt } from "../project/attempt.js";
import { type CacheLayout, trustedIndexOf } from "../project/layout.js";
import { siblingsOf } from "../project/worktrees.js";
import type { SqliteStore } from "../store/sqlite/store.js";
import { copyIndex } from "../store/sqlite/stored-copy.js";

/** A few are enough to try: those of another version or other settings are of no use. */
const MAX_TRIED = 3;

/** Call it as the only writer. `isUsable` is asked of each copy. */
export async function seedIndex(root: string, store: SqliteStore, isUsable: () => boolean): Promise<void> {
  const cache = store.cache as CacheLayout;
  // A guest's cache is elsewhere, so the folder's own index serves it as well.
  const found = await Promise.all([root, ...(await siblingsOf(root))].map(trustedIndexOf));
  const ageOf = (index: string): number => -(attempt(() => statSync(index).mtimeMs) ?? 0);
  const others = found.flatMap((index) => (index && index !== cache.index ? index : []));
  for (const index of others.sort((a, b) => ageOf(a) - ageOf(b)).slice(0, MAX_TRIED)) {
    const isSeeded = attempt(() => {
      copyIndex(index, cache);
      return isUsable();
    });
    if (isSeeded) return;
    store.discard();
  }
}
