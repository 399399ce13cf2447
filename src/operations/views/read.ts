// Pages, their connections and cited lines, for a person to read.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Citation } from "../../model/context-pack.js";
import { WikiplaneError } from "../../model/errors.js";
import { pageIdOf } from "../../model/ids.js";
import { joinPath } from "../../model/paths.js";
import type { Connection, Excerpt, PageRef, PageView } from "../../model/views.js";
import { toProjectPath } from "../../project/files.js";
import { tagWithId } from "../../retrieve/tags.js";
import { requireTarget } from "../../retrieve/targets.js";
import { connectionOf, connectionsOf } from "../../retrieve/views/connections.js";
import { childRefs, pageView, tagView } from "../../retrieve/views/page-view.js";
import { Lines } from "../../text/lines.js";
import { acrossAll, related } from "../federated.js";
import { someText } from "../input.js";
import { servedPages } from "../wiki/freshness.js";
import type { Workspace } from "../workspace.js";
import { readAt } from "./locate.js";

const LINES_AROUND = 4;
const MAX_EXCERPT_LINES = 200;

export function viewPage(workspace: Workspace, input: { id: string }): Promise<PageView> {
  return readAt(
    workspace,
    input.id,
    async (place) => {
      const { reader, plane, id, notesFolder } = place;
      const tag = await tagWithId(plane, id);
      if (tag) return tagView(tag);
      const view = await pageView(plane, await requireTarget(plane, id), notesFolder);
      const served = (await servedPages(reader, place, [view.path])).get(view.path);
      return served ? { ...view, freshness: served.freshness, citations: served.citations } : view;
    },
    async (namespace, id) => {
      const fetched = await acrossAll(workspace, { namespace }, { kind: "page", id }, (reader) =>
        reader.read(async ({ plane }) => pageView(plane, await requireTarget(plane, id), "")),
      );
      // Its plane holds this one page, and so cannot tell where a link leads.
      return { ...fetched.result, links: undefined };
    },
  );
}

export function viewConnections(workspace: Workspace, input: { id: string }): Promise<Connection[]> {
  return readAt(
    workspace,
    input.id,
    async ({ plane, id, notesFolder }) =>
      (await tagWithId(plane, id)) ? [] : connectionsOf(plane, await requireTarget(plane, id), notesFolder),
    async () => (await related(workspace, input)).map(connectionOf),
  );
}

/** A folder's children alone, for a tree. */
export function viewFolder(workspace: Workspace, input: { id: string }): Promise<PageRef[]> {
  return readAt(workspace, input.id, async ({ plane, id }) => {
    const target = await requireTarget(plane, id);
    return target.kind === "folder" ? childRefs(target.path, target.files) : [];
  });
}

/** The lines that a citation names, with a few around them. `from` is the page that cites them. */
export function viewExcerpt(workspace: Workspace, input: Citation & { from: string }): Promise<Excerpt> {
  const { start, end = start } = input;
  const name = someText("file", input.file);
  return readAt(workspace, input.from, async ({ config, plane }) => {
    const paths = [joinPath(config.sourcesDir, name), joinPath(name)];
    const files = await plane.files(paths);
    const file = files.find(({ path }) => path === paths[0]) ?? files[0];
    if (!file) {
      const hint = "It may have been renamed or removed; `wikiplane lint` lists such citations.";
      throw new WikiplaneError("not-found", `The cited file "${name}" is not in the project.`, hint);
    }
    const lines = new Lines((await plane.texts([file.path])).get(file.path) ?? "");
    if (start !== undefined && start > lines.count) {
      const cause = `${file.path} has only ${lines.count} lines, and line ${start} is cited.`;
      throw new WikiplaneError("bad-range", cause, "The source has changed: compile the page again.");
    }
    const firstLine = Math.max(1, (start ?? 1) - LINES_AROUND);
    const last = Math.min((end ?? lines.count) + LINES_AROUND, firstLine + MAX_EXCERPT_LINES - 1);
    return {
      id: pageIdOf(file),
      path: file.path,
      language: file.language,
      firstLine,
      lines: lines.slice(firstLine, last).split("\n"),
      ...(start !== undefined && end !== undefined && { cited: { first: start, last: end } }),
    };
  });
}

/**
 * The bytes of a picture that a page shows. Only what the index lists is served, so ignored files stay private.
 * If it is not at its path, a wikilink's `name` finds it in any folder, the highest first.
 */
export async function viewImage(workspace: Workspace, written: string, name?: string): Promise<Buffer> {
  const wanted = toProjectPath(workspace.root, written);
  const skipped = await workspace.read(({ plane }) => plane.skipped());
  const listed = skipped.filter(({ reason }) => reason === "binary").map(({ path }) => path);
  const named = name ? listed.filter((path) => `/${path}`.endsWith(`/${name}`)) : [];
  const path = listed.includes(wanted) ? wanted : named.sort((a, b) => a.split("/").length - b.split("/").length)[0];
  if (!path) throw new WikiplaneError("not-found", `There is no image "${wanted}" in the project.`);
  return readFile(join(workspace.root, path));
}
