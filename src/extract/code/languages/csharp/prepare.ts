// Valid C# that the grammar rejects. Every change keeps the offsets.

/** Stands in for `params`, which the grammar allows only before an array type. */
export const VARIADIC_MARK = "[_any]";

const CONDITIONAL = /^\s*#\s*(if|elif|else|endif)\b/;
const EMPTY_COLLECTION = /(?<=(?:[=(,:]|=>|[ ?]\?|\breturn)\s{0,40})\[\]/g;

export function prepare(text: string): string {
  return (text.includes("#if") ? blankDirectives(text) : text)
    .replace(/\bparams(?= +\w)/g, VARIADIC_MARK)
    .replace(EMPTY_COLLECTION, "__");
}

/**
 * The grammar accepts `#if` only between whole statements or members. Where the branches are such, all are kept.
 * Where they start or stop in the middle of one, only the first is.
 */
function blankDirectives(text: string): string {
  const startsWhole: boolean[] = [];
  let blankedDepth: number | undefined;
  let lastCharacter = ";";
  const lines = text.split("\n").map((line) => {
    const directive = CONDITIONAL.exec(line)?.[1];
    if (directive === "if") {
      startsWhole.push(";{}]".includes(lastCharacter));
      if (startsWhole.at(-1) && blankedDepth === undefined) lastCharacter = ";";
    } else if (directive === "endif") {
      if (blankedDepth === startsWhole.length) blankedDepth = undefined;
      startsWhole.pop();
    } else if (directive && !(startsWhole.at(-1) && ";}".includes(lastCharacter))) blankedDepth ??= startsWhole.length;
    if (directive || blankedDepth !== undefined) return " ".repeat(line.length);
    lastCharacter = line.split("//", 1)[0]?.trimEnd().at(-1) ?? lastCharacter;
    return line;
  });
  return lines.join("\n");
}
