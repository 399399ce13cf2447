import { wordSet } from "../../../model/collections.js";
import { bodyAfter, type Manifest, operandsOf, type Runner } from "./runner.js";

const FLAGS_WITH_VALUE = wordSet("-f --justfile -d --working-directory --shell --dotenv-path --completions --color");
/** What follows the adverb in a sentence. */
const ENGLISH = wordSet("a an the one to like use do as in for");

export const just: Runner = {
  programs: ["just"],
  noun: "recipe",
  manifestName: "justfile",
  isManifest: (name) => /^\.?justfile$|\.just$/i.test(name),
  read,
  callsOf(_program, words) {
    // Later words may be the recipe's arguments.
    const [task] = words.includes("--set") ? [] : operandsOf(words, FLAGS_WITH_VALUE);
    return task === undefined || ENGLISH.has(task) ? [] : [{ task }];
  },
};

function read(text: string): Manifest {
  const lines = text.split("\n");
  const tasks = new Map<string, string>();
  const modules = new Set<string>();
  for (const [index, line] of lines.entries()) {
    const module = /^mod\??\s+([\w-]+)/.exec(line)?.[1];
    const name = (/^alias\s+([\w-]+)\s*:=/.exec(line) ?? /^@?([\w-]+)(?:\s[^:]*)?:(?!=)/.exec(line))?.[1];
    if (module) modules.add(module);
    else if (name) tasks.set(name, bodyAfter(lines, index));
  }
  return { tasks, mayServe: ({ task }) => modules.has(task.split("::")[0] ?? "") };
}
