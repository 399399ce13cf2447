// A source file's facts, as JSON without field names. Reading them back gives every object the same shape,
// on which the linker runs much faster than on one shape for each set of fields.
import type { Chain, Declaration, Reference, ReferenceKind } from "../extract/code/facts.js";
import { pack, unpack } from "./packed.js";

/** Facts are read straight back to be linked, so only large ones are worth compressing. */
const MIN_LENGTH_TO_COMPRESS = 12_000;
const ABSENT = 0;
const CODES: Record<ReferenceKind, number> = { references: 0, calls: 1, extends: 2, implements: 3, uses: 4 };
const RELATIONS = Object.keys(CODES) as ReferenceKind[];

/** With every key, so that a new field cannot be forgotten here. */
type Whole<Facts> = { [Key in keyof Required<Facts>]: Facts[Key] };

type Cells<Fields extends (keyof Declaration)[]> = {
  [Place in keyof Fields]?: Declaration[Fields[Place]] | typeof ABSENT;
};
/** The rarest fields come last, where absent ones are left off. */
type DeclarationRow = [
  string,
  Declaration["kind"],
  number,
  ...Cells<["key", "value", "reach", "returns", "arity", "parameters", "bases", "static", "namespace"]>,
  ...Cells<["stub", "unlisted", "extension", "shape", "receiver", "labels"]>,
];

const given = <Value>(cell: Value | typeof ABSENT): Value | undefined =>
  cell === ABSENT ? undefined : (cell as Value);

export function packDeclarations(declarations: Declaration[]): Uint8Array {
  const rows = declarations.map((d) => {
    const row: DeclarationRow = [
      d.name,
      d.kind,
      d.parent,
      d.key ?? ABSENT,
      d.value ?? ABSENT,
      d.reach ?? ABSENT,
      d.returns ?? ABSENT,
      d.arity ?? ABSENT,
      d.parameters ?? ABSENT,
      d.bases ?? ABSENT,
      d.static ?? ABSENT,
      d.namespace ?? ABSENT,
      d.stub ?? ABSENT,
      d.unlisted ?? ABSENT,
      d.extension ?? ABSENT,
      d.shape ?? ABSENT,
      d.receiver ?? ABSENT,
      d.labels ?? ABSENT,
    ];
    while (row.length > 3 && row[row.length - 1] === ABSENT) row.pop();
    return row;
  });
  return pack(JSON.stringify(rows), MIN_LENGTH_TO_COMPRESS);
}

export function unpackDeclarations(packed: Uint8Array): Whole<Declaration>[] {
  return (JSON.parse(unpack(packed)) as DeclarationRow[]).map((row) => ({
    name: row[0],
    kind: row[1],
    parent: row[2],
    key: given(row[3]),
    value: given(row[4]),
    reach: given(row[5]),
    returns: given(row[6]),
    arity: given(row[7]),
    parameters: given(row[8]),
    bases: given(row[9]),
    static: given(row[10]),
    namespace: given(row[11]),
    stub: given(row[12]),
    unlisted: given(row[13]),
    extension: given(row[14]),
    shape: given(row[15]),
    receiver: given(row[16]),
    labels: given(row[17]),
  }));
}

/** One flat list: five cells for each reference. */
export function packReferences(references: Reference[]): Uint8Array {
  const cells: unknown[] = [];
  for (const { from, rel, target, lines, argumentCount, labels, arguments: values } of references) {
    cells.push(
      from * RELATIONS.length + CODES[rel],
      target,
      lines.length === 1 ? lines[0] : lines,
      argumentCount ?? "",
      labels ? { labels, values } : (values ?? ABSENT),
    );
  }
  return pack(JSON.stringify(cells), MIN_LENGTH_TO_COMPRESS);
}

type Arguments = typeof ABSENT | Chain[] | { labels: string[]; values?: Chain[] };

export function unpackReferences(packed: Uint8Array): Reference[] {
  const cells = JSON.parse(unpack(packed)) as unknown[];
  const references: Whole<Reference>[] = [];
  for (let at = 0; at < cells.length; at += 5) {
    const source = cells[at] as number;
    const lines = cells[at + 2] as number | number[];
    const count = cells[at + 3] as number | "";
    const details = given(cells[at + 4] as Arguments);
    references.push({
      from: Math.floor(source / RELATIONS.length),
      rel: RELATIONS[source % RELATIONS.length] as ReferenceKind,
      target: cells[at + 1] as Chain,
      lines: typeof lines === "number" ? [lines] : lines,
      argumentCount: count === "" ? undefined : count,
      labels: Array.isArray(details) ? undefined : details?.labels,
      arguments: Array.isArray(details) ? details : details?.values,
    });
  }
  return references;
}
