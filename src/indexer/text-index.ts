// An index, in memory, of texts that another server has handed over.
import { fileTypeOf } from "../extract/file-types.js";
import { TermReader } from "../extract/search-terms.js";
import type { Plane } from "../store/plane.js";
import { loadDriver } from "../store/sqlite/driver.js";
import { SqliteStore } from "../store/sqlite/store.js";
import { perform } from "./extract-job.js";

const MAX_BYTES = 8 << 20;
const NOT_PARSED = "only its text is known";

/** Runs `read` on a plane of these texts, by path. They are searched as files are, but have no symbols or edges. */
export async function readTexts<Result>(
  texts: Map<string, string>,
  read: (plane: Plane) => Promise<Result>,
): Promise<Result> {
  const tools = { terms: new TermReader(), parser: { parse: () => Promise.reject(new Error(NOT_PARSED)) } };
  const batch = { id: 0, root: "", maxBytes: MAX_BYTES, maxSpecBytes: MAX_BYTES, jobs: [] };
  const store = new SqliteStore(await loadDriver(), undefined);
  try {
    await store.write(true, async (writer) => {
      for (const [path, text] of texts) {
        const bytes = Buffer.from(text);
        const parserFault = fileTypeOf(path).language === "markdown" ? undefined : NOT_PARSED;
        const outcome = await perform(tools, batch, { path, bytes, size: bytes.length, modifiedMs: 0, parserFault });
        if (outcome.kind === "extracted") writer.putFile({ ...outcome.file, symbols: [] });
      }
      return new Uint8Array();
    });
    return await store.read(read);
  } finally {
    store.close();
  }
}
