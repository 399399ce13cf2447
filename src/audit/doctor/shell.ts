// Splits a line of shell into commands, as far as a document's examples need.

const PREFIX = /^(?:\w+=.*|[$>%]|sudo|time|env|corepack|cross-env)$/;

/** Each command's words, without prompts, leading assignments, redirections, comments and what follows `--`. */
export function commandsIn(line: string): string[][] {
  const commands: string[][] = [[]];
  let isSkipping = false;
  for (const [word] of line.matchAll(/(?:"[^"]*"|'[^']*'|[^\s"'&|;()])+|[&|;()]/g)) {
    const words = commands.at(-1) ?? [];
    if (word.startsWith("#") || word === "//") break;
    if (/^[&|;()]$/.test(word)) {
      commands.push([]);
      isSkipping = false;
    } else if (words.length > 0 && /^(?:--?$|[—–→]|\d?>|<$)/.test(word)) isSkipping = true;
    else if (!isSkipping && (words.length > 0 || !PREFIX.test(word))) words.push(word.replace(/["']/g, ""));
  }
  return commands.filter((words) => words.length > 0);
}
