import { VectorBuilder } from "../../src/text/term-vector.js";

/** A term vector in which each hash has the lines at its place. */
export function vectorOf(hashes, lines) {
  const builder = new VectorBuilder();
  for (const [at, hash] of hashes.entries()) {
    const entry = builder.addEntry(hash);
    for (const line of lines[at]) builder.occur(entry, line);
  }
  return builder.pack();
}
