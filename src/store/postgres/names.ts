// The names that people give: of a plane, of several, and of the variable that holds the connection string.
// A mistaken value may be that string, so none that could be one is ever repeated in a message.
import { WikiplaneError } from "../../model/errors.js";

export const DATABASE_VARIABLE = "WIKIPLANE_DATABASE_URL";

const MAX_NAME_LENGTH = 100;
/** No "/", since among several planes the name is the first folder of each path. */
const PLANE_NAME = /^[A-Za-z0-9][\w.-]*$/;
const PLANE_PATTERN = /^[A-Za-z0-9*?][\w.*?-]*$/;
const NAME_RULE = `A plane's name has up to ${MAX_NAME_LENGTH} letters, digits, ".", "_" and "-", and starts with a letter or digit.`;

export function isPlaneName(name: string): boolean {
  return name.length <= MAX_NAME_LENGTH && PLANE_NAME.test(name);
}

export function checkPlaneName(name: string, hint = ""): string {
  if (isPlaneName(name)) return name;
  throw new WikiplaneError("usage", `${quoted(name)} cannot name a plane.`, `${NAME_RULE} ${hint}`.trim());
}

/** A name, a pattern with `*` and `?`, or several with commas between them. */
export function checkPlaneGlob(glob: string): string {
  if (partsOf(glob).every((part) => part.length <= MAX_NAME_LENGTH && PLANE_PATTERN.test(part))) return glob;
  const hint = `${NAME_RULE} Use * and ? for several, or commas. The connection string belongs in ${DATABASE_VARIABLE}.`;
  throw new WikiplaneError("usage", `${quoted(glob)} is neither a plane's name nor a pattern.`, hint);
}

export function likePatterns(glob: string): string[] {
  return partsOf(glob).map((part) => part.replaceAll("_", "\\_").replaceAll("*", "%").replaceAll("?", "_"));
}

export function checkVariableName(name: string): string {
  if (/^[A-Za-z_]\w{0,199}$/.test(name)) return name;
  const hint = `Give the variable's name, such as ${DATABASE_VARIABLE}, and not its value.`;
  throw new WikiplaneError("usage", "That is not the name of an environment variable.", hint);
}

function partsOf(glob: string): string[] {
  return glob.split(",").map((part) => part.trim());
}

function quoted(value: string): string {
  return /[:@=]/.test(value) || value.length > 2 * MAX_NAME_LENGTH ? "That" : JSON.stringify(value);
}
