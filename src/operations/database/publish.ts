// Sends a commit's graph to the team's database.
import { Refresher } from "../../indexer/refresher.js";
import { WikiplaneError } from "../../model/errors.js";
import { type Checkout, cleanCheckout, cleanHead, isAncestor, prepareOutboxCache } from "../../project/checkout.js";
import { type Config, loadConfig } from "../../project/config.js";
import { findRoot } from "../../project/root.js";
import type { Outbox } from "../../store/outbox.js";
import { type PlaneRow, planesMatching } from "../../store/postgres/catalog.js";
import { Client } from "../../store/postgres/client.js";
import { checkPlaneName, DATABASE_VARIABLE } from "../../store/postgres/names.js";
import { publishPlane, removePlane, type Sent } from "../../store/postgres/publisher.js";
import { migrate } from "../../store/postgres/schema.js";
import { loadDriver } from "../../store/sqlite/driver.js";
import { OutboxStore } from "../../store/sqlite/outbox-store.js";
import { oneOf } from "../input.js";
import { repairing } from "../repair.js";
import type { WorkspaceOptions } from "../workspace.js";
import { describePlane, type PublishedPlane } from "./read.js";

/** A statement may wait for another publish of the same plane. */
const LONG_WAIT_MS = 30 * 60_000;
const PATIENCE = { beginMs: 10_000, statementMs: LONG_WAIT_MS };

export interface PublishOptions extends Pick<WorkspaceOptions, "root" | "backend" | "onProgress" | "onNotice"> {
  /** The environment variable with the connection string; by default `WIKIPLANE_DATABASE_URL`. */
  variable?: string | undefined;
  /** By default, the project's name. */
  plane?: string | undefined;
  /** Replaces a later commit, or another repository's plane. */
  force?: boolean;
}

export interface PublishResult extends Sent {
  plane: string;
  commit: string;
  previous_commit: string | null;
  files: number;
}

/** Publishes the tracked files of a clean checkout, without drafts. Readers switch to them all at once. */
export async function publish(options: PublishOptions = {}): Promise<PublishResult> {
  const root = findRoot(options.root);
  const config = loadConfig(root);
  const name = checkPlaneName(options.plane ?? config.name, options.plane === undefined ? "Choose one with --as." : "");
  return withClient(options, async (client) => {
    // Both may refuse, which is better heard before a long build than after it.
    const [checkout] = await Promise.all([cleanCheckout(root), migrate(client, WIKIPLANE_VERSION)]);
    const { commit, committedMs, repository } = checkout;
    return withOutbox({ root, config, checkout, options }, async (outbox) => {
      if ((await cleanHead(root)).commit !== commit)
        throw new WikiplaneError("conflict", "Another commit was checked out meanwhile.", "Publish again.");
      const { before, sent } = await publishPlane(client, {
        ...{ name, commit, committedMs, repository, outbox, publishedBy: WIKIPLANE_VERSION },
        settings: { name, wikiDir: config.wikiDir, sourcesDir: config.sourcesDir },
        checkReplacing: async (current) => (options.force ? undefined : checkSuccession(root, current, checkout)),
        onWait: () => options.onNotice?.(`Waiting for another publish of ${name} to finish.`),
        onProgress: (done, total) => options.onProgress?.({ phase: "sending", done, total }),
      });
      return { plane: name, commit, previous_commit: before?.commit ?? null, files: outbox.summary.files, ...sent };
    });
  });
}

/** By name. A reader's role is enough. */
export function listPlanes(options: Pick<PublishOptions, "variable"> = {}): Promise<PublishedPlane[]> {
  return withClient(options, (client) =>
    client.read(async (session) => (await planesMatching(session, "*")).map(describePlane)),
  );
}

/** Deletes a plane from the database, and returns what it was. */
export async function unpublish(
  name: string,
  options: Pick<PublishOptions, "variable" | "onNotice"> = {},
): Promise<PublishedPlane> {
  checkPlaneName(name);
  const onWait = (): void => options.onNotice?.(`Waiting for a publish of ${name} to finish.`);
  const removed = await withClient(options, (client) => removePlane(client, name, onWait));
  if (removed) return describePlane(removed);
  throw new WikiplaneError("not-found", `There is no plane ${name}.`, "See `wikiplane publish --list`.");
}

async function withClient<Result>(
  { variable = DATABASE_VARIABLE }: Pick<PublishOptions, "variable">,
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  const client = new Client(variable, PATIENCE);
  try {
    return await work(client);
  } finally {
    await client.close();
  }
}

/** Brings the index of the tracked files up to date, and runs `send` on it. */
async function withOutbox<Result>(
  { root, config, checkout, options }: { root: string; config: Config; checkout: Checkout; options: PublishOptions },
  send: (outbox: Outbox) => Promise<Result>,
): Promise<Result> {
  const isInMemory = oneOf("backend", options.backend, ["sqlite", "memory"]) === "memory";
  const [driver, cache] = await Promise.all([loadDriver(), isInMemory ? undefined : prepareOutboxCache(root)]);
  const store = new OutboxStore(driver, cache);
  const { onProgress = (): void => {}, onNotice = (): void => {} } = options;
  const refresher = new Refresher(root, store, { onProgress, onNotice });
  const attempt = async (): Promise<Result> => {
    const refresh = await refresher.refresh({ config, listFiles: async () => checkout.listing, waitMs: LONG_WAIT_MS });
    if (refresh.staleCount === 0) return store.readOutbox(send);
    throw new WikiplaneError("busy", "Another publish from this folder is still indexing.", "Try again later.");
  };
  try {
    return await repairing(() => store, onNotice, attempt);
  } finally {
    refresher.close();
    store.close();
  }
}

/** History decides. Where it cannot, as in a shallow clone or after a rewrite, the commits' times do. */
async function checkSuccession(root: string, current: PlaneRow, next: Checkout): Promise<void> {
  const isSame = current.commit === next.commit;
  const follows = isSame || (await isAncestor(root, current.commit, next.commit));
  const isForeign = current.repository !== "" && next.repository !== "" && current.repository !== next.repository;
  if (isForeign) {
    const cause = `The plane ${current.name} was published from another repository or folder.`;
    throw new WikiplaneError("conflict", cause, "Choose another name with --as, or replace it with --force.");
  }
  if (follows || (next.committedMs >= current.committedMs && !(await isAncestor(root, next.commit, current.commit))))
    return;
  throw new WikiplaneError(
    "conflict",
    `Commit ${next.commit.slice(0, 10)} is older than ${current.commit.slice(0, 10)}, which the plane ${current.name} has.`,
    "Nothing was changed. To go back to it, add --force.",
  );
}
