import type { Refresh } from "../indexer/refresher.js";
import type { Config } from "../project/config.js";
import type { Plane } from "../store/plane.js";
import type { Workspace } from "./workspace.js";

export interface ReadContext {
  plane: Plane;
  config: Config;
  refresh: Refresh;
  /** While it stays the same, so does the plane, handles included. Without one nothing may be kept between reads. */
  version?: string;
  /** Where each top folder is a published project: the one that a path is in, by itself and with its own settings. */
  projectAt?(path: string): ReadContext | undefined;
}

export interface ReadOptions {
  /** The operation reports a lagging index in its own way. */
  isQuietWhenStale?: boolean;
  /** It needs no edges and changes nothing, so a part of the files will do while a long first build is under way. */
  mayBeEarly?: boolean;
}

/** Where a plane's page was published from. */
export interface Origin {
  plane: string;
  commit: string;
}

export interface Share {
  reader: Reader;
  /** Absent for the project itself, whose paths the joined plane takes as they are. */
  context?: ReadContext;
  /** Each path as that plane knows it, with the path that was asked about. */
  paths: Map<string, string>;
}

/** All that a read needs, whether a project's own index, a stored one or a database stands behind it. */
export interface Reader {
  /** The folder that absolute paths are taken from. */
  readonly root: string;
  /** Where its vectors are kept, if it can have any. */
  readonly cacheFolder?: string | undefined;
  /** The workspace whose namespaces a read may reach. A guest or a published plane has none. */
  readonly host?: Workspace | undefined;
  /** For several planes read as one: the project's own, if it is among them. */
  readonly local?: Workspace;
  /** The plane follows the files under `root`, so compiled pages can be compared with their sources. */
  readonly hasFiles?: boolean;
  config(): Config;
  /** Runs `read` on one consistent state of the plane. */
  read<Result>(read: (context: ReadContext) => Promise<Result>, options?: ReadOptions): Promise<Result>;
  notify(message: string): void;
  /** For several planes read as one: which of them each path is in. */
  sharesOf?(paths: string[]): Share[];
  /** For a published plane: where a path of the latest read comes from. */
  originOf?(path: string): Origin | undefined;
}
