// Whether a reference that git knows nothing of is still clearly meant as a path of this project.
import { fileTypeOf } from "../../extract/file-types.js";
import { wordSet } from "../../model/collections.js";
import { folderOf, joinPath, suffixOf } from "../../model/paths.js";
import { hasFileSuffix } from "./path-mentions.js";
import type { Reference } from "./resolve.js";
import type { Tree } from "./tree.js";
import { isPlaceholder, isSaidToBeExample, mayBeHypothetical } from "./wording.js";

const OUTPUT_FOLDER =
  /(?:^|\/)(?:node_modules|dist|build|out|target|coverage|tmp|\.git|\.?venv|\.next|\.cache|\.wikiplane)(?:\/|$)/;
const DOMAIN = /^[\w.-]+\.(?:com|org|net|io|dev|ai|sh|rs|in)\//;
/** Each person makes these for their own client. */
const CLIENT_SETTINGS = /(?:^|\/)\.\w+\/(?:settings(?:\.local)?\.json|mcp\.json|config\.toml)$/;
const BRACKETS = /[[\]()]/;
const LIBRARY_NAME = /^[A-Z][a-z]+\.js$/;
const USUAL_FOLDERS = wordSet("src lib docs scripts test tests packages");
const SKILL_FOLDERS = wordSet("references scripts assets");

/** With `trustsAnyName`, commands, prose and folders count too, and so does a code span that fits no folder. */
export function isSurelyMeant(reference: Reference, tree: Tree, trustsAnyName: boolean): boolean {
  const { file, form, path, line, written, readings } = reference;
  const leavesProject = readings[0]?.path.startsWith("..") && tree.outerFolders.length === 0;
  if (leavesProject || [OUTPUT_FOLDER, DOMAIN, CLIENT_SETTINGS, BRACKETS].some((pattern) => pattern.test(path)))
    return false;
  switch (form) {
    case "link":
      return isLinkToFile(reference) && !path.includes("path/to") && !isSaidToBeExample(file, line, written);
    case "import":
      return file.kind === "rules" && (suffixOf(path) === ".md" || (path.startsWith(".") && hasFileSuffix(path)));
    case "span":
    case "word":
      if (/^[/@]/.test(path) || isPlaceholder(path) || mayBeHypothetical(file, line, written)) return false;
      return file.kind === "skill" ? isSkillsOwn(reference, tree) : fitsProject(reference, tree, trustsAnyName);
    default:
      return false;
  }
}

export function isSourceName(name: string): boolean {
  const isSource = fileTypeOf(name).category === "module" || suffixOf(name) === ".md";
  return isSource && !name.startsWith(".") && !LIBRARY_NAME.test(name);
}

/** As opposed to a web site's route. */
function isLinkToFile({ file, path }: Reference): boolean {
  if (path.startsWith("/")) return suffixOf(path) === ".md";
  return file.kind === "page" ? hasFileSuffix(path) : /[./]/.test(path);
}

function isSkillsOwn({ file, tail }: Reference, tree: Tree): boolean {
  const [top = ""] = tail.split("/");
  return SKILL_FOLDERS.has(top) && tree.folders.has(joinPath(folderOf(file.path), top)) && hasFileSuffix(tail);
}

function fitsProject({ file, form, path, tail, readings }: Reference, tree: Tree, trustsAnyName: boolean): boolean {
  if (!trustsAnyName && (form !== "span" || !hasFileSuffix(tail))) return false;
  const [top = ""] = tail.split("/");
  const isTrusted = form === "span" && file.kind === "rules" && trustsAnyName;
  if (tail === top) return isTrusted && (isSourceName(tail) || (path.startsWith("./") && hasFileSuffix(tail)));
  const isAnchored =
    readings.some(({ base }) => tree.folders.has(joinPath(base, top))) || (form === "span" && USUAL_FOLDERS.has(top));
  return hasFileSuffix(tail) ? isAnchored || isTrusted : isAnchored && form === "span" && path.endsWith("/");
}
