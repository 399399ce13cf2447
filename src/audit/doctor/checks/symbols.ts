// Names in code spans that the project once defined, and that its code no longer holds anywhere.
import { fileTypeOf } from "../../../extract/file-types.js";
import { distinct } from "../../../model/collections.js";
import { type Finding, suggesting } from "../../findings.js";
import type { Check } from "../check.js";
import { filesHolding } from "../code-search.js";
import { findRemovals, wholeWords } from "../former-symbols.js";
import { whenOf } from "../history.js";
import type { RuleFile } from "../rule-files.js";
import { isPlaceholder, isSaidToBeGone } from "../wording.js";

const EXPRESSION = /^(?:new |class |@|<)?([A-Za-z_]\w*(?:(?:\.|::|#|->)[A-Za-z_]\w*)*)(\(.*\)|<.*>| ?\/?>)?$/;
/** A plain word in backticks may be anything; one with a hump, a capital or an underscore is a name. */
const NAME_LIKE = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]|^[A-Z][a-z]{3}/;

interface Mention {
  file: RuleFile;
  line: number;
  written: string;
  name: string;
}

export const checkSymbols: Check = async (files, project) => {
  const { tree } = project;
  const mentions = tree.isInGit ? files.flatMap(mentionsIn) : [];
  // Any use counts, even in a string or a comment: the name may have moved to a dependency or be generated.
  const holders = await filesHolding(tree, distinct(mentions.map(({ name }) => name)));
  if (!holders) return [];
  const suspects = mentions.filter(({ file, line, name }) => !holders.has(name) && !isSaidToBeGone(file, line, name));
  if (suspects.length === 0) return [];
  const history = await project.history();
  const ages = await Promise.all(suspects.map(({ file, name }) => history.ageOfWords(file.path, name)));
  const removals = await findRemovals(tree, history, distinct(suspects.map(({ name }) => name)), distinct(ages));

  return suspects.flatMap(({ file, line, written, name }): Finding[] => {
    const removal = removals.get(name);
    if (!removal) return [];
    const { change, kind, rename } = removal;
    return [
      {
        type: "missing_symbol",
        severity: "warning",
        ruleFile: file.path,
        line,
        reference: written,
        message: `The ${kind} ${name} was ${rename ? "renamed in" : "removed from"} ${change.path} ${whenOf(change)}.`,
        ...suggesting(rename && { ...rename, to: written.replace(wholeWords([name]), () => rename.to) }),
      },
    ];
  });
};

function mentionsIn(file: RuleFile): Mention[] {
  return file.spans.flatMap(({ text, line }) => {
    const [, written, call] = EXPRESSION.exec(text) ?? [];
    if (written === undefined || (!call && written.includes(".") && fileTypeOf(written).language)) return [];
    const names = written.split(/\W+/);
    return names
      .filter(
        (name) => name.length > 2 && !isPlaceholder(name) && (NAME_LIKE.test(name) || (call && name === names.at(-1))),
      )
      .map((name) => ({ file, line, written, name }));
  });
}
