import { fileTypeOf } from "../../../extract/file-types.js";
import { distinct } from "../../../model/collections.js";
import { folderOf, nameOf, stemOf, suffixOf } from "../../../model/paths.js";
import { type Finding, type Rename, suggesting } from "../../findings.js";
import type { Check } from "../check.js";
import { filesHolding } from "../code-search.js";
import { type Change, type History, whenOf } from "../history.js";
import { isSourceName, isSurelyMeant } from "../intent.js";
import { whereNow } from "../moves.js";
import { hasFileSuffix, pathMentions } from "../path-mentions.js";
import { endsSomePath, type Reference, respell, targetOf, toReference } from "../resolve.js";
import { isForeign } from "../rule-files.js";
import type { Tree } from "../tree.js";
import { isSaidToBeGone, isSaidToBeOptional, mayBeHypothetical, showsNaming } from "../wording.js";

interface Loss {
  /** The path that the reference named. */
  former: string;
  deletion: Change;
}

interface Suspect {
  reference: Reference;
  loss: Loss | undefined;
}

export const checkPaths: Check = async (files, project) => {
  const { tree } = project;
  const open = files
    .flatMap((file) => pathMentions(file).map((mention) => toReference(tree, file, mention)))
    .filter((reference) => isPathLike(reference) && targetOf(tree, reference) === undefined)
    .filter(({ file, line, written }) => !isSaidToBeOptional(file, line, written) && !showsNaming(file, line, written));
  if (open.length === 0) return [];

  const history = await project.history();
  const dead: Suspect[] = [];
  for (const reference of open) {
    const isLoose = reference.form !== "link" && reference.form !== "import" && endsSomePath(tree, reference);
    const loss = await (isLoose ? lossSinceWritten(reference, tree, history) : lossOf(reference, history));
    // In a project with a past, a name that fits nothing in it is most often another project's.
    const trustsAnyName = !history.hasPast || nearMatch(reference, tree) !== undefined;
    const isDead = loss !== undefined || (!isLoose && isSurelyMeant(reference, tree, trustsAnyName));
    if (!isDead || (await isKnownToBeGone(reference, loss, history))) continue;
    // What a drawn tree shows inside a dead folder is the same fault.
    const last = dead.at(-1)?.reference;
    const isInner = reference.form === "tree" && last?.form === "tree" && reference.tail.startsWith(`${last.tail}/`);
    if (!isInner || last.file !== reference.file) dead.push({ reference, loss });
  }
  const pathsOf = ({ reference, loss }: Suspect): string[] =>
    loss ? [loss.former] : reference.readings.map(({ path }) => path);
  const ignored = await tree.ignored(dead.flatMap(pathsOf));
  return Promise.all(
    (await withoutLivingNames(dead, tree, history))
      .filter((each) => !pathsOf(each).some((path) => ignored.has(path) || tree.isUnlisted(path)))
      .map(({ reference, loss }) =>
        loss ? describeLoss(reference, loss, tree, history) : describeAbsence(reference, tree),
      ),
  );
};

function isPathLike({ form, path, readings }: Reference): boolean {
  if (readings.every((reading) => reading.path.startsWith("..")) || path.includes("...")) return false;
  return form === "link" || form === "tree" || /[./]|^[A-Z][a-z]+file$/.test(path);
}

/**
 * A name that the code goes on using, in a file edited since the path went, means something else than a tracked file:
 * what the program reads or writes when it runs, or the product itself.
 */
async function withoutLivingNames(suspects: Suspect[], tree: Tree, history: History): Promise<Suspect[]> {
  const nameIn = ({ tail }: Reference): string => tail.replace(/\/$/, "");
  const doubtful = history.hasPast ? suspects.filter(({ reference }) => mayNameNoFile(reference)) : [];
  const holders = await filesHolding(tree, distinct(doubtful.map(({ reference }) => nameIn(reference))));
  const living = new Set(
    doubtful.filter(({ reference, loss }) =>
      holders?.get(nameIn(reference))?.some((path) => !loss || history.isEditedSince(path, loss.deletion)),
    ),
  );
  return suspects.filter((suspect) => !living.has(suspect));
}

/** A link, an import, a drawn tree and the path of a source file can only mean what is in the repository. */
function mayNameNoFile({ form, tail }: Reference): boolean {
  if (form === "link" || form === "import" || form === "tree") return false;
  return !tail.includes("/") || fileTypeOf(tail).category !== "module";
}

/** A line cannot be speaking of a deletion that came after it. */
async function isKnownToBeGone(
  { file, line, written }: Reference,
  loss: Loss | undefined,
  history: History,
): Promise<boolean> {
  if (!isSaidToBeGone(file, line, written)) return false;
  return !loss || loss.deletion.age >= (await history.ageOfWords(file.path, file.lines[line - 1] ?? ""));
}

