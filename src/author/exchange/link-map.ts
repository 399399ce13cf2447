// Where each link of an exported page leads in the bundle.
import { slug as anchorOf } from "github-slugger";
import { linkResolver } from "../../formats/link-targets.js";
import type { Addressing } from "../../formats/okf/listings.js";
import { importedPath } from "../../formats/okf/page-fields.js";
import {
  linkText,
  type Rewritten,
  relativeAddress,
  rewriteLinks,
  type WrittenLink,
} from "../../formats/rewrite-links.js";
import { cached, groupBy } from "../../model/collections.js";
import { folderOf, joinPath, nameOf } from "../../model/paths.js";
import type { ExportedPage } from "./contents.js";

export interface Places {
  address: Addressing;
  /** The bundle's file for each exported file or folder of the project. */
  inBundle: Map<string, string>;
  /** The bundle's folder from the root, if a link may lead out of it to the project's own files. */
  folder: string | undefined;
  /** The files that such a link may lead to. */
  projectFiles: Set<string>;
}

type Resolver = (target: string) => ExportedPage | undefined;

export class LinkMap {
  readonly places: Places;
  private readonly amongCompiled: Resolver;
  private readonly amongAll: Resolver;
  private readonly byFolder: Map<string, ExportedPage[]>;
  private readonly neighbours = new Map<string, Resolver>();
  private readonly byName: Map<string, string[]>;

  constructor(pages: ExportedPage[], places: Places) {
    this.places = places;
    this.amongCompiled = linkResolver(pages.filter(({ isCompiled }) => isCompiled));
    this.amongAll = linkResolver(pages);
    this.byFolder = groupBy(pages, ({ path }) => folderOf(path));
    this.byName = groupBy(places.projectFiles, nameOf);
  }

  /** From a file of the bundle to the page of a file of the project. */
  toPage(from: string, path: string, anchor?: string): string | undefined {
    const to = this.places.inBundle.get(path);
    return to === undefined ? undefined : this.places.address(from, to, anchor);
  }

  /** From a file of the bundle to the project's file itself, in the form of lines that GitHub knows. */
  toOriginal(from: string, path: string, start?: number, end = start): string | undefined {
    const { folder, projectFiles } = this.places;
    const lines = start === undefined ? undefined : end === start ? `L${start}` : `L${start}-L${end}`;
    return folder !== undefined && projectFiles.has(path)
      ? relativeAddress(`${folder}/${from}`, path, lines)
      : undefined;
  }

  bodyOf(page: ExportedPage, from: string): string {
    return rewriteLinks(page.shownBody, (link) => {
      if (link.external) return undefined;
      return link.kind === "wiki" ? this.wikilink(page, from, link) : this.pathLink(page, from, link);
    });
  }

  /** One that leads nowhere stays as it is, which reads as text. */
  private wikilink(page: ExportedPage, from: string, { target, anchor, text, embed }: WrittenLink): Rewritten {
    const folder = folderOf(page.path);
    const nearest = page.isCompiled
      ? this.amongCompiled
      : cached(this.neighbours, folder, () => linkResolver(this.byFolder.get(folder) ?? []));
    const found = target === "" ? page : (nearest(target) ?? this.amongAll(target) ?? this.amongAll(nameOf(target)));
    const heading = anchor && !anchor.startsWith("^") ? anchorOf(anchor) : undefined;
    const address = found && this.toPage(from, found.path, heading);
    if (address) return { markdown: `[${text ?? linkText(target === "" ? (anchor ?? "") : found.title)}](${address})` };
    const [attachment] = this.byName.get(nameOf(target)) ?? [];
    const original = attachment && this.toOriginal(from, attachment);
    return original ? { markdown: `${embed ? "!" : ""}[${linkText(nameOf(target))}](${original})` } : undefined;
  }

  /** One that leads nowhere, or to what is withheld, becomes its text. An imported page's stays as it came. */
  private pathLink(page: ExportedPage, from: string, { target, anchor, text, embed }: WrittenLink): Rewritten {
    if (target === "") return undefined;
    const path = joinPath(target.startsWith("/") ? "" : folderOf(page.path), target.replaceAll("\\", "/"));
    const lines = /^L(\d+)(?:-L?(\d+))?$/.exec(anchor ?? "");
    const original = this.toOriginal(from, path, ...(lines ? [Number(lines[1]), Number(lines[2] ?? lines[1])] : []));
    const bundled = [path, `${path}.md`]
      .map((each) => this.toPage(from, each, lines ? undefined : anchor))
      .find(Boolean);
    const address = embed || lines ? (original ?? bundled) : (bundled ?? original);
    if (address) return { address };
    return text === undefined || importedPath(page) !== undefined ? undefined : { markdown: text };
  }
}
