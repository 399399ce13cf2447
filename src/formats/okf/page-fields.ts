// A wiki page's front matter as a bundle has it, and back. An imported page keeps what it came with under `x-okf`,
// and goes out with that again, so that no key is lost on the way.
import { fieldOf, plainKey } from "../../extract/markdown/front-matter.js";
import { distinct, wordSet } from "../../model/collections.js";
import type { Citation, Freshness } from "../../model/context-pack.js";
import { compareText } from "../../model/paths.js";
import { sha256 } from "../../text/hash.js";
import { isRecord, stringsOf } from "../../text/json.js";
import { digestOf } from "../digest.js";
import { textOf } from "../fields.js";
import type { WikiPage } from "../wiki-page.js";
import {
  COMPILER_KEY,
  changedAt,
  type Fields,
  fieldsWhere,
  OKF_KEYS,
  type OkfDocument,
  PRODUCER,
  recordIn,
  tagsOf,
  unlessEmpty,
} from "./document.js";

const IMPORT_KEY = "x-okf";
const KINDS = wordSet("concept entity comparison overview");
/** A page's keys that have a place of their own in a bundle, or none. */
const MAPPED = wordSet(
  "title summary tags sources kind updatedat aliases confidence provenancestate contradictedby archived orphaned xokf staleafter",
);

export interface PageFacts {
  title: string;
  citations: Citation[];
  freshness: Freshness;
  /** The sources that the bundle mirrors for it. */
  references: { id: string; resource: string; title: string }[];
  /** For a page of a profile's type. */
  entity?: { name: string; okfType: string | undefined };
}

/** The path in the bundle that a page was imported from. */
export function importedPath({ fields }: WikiPage): string | undefined {
  return textOf(recordIn(fields, IMPORT_KEY).okfPath);
}

/** Whether it came from a producer that knows nothing of the compiler's fields. */
export function isForeign(page: WikiPage): boolean {
  return importedPath(page) !== undefined && !isRecord(originalOf(page)[COMPILER_KEY]);
}

export function exportedFields(page: WikiPage, facts: PageFacts): Fields {
  const original = originalOf(page);
  const isImported = importedPath(page) !== undefined;
  const own = (key: string): unknown => fieldOf(page.fields, key);
  const extra = fieldsWhere(page.fields, (key) => !MAPPED.has(plainKey(key)) && !(isImported && key === "createdAt"));
  const time = textOf(own("updatedAt")) ?? (isImported ? undefined : textOf(own("createdAt")));
  const isRedated = time !== undefined && time !== changedAt(original);
  const listed = [original.sources ?? []].flat();
  const added = facts.references.filter(({ id }) => !listed.some((entry) => isRecord(entry) && entry.id === id));
  const moved = (entry: unknown): unknown => {
    const reference = isRecord(entry) && facts.references.find(({ id }) => id === entry.id);
    return reference ? { ...entry, resource: reference.resource } : entry;
  };
  return {
    ...original,
    ...fieldsWhere(extra, (key) => !OKF_KEYS.has(key)),
    type: typeOf(page, facts, original),
    title: facts.title,
    description: page.summary || undefined,
    tags: tagsOf(own("tags")),
    status: statusOf(page, extra.status, original.status),
    stale_after: own("stale_after"),
    ...((isRedated || !isImported) && { generated: { by: PRODUCER, at: time }, timestamp: time }),
    sources: facts.references.length > 0 ? [...listed.map(moved), ...added] : original.sources,
    [COMPILER_KEY]: isForeign(page) && facts.references.length === 0 ? undefined : compilerFields(page, facts),
  };
}

/** A page that is exported is no draft, and one that a person took out of the archive is not deprecated. */
function statusOf({ isArchived }: WikiPage, own: unknown, came: unknown): unknown {
  if (isArchived || own === "deprecated") return "deprecated";
  if (own === "stable") return own;
  return /^(?:draft|deprecated)$/i.test(textOf(came) ?? "") ? undefined : came;
}

function typeOf({ kind, directory }: WikiPage, { entity }: PageFacts, original: Fields): string {
  const came = textOf(original.type);
  if (came !== undefined && (entity || !KINDS.has(came) || came === kind)) return came;
  return entity ? (entity.okfType ?? entity.name) : (kind ?? (directory === "queries" ? "query" : "concept"));
}

