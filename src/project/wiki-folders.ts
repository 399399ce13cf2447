// Where compiled pages, notes and what waits for review are kept.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "./config.js";
import { AGENTWIKI_PAGES, OWN_FOLDER } from "./layout.js";

const AGENTWIKI_FOLDER = ".agentwiki";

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
