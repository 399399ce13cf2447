// Where the project's code and config, as opposed to its documents, hold some words.
import { fileTypeOf } from "../../extract/file-types.js";
import { cached } from "../../model/collections.js";
import { git } from "../../project/git.js";
import type { Tree } from "./tree.js";

const GREP =
  "-I -o -z --untracked --no-recurse-submodules --no-line-number --no-column --no-color -f - -- . :!*.md :!*.po".split(
    " ",
  );

/** The files that hold each word whole, by word; nothing if git cannot search. */
export async function filesHolding({ root }: Tree, words: string[]): Promise<Map<string, string[]> | undefined> {
  const holders = new Map<string, string[]>();
  if (words.length === 0) return holders;
  // Of two words that start alike, only the first to match is reported.
  const quoted = words.toSorted((a, b) => b.length - a.length).map((word) => `\\Q${word}\\E`);
  // Perl's syntax is several times faster, but not every build of git has it.
  const searches: [string[], string][] = [
    [["-P"], `(?<!\\w)(?:${quoted.join("|")})(?!\\w)`],
    [["-F", "-w"], words.join("\n")],
  ];
  for (const [syntax, pattern] of searches) {
    const { status, output } = await git(root, ["grep", ...syntax, ...GREP], `${pattern}\n`);
    if (status !== 0 && status !== 1) continue;
    for (const hit of new Set(output.toString().split("\n"))) {
      const [path = "", word] = hit.split("\0");
      if (word !== undefined && fileTypeOf(path).category !== "document") cached(holders, word, () => []).push(path);
    }
    return holders;
  }
  return undefined;
}
