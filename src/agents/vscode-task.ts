// A VS Code task that prompts for a question. It runs without a shell, so the question stays one argument.
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../text/json.js";
import { listOf } from "../text/loose.js";
import { type JsonPath, putValue, removeValue, valueAt } from "./edits/json.js";
import type { Piece } from "./edits/piece.js";

const LABEL = "wikiplane: ask the wiki";
const INPUT = { id: "wikiplaneQuestion", type: "promptString", description: "What do you want to know from the wiki?" };
const DETAIL =
  "Fetch the context first. Answer only from its evidence, cite title, path, page_id and source_refs, keep the limitations, and ask for no drafts.";
const VERSION = "2.0.0";

/** `words` is the command line without the question. A task that is there already keeps its other settings. */
export function questionTask([command, ...words]: string[]): Piece {
  const run = { type: "process", command, args: [...words, "--", `\${input:${INPUT.id}}`] };
  return {
    kind: "task",
    path: ".vscode/tasks.json",
    add(given) {
      let text = given !== undefined && valueAt(given, ["version"]) ? given : putValue(given, ["version"], VERSION);
      const task = find(text, "tasks", "label", LABEL);
      if (!task.isThere) text = putValue(text, task.at, { label: LABEL, detail: DETAIL, ...run, problemMatcher: [] });
      for (const [key, value] of Object.entries(run))
        if (!isDeepStrictEqual(valueAt(text, [...task.at, key]), value))
          text = putValue(text, [...task.at, key], value);
      const input = find(text, "inputs", "id", INPUT.id);
      return input.isThere ? text : putValue(text, input.at, INPUT);
    },
    remove(text) {
      const withoutTask = removeValue(text, find(text, "tasks", "label", LABEL).at);
      const bare = withoutTask && removeValue(withoutTask, find(withoutTask, "inputs", "id", INPUT.id).at);
      const isEmpty =
        bare && bare !== text && isDeepStrictEqual({ ...(valueAt(bare, []) as object) }, { version: VERSION });
      return isEmpty ? removeValue(bare, ["version"]) : bare;
    },
  };
}

/** Where our item is in a list, or else would go. */
function find(text: string, list: string, key: string, wanted: string): { at: JsonPath; isThere: boolean } {
  const items = listOf(valueAt(text, [list]));
  const index = items.findIndex((item) => isRecord(item) && item[key] === wanted);
  return { at: [list, index < 0 ? items.length : index], isThere: index >= 0 };
}
