// What stands behind a namespace, whatever its kind.

import { UNCHANGED } from "../../indexer/refresher.js";
import { WikiplaneError } from "../../model/errors.js";
import type { Neighbour, Stats } from "../../model/results.js";
import type { Config } from "../../project/config.js";
import type { Plane } from "../../store/plane.js";
import type { Reader } from "../reader.js";
import type { Workspace } from "../workspace.js";

/** What is about to be asked. Another server gives finished answers, so it must be told beforehand. */
export type Need =
  | {
      kind: "search";
      question: string;
      isLiteral?: boolean;
      /** Its answer holds ids in running text, which only a joined plane marks. */
      isJoined?: boolean;
    }
  | { kind: "page"; id: string }
  | { kind: "symbols" };

export interface Source {
  /** Undefined if it has nothing of that kind. */
  readerFor(need: Need): Reader | undefined;
  /** Present for a folder of this machine. */
  workspace?: Workspace;
  /** A server tells these itself, and a database its size. */
  neighbours?(id: string): Promise<Neighbour[]>;
  stats?(): Promise<Partial<Stats>>;
  close(): Promise<void>;
}

/** A reader of a plane that no refresh can change. It has the settings of the project that asks. */
export function fixedReader(
  host: Reader,
  withPlane: <Result>(read: (plane: Plane) => Promise<Result>) => Promise<Result>,
): Reader {
  const config = (): Config => host.config();
  return {
    root: host.root,
    config,
    notify: (message) => host.notify(message),
    read: (read) => withPlane((plane) => read({ plane, config: config(), refresh: UNCHANGED })),
  };
}

export function readerOf(source: Source, need: Need): Reader {
  const reader = source.readerFor(need);
  if (reader) return reader;
  throw new WikiplaneError("usage", "A server gives pages, not symbols.", "Use query, page or related.");
}
