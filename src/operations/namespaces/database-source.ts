// A namespace that is one or many planes published to PostgreSQL.
import type { Origin, Reader } from "../reader.js";
import type { Source } from "./source.js";

export async function databaseSource(host: Reader, glob: string, variable: string | undefined): Promise<Source> {
  const { openDatabase } = await import("../database/index.js");
  const onNotice = (message: string): void => host.notify(message);
  const database = openDatabase({ variable, glob, root: host.root, onNotice });
  return {
    // A reader for each answer, so that its rows name the commits that it saw.
    readerFor() {
      let originOf: ((path: string) => Origin | undefined) | undefined;
      return {
        root: host.root,
        config: () => host.config(),
        notify: onNotice,
        originOf: (path) => originOf?.(path),
        read: (read) =>
          database.snapshot((snapshot) => {
            originOf = snapshot.originOf;
            return snapshot.read(read);
          }),
      };
    },
    async stats() {
      return { sources: (await database.planes()).reduce((total, { files }) => total + files, 0) };
    },
    close: () => database.close(),
  };
}
