// A folder, opened to be served: its index is kept in the user's cache, and nothing is written into it.
import { existsSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { WikiplaneError } from "../model/errors.js";
import type { Reader } from "./reader.js";
import type { WikiSource } from "./served-wiki.js";
import { Workspace, type WorkspaceOptions } from "./workspace.js";

export function openServedFolder(options: WorkspaceOptions): WikiSource {
  const workspace = new Workspace({ ...options, cache: "user", watch: true });
  const { root } = workspace;
  const folders = readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const reader: Reader = {
    root,
    hasFiles: true,
    config: () => workspace.config(),
    notify: (message) => workspace.notifyOnce(message),
    read: (read, readOptions) => workspace.read(read, readOptions),
  };
  return {
    surroundings: { name: basename(root), folders: folders.map(({ name }) => name) },
    async snapshot(work) {
      // An unplugged drive must not be taken for a wiki whose pages were all deleted.
      if (!existsSync(root)) throw new WikiplaneError("bad-root", "The wiki's folder is gone.");
      return work(reader);
    },
    close: () => workspace.close(),
  };
}
