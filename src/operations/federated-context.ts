import type { ContextPack } from "../model/context-pack.js";
import { type ContextInput, context as packOf } from "./context.js";
import { acrossAll, type Federated } from "./federated.js";
import { questionText } from "./input.js";
import type { Workspace } from "./workspace.js";

/** A context pack over the project and its namespaces. */
export async function context(workspace: Workspace, input: ContextInput & Federated): Promise<ContextPack> {
  const need = { kind: "search", question: questionText(input.prompt, workspace.config()), isJoined: true } as const;
  return (await acrossAll(workspace, input, need, (reader) => packOf(workspace, input, reader))).result;
}
