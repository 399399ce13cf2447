import { notesFolder } from "../../project/wiki-folders.js";
import type { Plane } from "../../store/plane.js";
import { pageId } from "../input.js";
import type { Reader } from "../reader.js";
import type { Workspace } from "../workspace.js";

export interface Place {
  reader: Reader;
  plane: Plane;
  /** Without its namespace. */
  id: string;
  notesFolder: string;
}

/** Reads on the plane that holds a page. */
export function readAt<View>(
  workspace: Workspace,
  written: string,
  read: (place: Place) => Promise<View>,
): Promise<View> {
  const id = pageId(workspace.root, written);
  return workspace.read(({ plane, config }) =>
    read({ reader: workspace, plane, id, notesFolder: notesFolder(config) }),
  );
}
