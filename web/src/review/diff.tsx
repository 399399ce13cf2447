import { diffWordsWithSpace, parsePatch } from "diff";
import { Fragment, type ReactNode, useMemo } from "react";

interface Line {
  sign: string;
  text: string;
  /** With the changed words marked. */
  marked?: ReactNode;
  old?: number;
  new?: number;
}

/** Unchanged lines come one at a time; changed ones as what was removed and what took its place. */
type Run = { same: Line } | { removed: Line[]; added: Line[] };

const MAX_WORD_EDITS = 200;
const CLASSES: Record<string, string> = { "+": "added", "-": "removed" };

export function countChanges(patch: string): { added: number; removed: number } {
  const signs = parsePatch(patch).flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines.map((line) => line[0])));
  return { added: signs.filter((sign) => sign === "+").length, removed: signs.filter((sign) => sign === "-").length };
}

export function Diff({ patch, isSplit }: { patch: string; isSplit: boolean }) {
  const hunks = useMemo(() => hunksOf(patch), [patch]);
  return (
    <div className={`diff ${isSplit ? "split" : ""}`}>
      {hunks.map(({ heading, runs }) => (
        <Fragment key={heading}>
          <div className="hunk">{heading}</div>
          {isSplit
            ? runs.flatMap(pairsOf).map(([left, right]) => (
                <Fragment key={`${left?.old} ${right?.new}`}>
                  <Cells line={left} numbers={[left?.old]} />
                  <Cells line={right} numbers={[right?.new]} />
                </Fragment>
              ))
            : runs
                .flatMap((run) => ("same" in run ? [run.same] : [...run.removed, ...run.added]))
                .map((line) => <Cells key={`${line.old} ${line.new}`} line={line} numbers={[line.old, line.new]} />)}
        </Fragment>
      ))}
    </div>
  );
}

function Cells({ line, numbers }: { line: Line | undefined; numbers: (number | undefined)[] }) {
  const className = line ? CLASSES[line.sign] : "absent";
  return (
    <>
      <i className={className} data-line={numbers[0]} />
      {numbers.length > 1 && <i className={className} data-line={numbers[1]} />}
      <code className={className} data-sign={line?.sign}>
        {line?.marked ?? line?.text}
      </code>
    </>
  );
}

function pairsOf(run: Run): (Line | undefined)[][] {
  if ("same" in run) return [[run.same, run.same]];
  const length = Math.max(run.removed.length, run.added.length);
  return Array.from({ length }, (_, at) => [run.removed[at], run.added[at]]);
}

function hunksOf(patch: string): { heading: string; runs: Run[] }[] {
  return (parsePatch(patch)[0]?.hunks ?? []).map(({ oldStart, oldLines, newStart, newLines, lines }) => {
    const next = { old: oldStart, new: newStart };
    const runs: Run[] = [];
    for (const written of lines) {
      const line = { sign: written.charAt(0), text: written.slice(1) };
      if (line.sign === " ") runs.push({ same: { ...line, old: next.old++, new: next.new++ } });
      if (!CLASSES[line.sign]) continue;
      const last = runs.at(-1);
      const run = last && "added" in last ? last : { removed: [], added: [] };
      if (run !== last) runs.push(run);
      if (line.sign === "-") run.removed.push({ ...line, old: next.old++ });
      else run.added.push({ ...line, new: next.new++ });
    }
    for (const [before, after] of runs.flatMap(pairsOf))
      if (before && after && before !== after) markWords(before, after);
    return { heading: `@@ -${oldLines && oldStart},${oldLines} +${newLines && newStart},${newLines} @@`, runs };
  });
}

/** Two lines that have little in common are left plain, since nearly all of them would be marked. */
function markWords(before: Line, after: Line): void {
  const parts = diffWordsWithSpace(before.text, after.text, { maxEditLength: MAX_WORD_EDITS }) ?? [];
  const shared = parts.reduce((sum, { added, removed, value }) => sum + (added || removed ? 0 : value.length), 0);
  if (parts.length === 0 || shared * 2 < Math.min(before.text.length, after.text.length)) return;
  before.marked = parts.map(({ added, removed, value }, at) =>
    removed ? <del key={at}>{value}</del> : !added && value,
  );
  after.marked = parts.map(({ added, removed, value }, at) =>
    added ? <ins key={at}>{value}</ins> : !removed && value,
  );
}
