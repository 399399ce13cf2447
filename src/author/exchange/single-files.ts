// The exports that are one file: llms.txt, llms-full.txt and wiki.json.
import { fieldOf } from "../../extract/markdown/front-matter.js";
import { readCitations } from "../../formats/citations.js";
import { textOf } from "../../formats/fields.js";
import { closeOpenBlock } from "../../formats/headings.js";
import { asInline } from "../../formats/inert-text.js";
import { unlessEmpty } from "../../formats/okf/document.js";
import { addressOf, linkText } from "../../formats/rewrite-links.js";
import { slugOf } from "../../formats/slug.js";
import { readWikilinks } from "../../formats/wiki-text.js";
import { distinct, groupBy } from "../../model/collections.js";
import type { JsonExport, JsonPage } from "../../model/exchange.js";
import { compareText } from "../../model/paths.js";
import { sha256 } from "../../text/hash.js";
import { plural } from "../../text/lines.js";
import type { Contents, ExportedPage } from "./contents.js";

const SECTIONS = new Map([
  ["concepts", "Concepts"],
  ["queries", "Saved Queries"],
  ["", "Documents"],
]);

/** As llmstxt.org has it: a title, a quoted summary, and lists of links. They are paths from the project's root. */
export function renderLlmsText(name: string, pages: ExportedPage[]): string {
  const sections = sectionsOf(pages).map(([heading, listed]) => {
    const rows = listed.map(
      ({ title, path, summary }) =>
        `- [${linkText(title)}](${addressOf(path)})${summary && `: ${asInline(summary)}`}\n`,
    );
    return `## ${heading}\n\n${rows.join("")}`;
  });
  return [headOf(name, pages), ...sections].join("\n");
}

export function renderLlmsFullText(name: string, pages: ExportedPage[]): string {
  const blocks = sectionsOf(pages)
    .flatMap(([, listed]) => listed)
    .map(({ title, path, summary, shownBody }) => {
      const parts = [
        `---\n\n## ${asInline(title)}`,
        summary && `> ${asInline(summary)}`,
        `Source: ${asInline(path)}`,
        closeOpenBlock(shownBody),
      ];
      return `${parts.filter(Boolean).join("\n\n")}\n`;
    });
  return [headOf(name, pages), ...blocks].join("\n");
}

export function jsonExportOf({ pages: all, standings }: Contents, projectId: string | undefined): JsonExport {
  const pages = all.map((page): JsonPage => {
    const { title, slug, directory, path, summary, sources, tags, shownBody: body, entity } = page;
    const text = (key: string): string | undefined => textOf(fieldOf(page.fields, key));
    return {
      ...{ title, slug, pageDirectory: directory, path, summary, sources, tags },
      createdAt: text("createdAt"),
      updatedAt: text("updatedAt") ?? text("createdAt"),
      links: distinct(readWikilinks(body).map(({ target }) => slugOf(target))),
      body,
      kind: page.kind,
      ...(entity && { entityType: entity.name, fields: page.fields }),
      advisoryConfidence: page.confidence,
      provenanceState: text("provenanceState"),
      contradictedBy: unlessEmpty(page.contradictedBy),
      citations: readCitations(body),
      aliases: unlessEmpty(page.aliases),
      freshnessStatus: standings.freshnessOf(page),
      contradicted: page.contradictedBy.length > 0,
      archived: page.isArchived,
      contentHash: sha256(body),
      sourceHashes: sources.flatMap((id) => standings.state.sources.get(id)?.hash || []),
      modelId: text("modelId"),
      promptVersion: text("promptVersion"),
    };
  });
  const exportedAt = new Date().toISOString();
  return {
    schemaVersion: 1,
    exportedAt,
    pageCount: pages.length,
    ...(projectId !== undefined && { projectId }),
    pages,
  };
}

function headOf(name: string, pages: ExportedPage[]): string {
  return `# ${asInline(name)}\n\n> ${plural(pages.length, "page")} of this project's wiki and documents.\n`;
}

function sectionsOf(pages: ExportedPage[]): [heading: string, pages: ExportedPage[]][] {
  const order = (directory: string): string =>
    directory === "" ? "3" : SECTIONS.has(directory) ? `1${directory}` : `2${directory}`;
  return [...groupBy(pages, ({ directory }) => directory)]
    .sort(([a], [b]) => compareText(order(a), order(b)))
    .map(([directory, listed]) => [
      SECTIONS.get(directory) ?? asInline(directory.replace(/^./, (first) => first.toUpperCase())),
      listed,
    ]);
}
