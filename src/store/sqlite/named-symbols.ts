// The symbols that a document could mean: not local ones, nor those of tests, examples and copied code.
// By path and key.
import type { SymbolKind } from "../../model/graph.js";
import { compareText } from "../../model/paths.js";
import type { NamedSymbol } from "../packed.js";
import type { Handle } from "../plane.js";
import type { Connection, SqlValue } from "./driver.js";
import { SLOTS, SYMBOL_FLAG } from "./schema.js";

/** Of `PATH_INFO = "PATH_INFO"`, a document means the string. */
const SPELLS_ITSELF = `(s.kind = 'const' AND instr(replace(s.signature, '''', '"'), '"' || s.name || '"'))`;

export function symbolsOfName(db: Connection, name: string): NamedSymbol[] {
  // The first comparison uses the index, which ignores letter case.
  return read(db, "s.name = ?1 AND s.name = ?1 COLLATE BINARY", name);
}

export function symbolsOfFile(db: Connection, file: Handle): NamedSymbol[] {
  return read(db, `s.id > ?1 AND s.id < ?1 + ${SLOTS}`, file);
}

function read(db: Connection, condition: string, value: SqlValue): NamedSymbol[] {
  return db
    .tuples<[string, string, string, SymbolKind, number, SymbolKind | null]>(
      `f.path, s.key, s.name, s.kind, s.flags & ${SYMBOL_FLAG.exported}, (SELECT kind FROM symbols WHERE id = s.parent)`,
      `symbols s CROSS JOIN files f ON f.id = s.id / ${SLOTS}
        WHERE ${condition} AND NOT s.flags & ${SYMBOL_FLAG.local | SYMBOL_FLAG.test} AND s.kind != 'impl'
          AND f.role IN ('main', 'generated') AND NOT ${SPELLS_ITSELF}`,
      value,
    )
    .map(([path, key, name, kind, flag, parent]) => ({
      path,
      key,
      name,
      kind,
      exported: flag > 0,
      parentKind: parent ?? undefined,
    }))
    .sort((a, b) => compareText(a.path, b.path) || compareText(a.key, b.key));
}
