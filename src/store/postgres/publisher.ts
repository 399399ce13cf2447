// Replaces or removes a plane, in one transaction. Whatever ends it early, readers keep the version before it.
import { WikiplaneError } from "../../model/errors.js";
import { sha1 } from "../../text/hash.js";
import type { Outbox } from "../outbox.js";
import { type PlaneRow, planesMatching } from "./catalog.js";
import type { Client, Session } from "./client.js";
import { keyOf, PLANE_FORMAT } from "./format.js";
import { PLANE_TABLES } from "./migrations.js";
import { holdSchema } from "./schema.js";
import { Upload } from "./upload.js";

export interface Publication
  extends Pick<PlaneRow, "name" | "commit" | "committedMs" | "repository" | "publishedBy" | "settings"> {
  outbox: Outbox;
  /** Throws if what is published now must not be replaced. No other publish can slip in after it. */
  checkReplacing(current: PlaneRow): Promise<void>;
  onWait(): void;
  onProgress(done: number, total: number): void;
}

/** Counts of files and API pages. */
export interface Sent {
  added: number;
  changed: number;
  removed: number;
  /** Unchanged themselves, but their links now lead elsewhere. */
  relinked: number;
  bytes: number;
}

const NOTHING: Sent = { added: 0, changed: 0, removed: 0, relinked: 0, bytes: 0 };

const PLANE_COLUMNS = `format, version, commit, committed_ms, repository, published_ms, published_by, files, pages,
  term_count, settings, totals, skipped`;
const PLANE_VALUES = "$2, $3, $4, $5, $6, extract(epoch FROM now()) * 1000, $7, $8, $9, $10, $11, $12, $13";
const ADD_PLANE = `INSERT INTO wikiplane.planes (name, ${PLANE_COLUMNS}) VALUES ($1, ${PLANE_VALUES}) RETURNING id`;
const UPDATE_PLANE = `UPDATE wikiplane.planes SET (${PLANE_COLUMNS}) = (${PLANE_VALUES}) WHERE name = $1 RETURNING id`;

/** New lexemes wait in a list that every search reads whole. Only the index's owner may merge them; else vacuum will. */
const SETTLE_INDEX = `SELECT gin_clean_pending_list(oid) FROM pg_catalog.pg_class
  WHERE oid = to_regclass('wikiplane.postings_by_lexeme') AND relkind = 'i' AND pg_has_role(relowner, 'USAGE')`;

export function publishPlane(client: Client, publication: Publication): Promise<{ before?: PlaneRow; sent: Sent }> {
  const { name, commit, committedMs, repository, publishedBy, outbox } = publication;
  const { files, pages, termCount, totals, skipped } = outbox.summary;
  const texts = [publication.settings, totals, skipped].map((value) => JSON.stringify(value));
  const version = sha1(JSON.stringify([PLANE_FORMAT, commit, repository, texts, outbox.entries]));

  return client.write(async (session) => {
    const before = await lockPlane(session, name, publication.onWait);
    if (before) {
      checkFormat(before);
      await publication.checkReplacing(before);
      if (before.version === version) return { before, sent: NOTHING };
      if (before.format !== PLANE_FORMAT) await emptyPlane(session, before.id);
    }
    const [[id] = [0]] = await session.rows<[number]>(
      before ? UPDATE_PLANE : ADD_PLANE,
      ...[name, PLANE_FORMAT, version, commit, committedMs, repository, publishedBy, files, pages, termCount, ...texts],
    );
    const sent = await sendChanges(session, id, publication);
    if (sent.added + sent.changed > 0) await session.rows(SETTLE_INDEX);
    return { before, sent };
  });
}

/** Returns what was there. */
export function removePlane(client: Client, name: string, onWait: () => void): Promise<PlaneRow | undefined> {
  return client.write(async (session) => {
    const plane = await lockPlane(session, name, onWait);
    if (!plane) return undefined;
    await emptyPlane(session, plane.id);
    await session.rows("DELETE FROM wikiplane.planes WHERE id = $1", plane.id);
    return plane;
  });
}

/** By name, since the plane may have no row yet. The server lets go when the transaction ends, however it ends. */
async function lockPlane(session: Session, name: string, onWait: () => void): Promise<PlaneRow | undefined> {
  if (!(await holdSchema(session))) return undefined;
  const key = keyOf(`wikiplane plane ${name}`);
  const [[isOurs] = []] = await session.rows<[boolean]>("SELECT pg_try_advisory_xact_lock($1)", key);
  if (!isOurs) {
    onWait();
    await session.rows("SELECT pg_advisory_xact_lock($1)", key);
  }
  return (await planesMatching(session, name))[0];
}

function checkFormat({ name, format, publishedBy }: PlaneRow): void {
  if (format <= PLANE_FORMAT) return;
  throw new WikiplaneError(
    "conflict",
    `The plane ${name} is in format ${format}, from wikiplane ${publishedBy}; this one writes format ${PLANE_FORMAT}.`,
    `Upgrade to wikiplane ${publishedBy} or later, or first run \`wikiplane publish --remove ${name}\`.`,
  );
}

async function emptyPlane(session: Session, id: number): Promise<void> {
  for (const table of PLANE_TABLES) await session.rows(`DELETE FROM wikiplane.${table} WHERE plane = $1`, id);
}

async function sendChanges(
  session: Session,
  id: number,
  { outbox, committedMs, onProgress }: Publication,
): Promise<Sent> {
  const rows = await session.rows<[file: string, digest: string, linksDigest: string]>(
    "SELECT file, digest, links_digest FROM wikiplane.files WHERE plane = $1",
    id,
  );
  const stored = new Map(rows.map((row) => [row[0], row]));
  const different = outbox.entries.flatMap((entry) => {
    const key = keyOf(entry.path);
    const row = stored.get(key);
    stored.delete(key);
    const hasNewContents = row?.[1] !== entry.digest;
    const hasNewLinks = row?.[2] !== entry.linksDigest;
    return hasNewContents || hasNewLinks ? { ...entry, key, isNew: !row, hasNewContents, hasNewLinks } : [];
  });
  const gone = [...stored.keys()];
  const old = different.filter((entry) => !entry.isNew);
  const changed = old.filter((entry) => entry.hasNewContents);
  const relinked = old.filter((entry) => !entry.hasNewContents);

  const upload = new Upload(session, id);
  await upload.dropContents(gone.concat(changed.map(({ key }) => key)));
  await upload.dropLinks(gone.concat(old.filter((entry) => entry.hasNewLinks).map(({ key }) => key)));
  await upload.markLinks(relinked);
  for (const [at, entry] of different.entries()) {
    if (entry.hasNewContents) await upload.putContents(entry, outbox.file(entry.path), committedMs);
    if (entry.hasNewLinks) await upload.putLinks(entry.path, outbox.links(entry.path));
    onProgress(at + 1, different.length);
  }
  await upload.finish();
  return {
    added: different.length - old.length,
    changed: changed.length,
    removed: gone.length,
    relinked: relinked.length,
    bytes: upload.bytesSent,
  };
}
