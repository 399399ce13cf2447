import { distinct } from "../../model/collections.js";
import { sha1 } from "../../text/hash.js";
import { projectOf } from "../authoring.js";
import { listNamespaces } from "../namespaces/manage.js";
import { pendingCount } from "../review.js";
import type { Workspace } from "../workspace.js";

export interface ProjectView {
  name: string;
  /** Tells it from another project of the same name. */
  key: string;
  fileCount: number;
  symbolCount: number;
  languages: string[];
  namespaces: string[];
  /** The page to open first. */
  home: string;
  pendingReviews: number;
}

export function viewProject(workspace: Workspace): Promise<ProjectView> {
  return workspace.read(async ({ plane, config }) => {
    const files = await plane.filesUnder("");
    const fronts = [`${config.wikiDir}/index.md`.toLowerCase(), "readme.md", "index.md"];
    const [front] = fronts.flatMap((name) => files.filter(({ path }) => path.toLowerCase() === name));
    return {
      name: config.name,
      key: sha1(workspace.root),
      fileCount: files.length,
      symbolCount: (await plane.totals()).symbols,
      languages: distinct(files.flatMap(({ language }) => language ?? [])).sort(),
      namespaces: (await listNamespaces(workspace)).map(({ name }) => name),
      home: front ? `file:${front.path}` : "dir:.",
      pendingReviews: pendingCount(projectOf(workspace)),
    };
  });
}
