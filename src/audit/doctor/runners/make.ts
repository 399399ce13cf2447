import { wordSet } from "../../../model/collections.js";
import { bodyAfter, type Manifest, operandsOf, type Runner } from "./runner.js";

const FLAGS_WITH_VALUE = wordSet("-C -f -I -o -W --directory --file --makefile");
/** What follows the verb in a sentence. */
const ENGLISH = wordSet("sure a an the it this that your changes them any no use");

export const make: Runner = {
  programs: ["make", "gmake"],
  noun: "target",
  manifestName: "Makefile",
  isManifest: (name) => /^(?:gnu)?makefile(?:\..+)?$|\.(?:mk|make)$/i.test(name),
  read,
  callsOf(_program, words) {
    const targets = operandsOf(words, FLAGS_WITH_VALUE);
    return ENGLISH.has(targets[0] ?? "") ? [] : targets.map((task) => ({ task }));
  },
};

function read(text: string): Manifest {
  const lines = text.replaceAll("\\\n", " ").split("\n");
  const tasks = new Map<string, string>();
  const patterns: [prefix: string, suffix: string][] = [];
  for (const [index, line] of lines.entries()) {
    const [, heads = "", needs = ""] = /^(?!\t)([^#:=]+)::?(?![:=])([^#]*)/.exec(line) ?? [];
    let body: string | undefined;
    for (const head of heads.replace(/\$[({][^)}]{0,200}[)}]/g, "$").match(/\S+/g) ?? []) {
      const parts = head.split(/[%$]/);
      body ??= `${needs.trim()}\n${bodyAfter(lines, index)}`.trim();
      if (parts.length === 1) tasks.set(head, body);
      else if (head !== "$") patterns.push([parts[0] ?? "", parts.at(-1) ?? ""]);
    }
  }
  // Targets that come from a variable are named somewhere in its value.
  const isComputed = /^\$[({]/m.test(text);
  const assigned = new Set(
    isComputed ? lines.flatMap((line) => (/^\w+\s*[:+?]?=/.test(line) ? line.split(/[\s=]+/) : [])) : [],
  );
  const isOpen = tasks.has(".DEFAULT") || /^-?include\s+\$|\$\(eval\b|^SUBDIRS\b|_PROGRAMS\b/m.test(text);
  return {
    tasks,
    mayServe: ({ task }) =>
      isOpen ||
      assigned.has(task) ||
      patterns.some(([prefix, suffix]) => task.startsWith(prefix) && task.endsWith(suffix)),
  };
}
