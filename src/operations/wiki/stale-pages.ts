import { PageStandings } from "../../author/wiki/freshness.js";
import { openWiki, readPages } from "../../author/wiki/wiki.js";
import { projectOf } from "../authoring.js";
import type { Workspace } from "../workspace.js";

/** The paths of the pages from `compile --from` whose cited lines in those files have changed or gone. */
export function pagesStaleBy(workspace: Workspace, changed: string[]): string[] {
  const wiki = openWiki(projectOf(workspace));
  const [standings, paths] = [new PageStandings(wiki), new Set(changed)];
  return readPages(wiki, ["code"])
    .filter(
      ({ isOrphaned, sources }) => !isOrphaned && (sources.length === 0 || sources.some((path) => paths.has(path))),
    )
    .filter((page) =>
      standings.citationsOf(page).some(({ path, status }) => paths.has(path) && /changed|gone/.test(status)),
    )
    .map(({ path }) => path);
}
