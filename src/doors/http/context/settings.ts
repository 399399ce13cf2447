import type { Access } from "../access.js";

export interface ContextSettings {
  access: Access;
  /** By default it follows from the wiki's title. */
  sourceId?: string;
  hasA2a: boolean;
  searchLimit: number;
  graphLimit: number;
  mcp: { name?: string; instructions?: string; toolPrefix?: string };
  /** Takes a line for each exchange, bodies included. */
  log?(line: string): void;
  /** Told of what goes wrong, with the detail that clients are not given. */
  onFault(error: unknown): void;
}

/** The bridge may ask for this much, which is more than the server that we replace would give. */
export const MOST = { results: 50, snippetChars: 20_000, graph: 2000, neighbourhood: 500, depth: 4, variants: 2 };
