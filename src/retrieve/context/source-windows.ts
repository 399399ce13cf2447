import type { PackWarning } from "../../model/context-pack.js";
import { joinPath } from "../../model/paths.js";
import type { Plane } from "../../store/plane.js";
import { Lines, oneLine } from "../../text/lines.js";
import type { Chosen } from "./primary.js";

const MAX_WINDOWS = 20;
const MAX_WINDOW_LINES = 30;
const MAX_WINDOW_LENGTH = 4000;

/** Adds the cited lines to each page. Only what the index holds can be quoted, and only a page about code cites outside the sources folder. */
export async function addSourceWindows(plane: Plane, chosen: Chosen[]): Promise<PackWarning[]> {
  const wanted = chosen
    .flatMap(({ page, home }) =>
      page.citations.flatMap(({ file, start, end, status }) => {
        const folder = page.pageDirectory === "code" ? "" : `${home.sourcesFolder}/`;
        const path = joinPath(folder, file);
        // Other text stands where lines that are gone used to be.
        return start && end
          ? [{ page, file, start, end, path: path.startsWith(folder) && status !== "gone" ? home.prefix + path : "" }]
          : [];
      }),
    )
    .slice(0, MAX_WINDOWS);
  const paths = wanted.map(({ path }) => path).filter((path) => path !== "");
  const sources = new Map([...(await plane.texts(paths))].map(([path, text]) => [path, new Lines(text)]));
  const missing: string[] = [];
  for (const { page, file, start, end: citedEnd, path } of wanted) {
    const lines = sources.get(path);
    const end = Math.min(citedEnd, start + MAX_WINDOW_LINES - 1, lines?.count ?? 0);
    const text = lines?.slice(start, end) ?? "";
    if (end < start) missing.push(`${file}:${start}-${citedEnd}`);
    else
      page.sourceWindows.push({
        file,
        start,
        end,
        text: text.length > MAX_WINDOW_LENGTH ? oneLine(text, MAX_WINDOW_LENGTH) : text,
      });
  }
  const message = oneLine(`These cited lines do not exist: ${missing.join(", ")}`, 300);
  return missing.length > 0 ? [{ code: "source-window-unavailable", message }] : [];
}
