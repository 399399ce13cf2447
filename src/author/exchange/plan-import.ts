// Works out what each document of a bundle becomes. It writes nothing.
import { isDraft } from "../../extract/markdown/draft.js";
import { readFrontMatter } from "../../extract/markdown/front-matter.js";
import { textOf } from "../../formats/fields.js";
import {
  COMPILER_KEY,
  frontMatterOf,
  isReserved,
  OKF_KEYS,
  type OkfDocument,
  recordIn,
  tidyBody,
} from "../../formats/okf/document.js";
import { isFolderPage } from "../../formats/okf/listings.js";
import { importedFields } from "../../formats/okf/page-fields.js";
import { slugOfPath } from "../../formats/okf/paths.js";
import { withoutCitationList, withSourcesRenamed } from "../../formats/okf/references.js";
import type { Profile } from "../../formats/profile/profile.js";
import type { EntityType } from "../../formats/profile/schema.js";
import { ownValue } from "../../formats/profile/values.js";
import { relativeAddress, rewriteLinks } from "../../formats/rewrite-links.js";
import type { PagePlace } from "../../formats/wiki-page.js";
import { groupBy } from "../../model/collections.js";
import type { SkippedPage } from "../../model/exchange.js";
import { foldedPath } from "../../model/file-names.js";
import { folderOf, joinPath } from "../../model/paths.js";
import { isRecord, stringsOf } from "../../text/json.js";
import { oneLine, plural } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import { loadProfile } from "../profile/load.js";
import { directoryOfType, typedPageProblems } from "../profile/typed-pages.js";
import { placeOf, readCandidates } from "../wiki/candidates.js";
import { pageDirectories, pagePath, pageSlugs, type Wiki } from "../wiki/wiki.js";
import { type BroughtSource, broughtSources, checkSourcePaths, sourceIdsOf } from "./bundle-sources.js";
import type { BundleFiles } from "./read-bundle.js";

export interface PlannedPage extends PagePlace {
  okfPath: string;
  entityType: string | undefined;
  title: string;
  text: string;
  /** The sources that it cites and the project lacks, by id. */
  newSources: Record<string, string>;
  /** What a reviewer should know: that it is a draft, deprecated or expired. */
  cautions: string[];
}

export interface ImportPlan {
  pages: PlannedPage[];
  skipped: SkippedPage[];
  warnings: string[];
}

interface Concept extends OkfDocument {
  isDraft: boolean;
}

interface Placed extends PagePlace {
  concept: Concept;
  entity: { name: string; type: EntityType } | undefined;
}

export function planImport(wiki: Wiki, { texts: raw, otherFiles }: BundleFiles, bundleName: string): ImportPlan {
  const plan: ImportPlan = { pages: [], skipped: [], warnings: [] };
  const texts = new Map([...raw].map(([path, text]) => [path, text && redactSecrets(text)]));
  const read = [...texts].filter(([path]) => !isReserved(path)).map(([path, text]) => conceptOf(path, text));
  const concepts = read.filter((concept) => "fields" in concept);
  for (const concept of concepts) checkSourcePaths(concept);
  const sources = broughtSources(wiki, concepts, texts);
  const mirrors = new Set([...sources.values()].map(({ path }) => path));
  for (const one of read)
    if ("fault" in one && !mirrors.has(one.path)) plan.warnings.push(`${one.path} is left out: ${one.fault}.`);
  for (const [cited, { id }] of sources) {
    if (id !== cited)
      plan.warnings.push(
        `Another source is called ${cited} here, or Windows reserves that name, so the bundle's is restored as ${id}.`,
      );
  }
  if (otherFiles.length > 0)
    plan.warnings.push(
      `Only Markdown is imported, which leaves out ${plural(otherFiles.length, "file")}, such as ${otherFiles[0]}.`,
    );
  const version = textOf(readFrontMatter(texts.get("index.md") ?? "").data.okf_version) ?? "0.2";
  if (version !== "0.1" && version !== "0.2")
    plan.warnings.push(`The bundle is of version ${oneLine(version, 20)}, and is read as 0.2.`);

  const profile = loadProfile(wiki);
  const placed = concepts
    .filter(({ path, fields }) => !mirrors.has(path) && !isFolderPage(fields))
    .map((concept) => place(concept, profile));
  const idOf = ({ directory, slug }: PagePlace): string => foldedPath(`${directory}/${slug}`);
  const live = new Set(
    pageDirectories(wiki).flatMap((directory) => pageSlugs(wiki, directory).map((slug) => idOf({ directory, slug }))),
  );
  const waiting = new Set(readCandidates(wiki).map((candidate) => idOf(placeOf(candidate))));
  const firsts = new Map(
    placed
      .filter(({ concept }) => concept.body.trim() !== "")
      .reverse()
      .map((one) => [idOf(one), one]),
  );
  const convert = linkConverter(wiki, [...firsts.values()], [...sources.values()]);
  for (const one of placed) {
    const skip = (reason: SkippedPage["reason"]): unknown =>
      plan.skipped.push({ slug: one.slug, okfPath: one.concept.path, reason });
    if (one.concept.body.trim() === "") skip("invalid-page");
    else if (firsts.get(idOf(one)) !== one) skip("duplicate-in-bundle");
    else if (live.has(idOf(one))) skip("live-page");
    else if (waiting.has(idOf(one))) skip("pending-candidate");
    else {
      const page = pageOf(one, convert(one), sources, bundleName);
      const problems = one.entity ? typedPageProblems(wiki, one.entity.type, one.slug, page.text) : [];
      if (problems.length > 0) skip("invalid-page");
      else plan.pages.push(page);
      const notes = problems.length > 0 ? problems : page.cautions;
      if (notes.length > 0) plan.warnings.push(`${page.okfPath}: ${notes.join(" ")}`);
    }
  }
  return plan;
}

