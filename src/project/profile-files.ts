// Where a project with a profile keeps what the wiki's layout does not name.
import { OWN_FOLDER } from "./layout.js";
import type { WikiLayout } from "./wiki-folders.js";

export const PENDING_ARTIFACTS = `${OWN_FOLDER}/pending-artifacts`;

/** The compiler's relations and its chain of events, which we check and never write. */
export function graphFiles({ wiki, stateFolder }: WikiLayout): {
  relations: string;
  events: string;
  lastEvent: string;
} {
  return {
    relations: `${wiki}/graph/relations.jsonl`,
    events: `${wiki}/graph/events.jsonl`,
    lastEvent: `${stateFolder}/events.head`,
  };
}
