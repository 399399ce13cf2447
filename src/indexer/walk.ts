// Discovery without git, by git's rules as far as the folders themselves hold them.
import { type Dirent, readdirSync, readFileSync } from "node:fs";
import ignore, { type Ignore } from "ignore";
import { distinct } from "../model/collections.js";
import { WikiplaneError } from "../model/errors.js";
import type { Config } from "../project/config.js";
import { OWN_FOLDER } from "../project/layout.js";
import { decodeText } from "../text/decode.js";
import { defaultExcludes } from "./git-listing.js";
import { listWikiFiles } from "./wiki-files.js";

export const IGNORE_FILE = ".gitignore";

export interface Walk {
  files: string[];
  folders: string[];
  ignoreFiles: string[];
}

export function patternMatcher(patterns: string | string[]): Ignore {
  return ignore({ ignorecase: process.platform !== "linux", allowRelativePaths: true }).add(patterns);
}

/** `isIgnoredFolder` replaces the ignore files, for a caller that has asked git. */
export function walk(root: string, config: Config, isIgnoredFolder?: (path: string) => boolean): Walk {
  const found: Walk = { files: [], folders: [], ignoreFiles: [] };
  const defaults = new Set(isIgnoredFolder ? [] : defaultExcludes(config));
  const excluded = config.exclude.length > 0 ? patternMatcher(config.exclude) : undefined;

  function visit(folder: string, outerRules: { base: string; matcher: Ignore }[]): void {
    let entries: Dirent[];
    try {
      entries = readdirSync(`${root}/${folder}`, { withFileTypes: true });
    } catch {
      // Listed as a file, so that it is reported as unreadable.
      found.files.push(folder);
      return;
    }
    found.folders.push(folder);
    const prefix = folder === "" ? "" : `${folder}/`;
    const holds = (name: string): boolean => entries.some((entry) => entry.name === name && entry.isFile());
    if (folder !== "" && !isIgnoredFolder && (holds("pyvenv.cfg") || holds("CACHEDIR.TAG"))) return;
    let rules = outerRules;
    if (!isIgnoredFolder && holds(IGNORE_FILE)) {
      found.ignoreFiles.push(prefix + IGNORE_FILE);
      rules = [{ base: prefix, matcher: patternMatcher(readPatterns(`${root}/${prefix}${IGNORE_FILE}`)) }, ...rules];
    }
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (entry.name === ".git" || entry.name === OWN_FOLDER) continue;
      if (!entry.isDirectory()) {
        if (!isIgnored(rules, path)) found.files.push(path);
      } else if (
        !(
          defaults.has(`${entry.name}/`) ||
          excluded?.ignores(`${path}/`) ||
          isIgnoredFolder?.(path) ||
          isIgnored(rules, `${path}/`)
        )
      ) {
        visit(path, rules);
      }
    }
    checkFileCount(found.files.length, config);
  }

  visit("", []);
  const ours = listWikiFiles(root, config);
  return { ...found, files: found.files.concat(ours.files), folders: distinct(found.folders.concat(ours.folders)) };
}

export function checkFileCount(count: number, { maxFiles }: Config): void {
  if (count <= maxFiles) return;
  const hint = 'Narrow it with "exclude" or --root, or raise "maxFiles" in .wikiplane/config.json.';
  throw new WikiplaneError("limit", `The project has more than ${maxFiles} files.`, hint);
}

/** The nearest ignore file that has an opinion decides. */
function isIgnored(rules: { base: string; matcher: Ignore }[], path: string): boolean {
  for (const { base, matcher } of rules) {
    const { ignored, unignored } = matcher.test(path.slice(base.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function readPatterns(path: string): string {
  try {
    return decodeText(readFileSync(path)) ?? "";
  } catch {
    return "";
  }
}