function conceptOf(path: string, text: string | undefined): Concept | { path: string; fault: string } {
  if (text === undefined) return { path, fault: "it is not text" };
  const frontMatter = readFrontMatter(text);
  const { data, bodyStart, problem, unread } = frontMatter;
  if (problem && unread !== "")
    return { path, fault: `its front matter is broken on line ${problem.line} (${problem.message})` };
  const spelled = (key: string): string => (OKF_KEYS.has(key.toLowerCase()) ? key.toLowerCase() : key);
  const fields = Object.fromEntries(Object.entries(data).map(([key, value]) => [spelled(key), value]));
  if (textOf(fields.type) === undefined) return { path, fault: 'it has no "type"' };
  return { path, fields, body: text.slice(bodyStart), isDraft: isDraft(frontMatter) };
}

/** A typed page goes to its type if the profile here has it, and is a concept otherwise. */
function place(concept: Concept, profile: Profile | undefined): Placed {
  const { path, fields } = concept;
  const { entityType, pageDirectory } = recordIn(fields, COMPILER_KEY);
  const name = textOf(entityType) ?? "";
  const type = ownValue(profile?.entities, name);
  if (type) {
    const slug = slugOfPath(path.startsWith(`${name}/`) ? path.slice(name.length + 1) : path);
    return { concept, entity: { name, type }, directory: directoryOfType(type), slug };
  }
  const isQuery = pageDirectory === "queries" || (pageDirectory !== "concepts" && path.startsWith("queries/"));
  return { concept, entity: undefined, directory: isQuery ? "queries" : "concepts", slug: slugOfPath(path) };
}

/** A link to another concept becomes a wikilink, or a path if it has what a wikilink cannot hold. Others stay. */
function linkConverter(wiki: Wiki, placed: Placed[], sources: BroughtSource[]): (from: Placed) => string {
  const byPath = new Map(placed.map((one) => [one.concept.path, one]));
  const bySlug = groupBy(placed, ({ slug }) => slug);
  const restored = new Map(sources.map(({ path, id }) => [path, `${wiki.layout.sources}/${id}`]));
  return (from) => {
    const { path, fields, body } = from.concept;
    const own = isRecord(fields[COMPILER_KEY]) ? withoutCitationList(body) : body;
    return rewriteLinks(own, ({ kind, target, anchor, text, external, embed, hasTitle, isInTable }) => {
      if (kind === "wiki" || external || target === "") return undefined;
      const linked = joinPath(target.startsWith("/") ? "" : folderOf(path), target);
      const page = byPath.get(linked);
      const to = page ? pagePath(wiki, page) : restored.get(linked);
      if (to === undefined) return undefined;
      if (!page || !text?.trim() || anchor || embed || hasTitle || /[[\]|\\`\n]|^\s|\s$/.test(text))
        return { address: relativeAddress(pagePath(wiki, from), to, anchor) };
      const name = bySlug.get(page.slug)?.length === 1 ? page.slug : `${page.directory}/${page.slug}`;
      return { markdown: `[[${name}${isInTable ? "\\|" : "|"}${text}]]` };
    });
  };
}

function pageOf(
  { concept, entity, directory, slug }: Placed,
  converted: string,
  brought: Map<string, BroughtSource>,
  bundleName: string,
): PlannedPage {
  const { fields } = concept;
  const used = sourceIdsOf(concept).flatMap((cited) => {
    const source = brought.get(cited);
    return source ? { cited, ...source } : [];
  });
  const renamed = new Map(used.filter(({ cited, id }) => cited !== id).map(({ cited, id }) => [cited, id]));
  const body = tidyBody(withSourcesRenamed(converted, renamed));
  const title =
    textOf(fields.title) ?? slug.replaceAll("-", " ").replace(/(?<!\S)\p{Ll}/gu, (first) => first.toUpperCase());
  const listed = stringsOf(recordIn(fields, COMPILER_KEY).sources).filter((id) => !id.startsWith("okf:"));
  const sources = listed.map((id) => renamed.get(id) ?? id);
  const own = importedFields(concept, {
    title,
    body,
    sources,
    bundleName,
    isTyped: entity !== undefined,
    isDraft: concept.isDraft,
  });
  const expiry = textOf(fields.stale_after) ?? "";
  const cautions = [
    concept.isDraft && "It is a draft, and stays one.",
    own.archived === true && "It is deprecated, and is imported as archived.",
    expiry !== "" && Number.isNaN(Date.parse(expiry)) && 'Its "stale_after" is not a time, and has no effect.',
    Date.parse(expiry) <= Date.now() && `It has been stale since ${oneLine(expiry, 40)}.`,
  ];
  return {
    directory,
    slug,
    okfPath: concept.path,
    entityType: entity?.name,
    title,
    text: frontMatterOf(own) + body,
    newSources: Object.fromEntries(used.filter(({ isNew }) => isNew).map(({ id, text }) => [id, text])),
    cautions: cautions.filter((caution) => caution !== false),
  };
}
