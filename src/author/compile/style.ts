// The choices that shape every page. The state records them, and a change of language or instructions rewrites the wiki.
import { sha256 } from "../../text/hash.js";
import type { Voice } from "./prompts.js";

export interface Style extends Voice {
  hasSourcesSection: boolean;
  /** `key=value`, in order, as front matter has them. */
  modifiers: string[];
  /** The digest of all of them, for the state. */
  digest: string;
  /** The digest of those that bear on what a model writes. */
  voice: string;
}

export const NO_SOURCES = "sourcesSection=off";

export const digestOfAll = (modifiers: string[]): string =>
  modifiers.length === 0 ? "" : sha256(modifiers.join("\n"));

export function styleOf({ lang, instructions }: Voice, hasSourcesSection: boolean): Style {
  const spoken = [...(lang ? [`lang=${lang}`] : []), ...(instructions ? [`policy=${sha256(instructions)}`] : [])];
  const modifiers = hasSourcesSection ? spoken : [...spoken, NO_SOURCES];
  return {
    lang,
    instructions,
    hasSourcesSection,
    modifiers,
    digest: digestOfAll(modifiers),
    voice: digestOfAll(spoken),
  };
}

/** Whether a recorded digest stands for the same language and instructions. */
export function hasSameVoice({ modifiers, voice }: Style, recorded: unknown = ""): boolean {
  return recorded === voice || recorded === digestOfAll([...new Set([...modifiers, NO_SOURCES])]);
}
