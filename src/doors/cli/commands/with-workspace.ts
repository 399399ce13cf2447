import { Workspace, type WorkspaceOptions } from "../../../operations/workspace.js";

/** Runs one operation on the project, and closes it. */
export async function withWorkspace<Input, Result>(
  options: WorkspaceOptions,
  operation: (workspace: Workspace, input: Input) => Promise<Result>,
  input: Input,
): Promise<Result> {
  const workspace = new Workspace(options);
  try {
    return await operation(workspace, input);
  } finally {
    await workspace.close();
  }
}
