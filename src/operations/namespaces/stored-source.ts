// A namespace that is an index alone, without the files that it was made from.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { WikiplaneError } from "../../model/errors.js";
import { CACHE_FOLDER, INDEX_FILE, prepareCache } from "../../project/layout.js";
import { DATABASE_FILE } from "../../project/wikitoolkit-files.js";
import { isDamage, loadDriver } from "../../store/sqlite/driver.js";
import { SqliteStore } from "../../store/sqlite/store.js";
import { copyIndex } from "../../store/sqlite/stored-copy.js";
import type { Reader } from "../reader.js";
import { fixedReader, type Source } from "./source.js";

const LOCK_WAIT_MS = 30_000;
const REBUILD = "Build it again with this version of wikiplane, or register its project with --project.";

export function storedIndexIn(folder: string): string | undefined {
  return [".", "cache", CACHE_FOLDER].map((way) => join(folder, way, INDEX_FILE)).find((path) => existsSync(path));
}

export function storedSource(host: Reader, folder: string): Source {
  const reader = fixedReader(host, async (read) => {
    const index = storedIndexIn(folder);
    if (index === undefined && existsSync(join(folder, DATABASE_FILE)))
      throw new WikiplaneError("bad-config", "It is a WikiToolkit store.", "Register its project with --project.");
    if (index === undefined)
      throw new WikiplaneError("not-found", "It holds no index.", "Copy a project's cache folder there.");
    const cache = await prepareCache(index, true);
    const store = new SqliteStore(await loadDriver(), cache);
    try {
      // The lock is held throughout, or another process could replace the copy under this read.
      const answer = await store.exclusively(
        LOCK_WAIT_MS,
        () => {},
        async () => {
          copyIndex(index, cache);
          if (store.state().kind !== "ready")
            throw new WikiplaneError("bad-config", "Its index is from another version of wikiplane.", REBUILD);
          return { value: await store.read(read).finally(() => store.close()) };
        },
      );
      if (answer) return answer.value;
      throw new WikiplaneError("busy", "Another process is reading it.", "Try again in a moment.");
    } catch (error) {
      throw isDamage(error) ? new WikiplaneError("bad-config", "Its index is damaged.", REBUILD) : error;
    } finally {
      store.close();
    }
  });
  return { readerFor: () => reader, close: async () => {} };
}
