// Where a document's links lead, as GitHub, the site generators and the vault apps would each have it.
import { wikilink, wikilinksIn } from "../../extract/markdown/links.js";
import type { DocumentTies } from "../../extract/ties.js";
import type { NodeRef } from "../../model/graph.js";
import { foldName, keysOfName, pageKey } from "../../model/page-names.js";
import { folderOf, foldersAbove, joinPath, nameOf, stemOf, suffixOf } from "../../model/paths.js";
import type { Catalog } from "../link/catalog.js";
import { mentioned } from "./mentioned.js";

const PAGE_SUFFIXES = [".md", ".mdx", ".rst", ".txt"];
const FOLDER_PAGES = ["index.md", "index.mdx", "README.md", "_index.md"];
const DENDRON = "dendron.yml";
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const JOURNAL_DAY = /^([a-z]{3})[a-z]* (\d\d?)(?:st|nd|rd|th)?, (\d{4})$/i;

/** All that it takes to follow a link. */
export type Files = Pick<Catalog, "has" | "pathsOffering" | "endingWith" | "remember">;

export interface Found {
  /** More than one if the link is ambiguous, with the likeliest first. */
  paths: readonly string[];
  isGuess?: boolean;
}

export class FileFinder<Known extends Files = Files> {
  protected readonly catalog: Known;
  protected readonly path: string;
  private readonly folders: string[];

  constructor(catalog: Known, path: string) {
    this.catalog = catalog;
    this.path = path;
    this.folders = foldersAbove(path);
  }

