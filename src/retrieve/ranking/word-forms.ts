// The ways in which code respells a word that stemming does not undo.

/** Code names the doer where a question names the deed, and the reverse: `parser` and "parsing". */
export function otherForms(stem: string): string[] {
  if (!/^[a-z]{3,}$/.test(stem)) return [];
  const deed = /^(.{3,})(?:er|or)$/.exec(stem)?.[1];
  if (deed) return [deed, `${deed}e`, ...(/(.)\1$/.test(deed) ? [deed.slice(0, -1)] : [])];
  const base = stem.replace(/e$/, "");
  return [`${base}er`, `${base}or`, `${base}${base.at(-1)}er`];
}

/** Whether `short` is the word's start, as `auth` is, or some of its consonants, as `msg` is. */
export function abbreviates(short: string, word: string): boolean {
  if (short.length < 3 || short.length > word.length - 2 || short[0] !== word[0]) return false;
  if (word.startsWith(short)) return true;
  if (/[aeiou]/.test(short.slice(1))) return false;
  let found = 0;
  for (const letter of word) if (letter === short[found]) found++;
  return found === short.length;
}
