// Reading a compiled wiki's pages, state and settings. Nothing here writes, or needs the lock.
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Baseline, readBaseline } from "../../formats/baseline.js";
import { type CompileState, readCompileState } from "../../formats/compile-state.js";
import { isSafeName } from "../../formats/slug.js";
import { type PagePlace, parseWikiPage, type WikiPage } from "../../formats/wiki-page.js";
import { readWikiSchema, readWikiSettings, type WikiSchema, type WikiSettings } from "../../formats/wiki-settings.js";
import { cached, distinct } from "../../model/collections.js";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { joinPath } from "../../model/paths.js";
import { parseConfig, readConfigText } from "../../project/config.js";
import { listProjectFolder, realPathInside } from "../../project/files.js";
import { PAGE_DIRECTORIES, type WikiLayout, wikiLayout } from "../../project/wiki-folders.js";
import { isRecord } from "../../text/json.js";
import { readYaml } from "../../text/yaml.js";
import { readOwnFile } from "../own-files.js";
import type { Project } from "../review/kind.js";

const MAX_BASELINE_BYTES = 64 << 20;

export interface Wiki extends Project {
  layout: WikiLayout;
}

export function openWiki({ root, config, warn }: Project): Wiki {
  return { root, config, warn, layout: wikiLayout(root, config) };
}

export function pagePath({ layout }: Wiki, { directory, slug }: PagePlace): string {
  return `${layout.wiki}/${directory}/${slug}.md`;
}

export function baselinePath({ layout }: Wiki, { directory, slug }: PagePlace): string {
  return `${layout.baselines}/${directory}/${slug}.json`;
}

/** Undefined if there is none, as for a slug that is no file's name. Throws if it cannot be read. */
export function readPage(wiki: Wiki, place: PagePlace): WikiPage | undefined {
  if (/[\\/\0]/.test(place.slug) || !place.directory.split("/").every(isSafeName)) return undefined;
  const path = pagePath(wiki, place);
  const text = Buffer.byteLength(place.slug) > 250 ? undefined : readOwnFile(wiki.root, path);
  return text === undefined ? undefined : parseWikiPage(place, path, text);
}

/** The slugs in one folder, in order, without reading a page. */
export function pageSlugs({ root, layout }: Wiki, directory: string): string[] {
  return listProjectFolder(root, `${layout.wiki}/${directory}`)
    .filter((name) => name.endsWith(".md") && !name.startsWith("."))
    .map((name) => name.slice(0, -".md".length));
}

/** By folder, then by slug. A page that cannot be read costs a warning. */
export function readPages(wiki: Wiki, directories = pageDirectories(wiki)): WikiPage[] {
  return directories.flatMap((directory) =>
    pageSlugs(wiki, directory).flatMap((slug) => orWarn(wiki, () => readPage(wiki, { directory, slug })) ?? []),
  );
}

/** `concepts`, `queries`, `code`, and the folders of the profile's types. */
export function pageDirectories(wiki: Wiki): string[] {
  const profile = readJson(wiki, wiki.layout.profile);
  const entities = isRecord(profile) && isRecord(profile.entities) ? Object.values(profile.entities) : [];
  const typed = entities
    .flatMap((entity) => (isRecord(entity) && typeof entity.directory === "string" ? entity.directory : []))
    .map((folder) => joinPath(folder).replace(/^wiki\//, ""))
    .filter((directory) => directory.split("/").every(isSafeName));
  return distinct([...PAGE_DIRECTORIES, ...typed]);
}

export function readState(wiki: Wiki): CompileState {
  return readCompileState(readJson(wiki, wiki.layout.state));
}

/** That of the page which stands there now. */
export function baselineOf(wiki: Wiki, place: PagePlace): Baseline | undefined {
  const { directory, slug } = place;
  return baselineReader(wiki)(orWarn(wiki, () => readPage(wiki, place)) ?? { directory, slug });
}

/** For many pages in a row: each folder is checked once. A baseline that cannot be read counts as none. */
export function baselineReader({ root, layout }: Wiki): (page: PagePlace & Partial<WikiPage>) => Baseline | undefined {
  const folders = new Map<string, string>();
  return ({ directory, slug, updatedAt, fields }) => {
    try {
      const file = join(
        cached(folders, directory, () => realPathInside(root, `${layout.baselines}/${directory}`)),
        `${slug}.json`,
      );
      const stats = lstatSync(file, { throwIfNoEntry: false });
      if (!stats?.isFile() || stats.size > MAX_BASELINE_BYTES) return undefined;
      const baseline = readBaseline(JSON.parse(readFileSync(file, "utf8").trimStart()));
      // Another compiler would have left its own version, so here it was a person who changed the time.
      if (String(fields?.promptVersion).startsWith("wikiplane-")) return baseline;
      return updatedAt === undefined || (baseline?.pageUpdatedAt ?? updatedAt) === updatedAt ? baseline : undefined;
    } catch {
      return undefined;
    }
  };
}

export function readSettings({ root, layout }: Wiki): WikiSettings {
  return readWikiSettings(
    layout.settingsFiles.map((path) => [path, parseConfig(path, readConfigText(root, path) ?? "")]),
  );
}

export function readSchema({ root, layout }: Wiki): WikiSchema {
  for (const path of layout.schemaFiles) {
    const text = readConfigText(root, path);
    if (text !== undefined) return readWikiSchema(path, parseSettings(path, text));
  }
  return readWikiSchema("");
}

/** A JSON or YAML file that a person wrote. */
export function parseSettings(path: string, text: string): unknown {
  if (path.endsWith(".json")) return parseConfig(path, text);
  try {
    return readYaml(text).value ?? {};
  } catch (error) {
    throw new WikiplaneError("bad-config", `${path} is not valid YAML: ${messageOf(error)}.`, "Mend or delete it.");
  }
}

/** Undefined if there is no such file, and null if it cannot be read or is not JSON. */
export function readJson({ root }: Wiki, path: string): unknown {
  try {
    const text = readOwnFile(root, path);
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    return null;
  }
}

/** For a read whose failure leaves the rest of an answer worth having. */
export function orWarn<Result>({ warn }: Wiki, read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof WikiplaneError)) throw error;
    warn(error.message);
    return undefined;
  }
}
