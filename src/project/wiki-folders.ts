// Where compiled pages, notes and what waits for review are kept.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "./config.js";
import { AGENTWIKI_PAGES, CONFIG_FILE, OWN_FOLDER } from "./layout.js";

const AGENTWIKI_FOLDER = ".agentwiki";
const LLMWIKI_FOLDER = ".llmwiki";
/** What shows that a compiled wiki is already kept in our own folder. */
const OWN_WIKI_MARKS = ["state.json", "candidates", "profile.json"];

/** The folders under the wiki's that hold compiled pages: concepts, saved answers and pages about the project's files. */
export const PAGE_DIRECTORIES = ["concepts", "queries", "code"];

export interface WikiFolders {
  /** Pages from `compile <source>`. */
  reference: string;
  proposals: string;
  notes: string;
  pendingNotes: string;
}

/** An AgentWiki store is used in place. */
export function wikiFolders(root: string, config: Config): WikiFolders {
  const isAgentWiki = hasAgentWiki(root);
  return {
    reference: isAgentWiki ? AGENTWIKI_PAGES : `${config.wikiDir}/reference`,
    proposals: `${isAgentWiki ? AGENTWIKI_FOLDER : OWN_FOLDER}/proposals`,
    notes: notesFolder(config),
    pendingNotes: `${OWN_FOLDER}/pending-notes`,
  };
}

export function notesFolder({ wikiDir }: Config): string {
  return `${wikiDir}/notes`;
}

export function hasAgentWiki(root: string): boolean {
  try {
    return statSync(join(root, AGENTWIKI_FOLDER), { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    return false;
  }
}

/** Where a compiled wiki's files are, from the root. */
export interface WikiLayout {
  /** `.llmwiki` in a project of that compiler, which is used in place, and otherwise `.wikiplane`. */
  stateFolder: string;
  wiki: string;
  sources: string;
  index: string;
  mapOfContent: string;
  log: string;
  state: string;
  candidates: string;
  rejectedCandidates: string;
  journal: string;
  /** llmwiki's lock file, wherever that program has been run. */
  sharedLock: string | undefined;
  lastLint: string;
  pendingEmbeddings: string;
  eval: string;
  profile: string;
  workflows: string;
  artifacts: string;
  baselines: string;
  answers: string;
  /** The first that exists counts. */
  schemaFiles: string[];
  /** The later ones win. */
  settingsFiles: string[];
}

export function wikiLayout(root: string, { wikiDir, sourcesDir }: Pick<Config, "wikiDir" | "sourcesDir">): WikiLayout {
  const has = (path: string): boolean => existsSync(join(root, path));
  const hasLlmwiki = has(LLMWIKI_FOLDER);
  // llmwiki makes its folder even when it only lints, which must not hide a wiki that is kept in ours.
  const isAdopted =
    hasLlmwiki && (has(`${LLMWIKI_FOLDER}/state.json`) || !OWN_WIKI_MARKS.some((name) => has(`${OWN_FOLDER}/${name}`)));
  const stateFolder = isAdopted ? LLMWIKI_FOLDER : OWN_FOLDER;
  return {
    stateFolder,
    wiki: wikiDir,
    sources: sourcesDir,
    index: `${wikiDir}/index.md`,
    mapOfContent: `${wikiDir}/MOC.md`,
    log: "log.md",
    state: `${stateFolder}/state.json`,
    candidates: `${stateFolder}/candidates`,
    rejectedCandidates: `${stateFolder}/candidates/archive`,
    journal: `${stateFolder}/journal`,
    sharedLock: hasLlmwiki ? `${LLMWIKI_FOLDER}/lock` : undefined,
    lastLint: `${stateFolder}/last-lint.json`,
    pendingEmbeddings: `${stateFolder}/pending-embeddings.json`,
    eval: `${stateFolder}/eval`,
    profile: `${stateFolder}/profile.json`,
    workflows: `${stateFolder}/workflows`,
    artifacts: "artifacts",
    baselines: `${OWN_FOLDER}/baselines`,
    answers: `${OWN_FOLDER}/answers`,
    schemaFiles: [
      ...["json", "yaml", "yml"].map((suffix) => `${stateFolder}/schema.${suffix}`),
      ...["yaml", "yml"].map((suffix) => `${wikiDir}/.schema.${suffix}`),
    ],
    settingsFiles: [`${LLMWIKI_FOLDER}/config.json`, CONFIG_FILE],
  };
}

/** Whether a compiler has kept anything here. */
export function hasCompiledWiki(root: string, config: Config): boolean {
  const { stateFolder, state, candidates, profile, baselines, journal } = wikiLayout(root, config);
  return (
    stateFolder === LLMWIKI_FOLDER ||
    [state, candidates, profile, baselines, journal].some((path) => existsSync(join(root, path)))
  );
}