/** The deleted file or folder that the reference names. */
async function lossOf(reference: Reference, history: History): Promise<Loss | undefined> {
  const { file, form, path, readings, tail, line, written } = reference;
  const exact = readings.map((reading) => reading.path).filter((each) => history.deleted.has(each));
  // Without a suffix or a final slash, `origin/main` could be anything.
  const mayBePartial = form !== "link" && !path.startsWith("/") && (suffixOf(tail) !== "" || path.endsWith("/"));
  const formers =
    exact.length > 0 || !mayBePartial ? exact : history.deleted.endingIn(tail).filter((each) => !isForeign(each));
  const [loss] = formers
    .flatMap((former) => {
      const deletion = history.deletionOf(former);
      return deletion ? { former, deletion } : [];
    })
    .sort((a, b) => a.deletion.age - b.deletion.age);
  if (!loss || form === "link") return loss;
  // A name that went before the line was written is more often a namesake, unless the whole path matches.
  if (loss.deletion.age < (await history.ageOfWords(file.path, written))) return loss;
  const isSpecific = tail.includes("/")
    ? exact.length > 0 || hasFileSuffix(tail)
    : form === "span" && isSourceName(tail);
  return isSpecific && file.kind !== "skill" && !mayBeHypothetical(file, line, written) ? loss : undefined;
}

/** A reference that was exact when it was written is dead, though some other path happens to end like it. */
async function lossSinceWritten(reference: Reference, tree: Tree, history: History): Promise<Loss | undefined> {
  const { file, readings, tail, written } = reference;
  // A skill's `scripts/` or `index.ts` is any project's.
  if (file.kind === "skill" && !tail.includes("/")) return undefined;
  const former = readings.find(({ path }) => history.deleted.has(path))?.path;
  const deletion = former === undefined ? undefined : history.deletionOf(former);
  if (former === undefined || !deletion || deletion.age >= (await history.ageOfWords(file.path, written)))
    return undefined;
  const moved = await whereNow(tree, history, former, deletion);
  return moved && tree.endingIn(tail).includes(moved.to) ? undefined : { former, deletion };
}

async function describeLoss(
  reference: Reference,
  { former, deletion }: Loss,
  tree: Tree,
  history: History,
): Promise<Finding> {
  const moved = await whereNow(tree, history, former, deletion);
  if (!moved) {
    const near = nearMatch(reference, tree);
    return finding(reference, `${former} was deleted ${whenOf(deletion)}.`, near && { ...near, isCertain: false });
  }
  const to = respell(reference, former, moved.to);
  // A partial path that fits several old files may have meant another of them.
  const isSole =
    reference.readings.some(({ path }) => path === former) || history.deleted.endingIn(reference.tail).length === 1;
  const isCertain = moved.isCertain && isSole && /^[\p{L}\p{N}_@+./%-]+$/u.test(to ?? "");
  return finding(
    reference,
    `${former} became ${moved.to} ${whenOf(deletion)}.`,
    to === undefined ? undefined : { to, isCertain },
  );
}

function describeAbsence(reference: Reference, tree: Tree): Finding {
  const { form, written } = reference;
  const subject = form === "link" ? "The link's target " : form === "import" ? "The imported file " : "";
  return finding(reference, `${subject}${written} does not exist.`, nearMatch(reference, tree));
}

/** The one file with nearly this name: in the same folder if there is one, else anywhere. */
function nearMatch(reference: Reference, tree: Tree): Rename | undefined {
  const { tail, readings, form } = reference;
  const alike = tree
    .namedLike(nameOf(tail))
    .filter((path) => !isForeign(path))
    .filter((path) => !/^(?:index|main|mod|__init__)$/.test(stemOf(path)));
  const beside = readings.flatMap(({ path }) =>
    alike.filter((other) => folderOf(other) === folderOf(path)).map((other) => [path, other]),
  );
  const start = form === "link" || form === "import" ? readings[0] : readings.find(({ base }) => base === "");
  const [former, target] = beside[0] ?? (alike.length === 1 && form !== "tree" ? [start?.path, alike[0]] : []);
  const to = former === undefined || target === undefined ? undefined : respell(reference, former, target);
  return to === undefined
    ? undefined
    : { to, isCertain: beside.length === 1 && former?.toLowerCase() === target?.toLowerCase() };
}

function finding({ file, line, written }: Reference, message: string, rename: Rename | undefined): Finding {
  return {
    type: "broken_path",
    severity: "error",
    ruleFile: file.path,
    line,
    reference: written,
    message,
    ...suggesting(rename),
  };
}
