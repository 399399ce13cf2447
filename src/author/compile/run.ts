// What every step of one compile shares.
import type { ConceptFacts } from "../../formats/ledger.js";
import type { Wiki } from "../wiki/wiki.js";
import type { Asker } from "./asker.js";
import type { Span } from "./spans.js";
import type { Style } from "./style.js";

export interface Run {
  wiki: Wiki;
  asker: Asker;
  style: Style;
  model: string;
  /** How much material one request may hold. */
  partTokens: number;
  /** Every page goes to the review queue. */
  isForcedReview: boolean;
  /** Nothing is asked or written. */
  isDry: boolean;
}

/** A source or a file of the project, as it was when the run began, without its secrets. */
export interface Material {
  /** What a citation calls it. */
  id: string;
  /** From the root. */
  path: string;
  text: string;
  hash: string;
  spans: Span[];
}

/** A page that should exist, and the lines to write it from. */
export interface Topic extends ConceptFacts {
  kind: string;
  spans: Span[];
  /** What the page should do, beyond being about its title. */
  brief?: string;
  /** Rows that code puts under "Related". */
  related?: string[];
  /** It is written anew even if no change can be seen. */
  isDue?: boolean;
}

export const NO_FACTS = { summary: "", tags: [], aliases: [], contradictedBy: [] };