function compilerFields(page: WikiPage, facts: PageFacts): Fields {
  const { citations, freshness, entity } = facts;
  const came = recordIn(originalOf(page), COMPILER_KEY);
  const isAsImported = recordIn(page.fields, IMPORT_KEY).bodyDigest === digestOf(page.body);
  const entityType = entity?.name ?? came.entityType;
  return {
    ...came,
    schemaVersion: "0.1",
    contentHash: (isAsImported && came.contentHash) || sha256(`${page.body}\n`),
    pageDirectory: entityType === undefined ? page.directory : undefined,
    entityType,
    sources: unlessEmpty(page.sources.filter((id) => !id.startsWith("okf:"))),
    confidence: page.confidence,
    provenanceState:
      page.isImported && importedPath(page) ? came.provenanceState : fieldOf(page.fields, "provenanceState"),
    contradictedBy: unlessEmpty(page.contradictedBy),
    // An imported page has no state here, so what was known of it where it came from still stands.
    freshnessStatus: importedPath(page) ? came.freshnessStatus : freshness,
    aliases: unlessEmpty(page.aliases),
    citations: unlessEmpty(citations),
    fields: unlessEmpty(clashingFields(page, facts)) ?? (entity ? undefined : came.fields),
  };
}

/** A page's own `status`, say, or a typed page's `kind`, is not the format's or the compiler's, and travels apart. */
function clashingFields({ fields, confidence }: WikiPage, { title, entity }: PageFacts): Fields {
  const isTypedField = (key: string): boolean =>
    key === "kind" || (key === "title" && fields.title !== title) || (key === "confidence" && confidence === undefined);
  const ordered = Object.fromEntries(Object.entries(fields).sort(([a], [b]) => compareText(a, b)));
  return fieldsWhere(ordered, (key) =>
    MAPPED.has(plainKey(key))
      ? entity !== undefined && isTypedField(key)
      : OKF_KEYS.has(key) && !(key === "type" && fields.type === "query"),
  );
}

function originalOf({ fields }: WikiPage): Fields {
  return recordIn(recordIn(fields, IMPORT_KEY), "originalFrontmatter");
}

export interface ImportFacts {
  title: string;
  /** As the page will have it. */
  body: string;
  sources: string[];
  bundleName: string;
  isTyped: boolean;
  isDraft: boolean;
}

export function importedFields({ path, fields }: OkfDocument, facts: ImportFacts): Fields {
  const theirs = recordIn(fields, COMPILER_KEY);
  const type = textOf(fields.type) ?? "concept";
  const isDeprecated = textOf(fields.status)?.toLowerCase() === "deprecated";
  // Another producer's keys stay under x-okf: at the top, an `id` or a `requires` would take on our meaning.
  const isPageAlready = isRecord(fields[COMPILER_KEY]) || facts.isTyped;
  const extra = fieldsWhere(isPageAlready ? fields : {}, (key) => !OKF_KEYS.has(key) && !MAPPED.has(plainKey(key)));
  return {
    title: facts.title,
    summary: textOf(fields.description) ?? (facts.isTyped ? undefined : ""),
    sources: distinct([...facts.sources, `okf:${facts.bundleName}`]),
    kind: facts.isTyped ? undefined : KINDS.has(type) ? type : "concept",
    createdAt: new Date().toISOString(),
    updatedAt: changedAt(fields),
    tags: tagsOf(fields.tags),
    aliases: unlessEmpty(stringsOf(theirs.aliases)),
    confidence: typeof theirs.confidence === "number" ? theirs.confidence : undefined,
    provenanceState: "imported",
    contradictedBy: theirs.contradictedBy,
    ...extra,
    ...(facts.isTyped && recordIn(theirs, "fields")),
    ...(facts.isDraft && (facts.isTyped ? { draft: true } : { status: "draft" })),
    archived: isDeprecated || undefined,
    stale_after: fields.stale_after,
    [IMPORT_KEY]: {
      type: KINDS.has(type) ? undefined : type,
      okfPath: path,
      bodyDigest: digestOf(facts.body.trim()),
      originalFrontmatter: fields,
    },
  };
}