  linked({ kind, target, label }: DocumentTies["links"][number]): Found {
    if (kind === "path") return this.byPath(target.replaceAll("\\", "/"));
    // Dendron puts the label first, and may name the vault.
    const written = label !== undefined && this.isBelow(DENDRON) ? label.replace(/#.*/s, "") : target;
    return { paths: this.byName(written.replace(/^dendron:\/\/[^/]*\//, "")) };
  }

  /** The files that a value in front matter names: by a page's id, a wikilink, a path or a slug. */
  declaredFiles(written: string): readonly string[] {
    const [link] = wikilinksIn(written, 0);
    if (link) return this.linked(link).paths;
    const [, kind, rest = ""] = /^(?:(file|sym|api):)?(.*)$/s.exec(written) ?? [];
    if (kind === "api") return this.catalog.pathsOffering(pageKey.apiPage(rest));
    if (kind === "sym") return [];
    const file = [rest, rest.replace(/#[^#]*$/, "")].find((path) => this.catalog.has(path));
    if (file !== undefined || kind === "file") return file === undefined ? [] : [file];
    const byId = this.nearest(this.catalog.pathsOffering(pageKey.id(rest)));
    return byId.length > 0 ? byId : this.byName(rest);
  }

  /** A page about code cites by the path from the root, and any other compiled page by the path under the sources folder. */
  cited(file: string): Found {
    const bases =
      nameOf(this.folders[0] ?? "") === "code" ? [""] : this.folders.map((folder) => joinPath(folder, "sources"));
    const exact = bases.map((base) => joinPath(base, file)).find((path) => this.catalog.has(path));
    if (exact !== undefined || bases[0] === "" || suffixOf(file) !== ".md")
      return { paths: exact === undefined ? [] : [exact] };
    // The linker knows no settings, and the sources folder may have another name.
    const paths = this.catalog.endingWith(file).filter((path) => folderOf(path) !== this.folders[0]);
    return { paths: paths.length === 1 ? paths : [], isGuess: true };
  }

  /** In Logseq a tag is a link to the page of that name. */
  tagLinks(tags: DocumentTies["tags"]): DocumentTies["links"] {
    return tags.length > 0 && this.isBelow("logseq/config.edn")
      ? tags.map(([name, line]) => wikilink(name, line, false))
      : [];
  }

  /** In Dendron `a.b.c.md` is a child of `a.b.md`, or of `a.md` if there is none. */
  dendronParent(): string | undefined {
    const segments = stemOf(this.path).split(".");
    if (segments.length < 2 || !this.isBelow(DENDRON)) return undefined;
    return segments
      .slice(1)
      .map((_, dropped) => joinPath(folderOf(this.path), `${segments.slice(0, -1 - dropped).join(".")}.md`))
      .find((path) => this.catalog.has(path));
  }

  private isBelow(marker: string): boolean {
    return this.folders.some((folder) => this.catalog.has(joinPath(folder, marker)));
  }

  private byPath(target: string): Found {
    // The root of a site or a vault may be any folder above the page.
    const bases = target.startsWith("/") ? this.folders : this.folders.slice(0, 1);
    const exact = this.firstAt(bases, target.replace(/^\/+(?=.)/, ""));
    if (exact !== undefined) return { paths: [exact] };
    // Obsidian and Quartz also take a path from the vault's root, or a bare name.
    const paths = /^\.{0,2}\//.test(target) || suffixOf(target) !== ".md" ? [] : this.byName(target);
    return { paths: paths.length === 1 ? paths : [], isGuess: true };
  }

  private firstAt(bases: string[], target: string): string | undefined {
    const page = target.replace(/\.html?$/, "");
    for (const base of bases) {
      const path = joinPath(base, target);
      if (this.catalog.has(path)) return path;
      if (/\.(?:md|png|jpe?g|gif|svg|webp|pdf)$/i.test(path)) continue;
      // Normalised once, and not for each candidate. The stand-in suffix keeps a final "/" or ".." as written.
      const stem = joinPath(base, `${page}.x`).slice(0, -2);
      const folder = page === target ? path : joinPath(base, page);
      const inside = folder === "" ? "" : `${folder}/`;
      const found = [
        ...PAGE_SUFFIXES.map((suffix) => stem + suffix),
        ...FOLDER_PAGES.map((name) => inside + name),
      ].find((candidate) => this.catalog.has(candidate));
      if (found !== undefined) return found;
    }
    return undefined;
  }

  private byName(name: string): readonly string[] {
    if (name.includes("/")) {
      const exact = this.firstAt(name.startsWith(".") ? this.folders.slice(0, 1) : this.folders, name);
      if (exact !== undefined) return [exact];
    }
    const named = this.catalog.remember(`pages\0${name}`, () => this.knownAs(journalName(name) ?? name));
    if (named.length > 0) return this.nearest(named, name);
    const tail = joinPath(name);
    if (tail === "") return [];
    // What is left is the end of a path: a page's in any letter case, or another file's.
    const ending = foldName(`/${tail.replace(/\.mdx?$/i, "")}`);
    const endingSo = (key: string): string[] =>
      this.catalog
        .pathsOffering(key)
        .filter((path) => foldName(`/${joinPath(folderOf(path), stemOf(path))}`).endsWith(ending));
    const markdown = endingSo(pageKey.stem(nameOf(tail).replace(/\.mdx?$/i, "")));
    const pages = markdown.length > 0 ? markdown : endingSo(pageKey.rstStem(nameOf(tail)));
    return this.nearest(pages.length > 0 ? pages : suffixOf(tail) === "" ? [] : this.catalog.endingWith(tail));
  }

  private knownAs(name: string): readonly string[] {
    for (const key of keysOfName(name)) {
      const paths = this.catalog.pathsOffering(key);
      if (paths.length > 0) return paths;
    }
    return [];
  }

  /** A page of exactly that name wins, then one beside this page or in a folder above it. */
  private nearest(paths: readonly string[], name?: string): readonly string[] {
    if (paths.length < 2) return paths;
    const exact = paths.filter((path) => stemOf(path) === name);
    const candidates = exact.length > 0 ? exact : paths;
    // A compiled wiki's log names its pages, and stands as near to the sources that they are called after.
    const concepts = this.path === "log.md" ? candidates.filter((path) => nameOf(folderOf(path)) === "concepts") : [];
    if (concepts.length === 1) return concepts;
    for (const folder of this.folders) {
      const beside = candidates.filter((path) => folderOf(path) === folder);
      if (beside.length > 0) return beside;
      const below = candidates.filter((path) => folder === "" || path.startsWith(`${folder}/`));
      if (below.length > 0) return below.toSorted((a, b) => a.split("/").length - b.split("/").length);
    }
    return [];
  }
}

/** The linker's, which knows symbols too. */
export class PageFinder extends FileFinder<Catalog> {
  /** What a value in front matter names: files, or else a symbol. */
  declared(written: string): NodeRef[] {
    const paths = this.declaredFiles(written);
    if (paths.length > 0 || wikilinksIn(written, 0).length > 0 || /^(?:file|api):/.test(written))
      return paths.map((path) => ({ path }));
    if (written.startsWith("sym:")) return this.symbol(written.slice("sym:".length));
    const symbol = mentioned(this.catalog, this.path, { form: "name", text: written, isCode: true, lines: [] });
    return symbol ? [symbol.node] : [];
  }

  private symbol(id: string): NodeRef[] {
    const cuts = [...id.matchAll(/#/g)].slice(0, 8).map(({ index }) => index);
    return cuts
      .map((cut) => ({ path: id.slice(0, cut), key: id.slice(cut + 1) }))
      .filter((node) => this.catalog.hasSymbol(node));
  }
}

/** Logseq keeps the page `Jan 31st, 2024` in `2024_01_31.md`. */
function journalName(name: string): string | undefined {
  const [, monthName = "", day = "", year] = JOURNAL_DAY.exec(name) ?? [];
  const month = MONTHS.indexOf(monthName.toLowerCase()) + 1;
  return month > 0 ? `${year}_${String(month).padStart(2, "0")}_${day.padStart(2, "0")}` : undefined;
}
