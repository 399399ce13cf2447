// Finds symbols by a name as people write it: `save`, `Repo.save`, `Repo::save`, `App\Repo->save()`.
import { isMinorKind } from "../model/graph.js";
import { segmentsOf } from "../model/ids.js";
import { compareText, stemOf } from "../model/paths.js";
import { isTestPath } from "../model/roles.js";
import type { Plane, StoredSymbol } from "../store/plane.js";

/** How well a name fits, best first. */
export type Fit = "qualname" | "name" | "other-case";

export async function findByName(plane: Plane, written: string): Promise<{ symbol: StoredSymbol; fit: Fit }[]> {
  const repeat = /~\d+$/.exec(written)?.[0] ?? "";
  const wanted = segmentsOf(written.slice(0, written.length - repeat.length));
  const symbols = await plane.symbolsNamed([wanted.at(-1) ?? "", written.trim()]);
  const dotted = `.${wanted.join(".")}`;
  const found = symbols.flatMap((symbol) => {
    const own = `.${segmentsOf(symbol.qualname).join(".")}`;
    // The module or package may be written in front, as in `models.Model.save`.
    const folder = `.${symbol.path.split("/").slice(0, -1).join(".")}`;
    const spellings = [`${folder}.${stemOf(symbol.path)}${own}`, folder + own];
    const ends = (change: (text: string) => string): boolean =>
      spellings.some((full) => change(full).endsWith(change(dotted)));
    const fit: Fit | undefined =
      own === dotted
        ? "qualname"
        : ends(String)
          ? "name"
          : ends((text) => text.toLowerCase())
            ? "other-case"
            : undefined;
    return fit && symbol.key.endsWith(repeat) ? [{ symbol, fit }] : [];
  });
  // A test's mock or a local function must not hide the project's own method of that name.
  const isMain = ({ symbol, fit }: (typeof found)[number]): boolean =>
    fit !== "other-case" && !isTest(symbol) && !isMinor(symbol);
  if (wanted.length === 1 && !found.some((each) => each.fit === "qualname" && isMain(each)) && found.some(isMain))
    for (const each of found) if (each.fit === "qualname") each.fit = "name";
  const rank = ({ symbol, fit }: (typeof found)[number]): number =>
    ["qualname", "name", "other-case"].indexOf(fit) * 8 +
    (isTest(symbol) ? 4 : 0) +
    (isMinor(symbol) ? 2 : 0) +
    (symbol.exported ? 0 : 1);
  return found
    .map((entry) => ({ entry, rank: rank(entry) }))
    .sort((a, b) => a.rank - b.rank || compareText(a.entry.symbol.path, b.entry.symbol.path))
    .map(({ entry }) => entry);
}

function isTest(symbol: StoredSymbol): boolean {
  return symbol.test || isTestPath(symbol.path);
}

function isMinor({ kind, local }: StoredSymbol): boolean {
  return local || isMinorKind(kind);
}
