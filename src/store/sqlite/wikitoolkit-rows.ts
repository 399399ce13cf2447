// Reads what people and agents wrote out of a WikiToolkit database.
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Connection, loadDriver } from "./driver.js";

type Row = Record<string, unknown>;

/** From a copy, since opening a database may write beside it. */
export async function readWikiToolkitRows(database: string): Promise<{ pages: Row[]; edges: Row[] }> {
  const driver = await loadDriver();
  const folder = mkdtempSync(join(tmpdir(), "wikiplane-import-"));
  let connection: Connection | undefined;
  try {
    for (const suffix of ["", "-wal"])
      if (existsSync(database + suffix)) copyFileSync(database + suffix, join(folder, `copy${suffix}`));
    connection = new Connection(driver, join(folder, "copy"));
    // A view of the same name could compute for ever.
    const tables = connection.value(
      "SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name IN ('pages', 'edges')",
    );
    if (tables !== 2) throw new SyntaxError('it lacks the tables "pages" and "edges"');
    return {
      pages: connection.all("SELECT * FROM pages WHERE origin != 'ingest' OR instr(body, '> **Note (') > 0"),
      edges: connection.all("SELECT * FROM edges WHERE provenance = 'asserted'"),
    };
  } finally {
    connection?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
