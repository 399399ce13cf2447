import { Workspace, type WorkspaceOptions } from "../../../operations/workspace.js";

/** `serve --index-only`. */
export async function indexForServing(options: WorkspaceOptions): Promise<void> {
  const workspace = new Workspace({ ...options, cache: "user" });
  await workspace.read(async () => {}).finally(() => workspace.close());
}
