import { distinct } from "../../model/collections.js";
import type { Placed } from "../../model/namespaces.js";
import { printable } from "./budget.js";

export function commitMark({ commit }: Placed): string {
  return commit ? printable(` @${commit.slice(0, 7)}`) : "";
}

/** A published plane may lag behind its repository, so an answer says which commits it was read from. */
export function originLines(rows: Placed[]): string[] {
  const origins = distinct(rows.flatMap((row) => (row.plane ? printable(row.plane) + commitMark(row) : [])));
  return origins.length > 0 ? [`published: ${origins.join(", ")}`] : [];
}
