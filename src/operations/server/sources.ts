// What a context server can stand in front of.
import { existsSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { WikiplaneError } from "../../model/errors.js";
import { isPlaneName } from "../../store/postgres/names.js";
import type { Reader } from "../reader.js";
import { Workspace, type WorkspaceOptions } from "../workspace.js";
import { sharedReads } from "./shared-reads.js";
import type { WikiSource } from "./wiki.js";

/** The index is kept in the user's cache, and nothing is written into the folder. */
export function openServedFolder(options: WorkspaceOptions, indexed?: Promise<unknown>): WikiSource {
  const workspace = new Workspace({ ...options, cache: "user", watch: true, isLean: true });
  const { root } = workspace;
  const folders = readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const reader: Reader = {
    root,
    hasFiles: true,
    config: () => workspace.config(),
    notify: (message) => workspace.notifyOnce(message),
    read: sharedReads(workspace),
  };
  return {
    surroundings: { name: basename(root), folders: folders.map(({ name }) => name) },
    async snapshot(work) {
      await indexed;
      // An unplugged drive must not be taken for a wiki whose pages were all deleted.
      if (!existsSync(root)) throw new WikiplaneError("bad-root", "The wiki's folder is gone.");
      return work(reader);
    },
    close: () => workspace.close(),
  };
}

/** Loads the code that an update needs, which the first edit would otherwise wait for. */
export async function preloadIndexer(): Promise<void> {
  await Promise.all([
    import("../../indexer/apply.js"),
    import("../../indexer/own-thread.js"),
    import("../../indexer/pool.js"),
    import("../../indexer/select.js"),
    import("../../indexer/walk.js"),
    import("../../indexer/watcher.js"),
    import("../../extract/document.js"),
    import("../../store/sqlite/writer.js"),
  ]);
}

/** The published planes that match. Nothing is kept on this machine. */
export async function openServedDatabase(
  glob: string,
  variable: string | undefined,
  notify: WorkspaceOptions["onNotice"],
): Promise<WikiSource> {
  const said = new Set<string>();
  const onNotice = (message: string): void => {
    if (!said.has(message)) notify?.(message);
    said.add(message);
  };
  const database = (await import("../database/index.js")).openDatabase({ glob, variable, root: "/", onNotice });
  return {
    surroundings: { name: glob, folders: [], isJoined: !isPlaneName(glob) },
    snapshot: (work) =>
      database.snapshot((reader) =>
        work(reader, reader.planes.map(({ name, version }) => `${name} ${version}`).join()),
      ),
    close: () => database.close(),
  };
}
