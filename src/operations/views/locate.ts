import { WikiplaneError } from "../../model/errors.js";
import { notesFolder } from "../../project/wiki-folders.js";
import { qualify } from "../../retrieve/namespaces/qualify.js";
import { locate } from "../federated.js";
import { pageId } from "../input.js";
import type { ReadContext, Reader } from "../reader.js";
import type { Workspace } from "../workspace.js";

interface Place extends ReadContext {
  reader: Reader;
  /** Without its namespace. */
  id: string;
  notesFolder: string;
}

/** Reads on the plane that holds a page. Another server has no plane to read, and `ofServer` stands in for it. */
export async function readAt<View>(
  workspace: Workspace,
  written: string,
  read: (place: Place) => Promise<View>,
  ofServer?: (namespace: string | undefined, id: string) => Promise<View>,
): Promise<View> {
  const { reader, id, namespace } = await locate(workspace, pageId(workspace.root, written));
  if (!reader) {
    if (ofServer) return ofServer(namespace, id);
    throw new WikiplaneError("usage", `${namespace} is another server, which gives only its pages.`, "Search for one.");
  }
  const view = await reader.read((context) =>
    read({ ...context, reader, id, notesFolder: notesFolder(context.config) }),
  );
  return namespace ? qualify(view, () => undefined, namespace) : view;
}
