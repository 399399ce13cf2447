// Several planes as one, so that one ranking weighs all their files with the same rarities.

import { distinct } from "../../model/collections.js";
import type { Relation } from "../../model/graph.js";
import type { Category, Section, SkippedFile } from "../../model/pages.js";
import { compareText } from "../../model/paths.js";
import type {
  AmbiguousLink,
  FileFilter,
  Handle,
  Link,
  Plane,
  PlaneTotals,
  Shortlist,
  StoredFile,
  StoredSymbol,
  UnresolvedCalls,
} from "../../store/plane.js";

import { type Member, type Owner, Part, pathsByMember } from "./part.js";

/** A member's files stand in a folder that is named after it, as if all were one repository. */
export class JoinedPlane implements Plane {
  private readonly parts: Part[];

  constructor(members: Member[]) {
    const owners: Owner[] = [];
    this.parts = members.map((member) => new Part(member, owners));
  }

  shortlist(...request: Parameters<Plane["shortlist"]>): Promise<Shortlist> {
    return this.shortlistAmong(undefined, ...request);
  }

  async shortlistAmong(
    among: readonly Handle[] | undefined,
    terms: Map<string, number>,
    filter: FileFilter,
    limit: number,
    paths?: string[],
  ): Promise<Shortlist> {
    const lists = await this.each(async (part) => {
      const own = { ...filter, without: filter.without && part.ownAmong(filter.without) };
      const list = await (among
        ? part.plane.shortlistAmong(part.ownAmong(among), terms, own, limit, paths)
        : part.plane.shortlist(terms, own, limit, paths));
      return [{ ...list, candidates: list.candidates.map(({ file, vector }) => ({ file: part.file(file), vector })) }];
    });
    const sum = (of: (list: Shortlist) => number): number => lists.reduce((total, list) => total + of(list), 0);
    const fileCount = sum((list) => list.fileCount);
    return {
      fileCount,
      averageTermCount: sum((list) => list.averageTermCount * list.fileCount) / Math.max(1, fileCount),
      frequencies: new Map([...terms.keys()].map((term) => [term, sum((list) => list.frequencies.get(term) ?? 0)])),
      candidates: lists.flatMap((list) => list.candidates),
    };
  }

  async dependents(files: Handle[]): Promise<Map<Handle, Handle[]>> {
    const entries = await this.byHandle(files, async (part, own) =>
      Array.from(await part.plane.dependents(own), ([file, others]): [Handle, Handle[]] => [
        part.handle(file),
        others.map(part.handle),
      ]),
    );
    return new Map(entries);
  }

  async termsStartingWith(prefix: string, without?: readonly Handle[]): Promise<string[]> {
    return distinct(
      await this.each((part) => part.plane.termsStartingWith(prefix, without && part.ownAmong(without))),
    ).sort();
  }

  async termsAmong(among: readonly Handle[], prefix: string): Promise<string[]> {
    return distinct(await this.each((part) => part.plane.termsAmong(part.ownAmong(among), prefix))).sort();
  }

  filesWithTerms(terms: string[], only?: "unanalysed"): Promise<StoredFile[]> {
    return this.filesOfAll((plane) => plane.filesWithTerms(terms, only));
  }

  files(paths: string[]): Promise<StoredFile[]> {
    return this.byPath(paths, async (part, own) => (await part.plane.files(own)).map(part.file));
  }

  filesUnder(folder: string, category?: Category): Promise<StoredFile[]> {
    return folder === ""
      ? this.filesOfAll((plane) => plane.filesUnder("", category))
      : this.byPath([folder], async (part, [own = ""]) => (await part.plane.filesUnder(own, category)).map(part.file));
  }

  filesEndingWith(tail: string): Promise<StoredFile[]> {
    return this.filesOfAll((plane) => plane.filesEndingWith(tail));
  }

  apiPages(spec?: string): Promise<StoredFile[]> {
    return spec === undefined
      ? this.each(async (part) => (await part.plane.apiPages()).map(part.file))
      : this.byPath([spec], async (part, [own]) => (await part.plane.apiPages(own)).map(part.file));
  }

  pagesKnownAs(key: string): Promise<StoredFile[]> {
    return this.filesOfAll((plane) => plane.pagesKnownAs(key));
  }

  sections(paths: string[]): Promise<Map<string, Section[]>> {
    return this.mapByPath(paths, (plane, own) => plane.sections(own));
  }

  texts(paths: string[]): Promise<Map<string, string>> {
    return this.mapByPath(paths, (plane, own) => plane.texts(own));
  }

  symbolsIn(paths: string[]): Promise<StoredSymbol[]> {
    return this.byPath(paths, async (part, own) => (await part.plane.symbolsIn(own)).map(part.symbol));
  }

  symbolsNamed(names: string[]): Promise<StoredSymbol[]> {
    return this.each(async (part) => (await part.plane.symbolsNamed(names)).map(part.symbol));
  }

  symbols(handles: Handle[]): Promise<StoredSymbol[]> {
    return this.byHandle(handles, async (part, own) => (await part.plane.symbols(own)).map(part.symbol));
  }

  links(nodes: Handle[], direction: "in" | "out", relations?: readonly Relation[]): Promise<Link[]> {
    return this.byHandle(nodes, async (part, own) =>
      (await part.plane.links(own, direction, relations)).map(part.link),
    );
  }

  ambiguousLinks(): Promise<AmbiguousLink[]> {
    return this.each(async (part) => (await part.plane.ambiguousLinks()).map(part.placed));
  }

  unresolvedCalls(name: string): Promise<UnresolvedCalls[]> {
    return this.each(async (part) => (await part.plane.unresolvedCalls(name)).map(part.placed));
  }

  async skipped(): Promise<SkippedFile[]> {
    return (await this.each(async (part) => (await part.plane.skipped()).map(part.placed))).sort(byPath);
  }

  async totals(): Promise<PlaneTotals> {
    const all = await this.each(async (part) => [await part.plane.totals()]);
    const sum = (of: (totals: PlaneTotals) => number | undefined): number =>
      all.reduce((total, each) => total + (of(each) ?? 0), 0);
    const categories = distinct(all.flatMap(({ apiPages }) => Object.keys(apiPages) as (keyof typeof apiPages)[]));
    return {
      apiPages: Object.fromEntries(categories.map((name) => [name, sum(({ apiPages }) => apiPages[name])])),
      symbols: sum(({ symbols }) => symbols),
      symbolTokens: sum(({ symbolTokens }) => symbolTokens),
      edges: sum(({ edges }) => edges),
    };
  }

  private async each<Item>(ask: (part: Part) => Promise<Item[]>): Promise<Item[]> {
    return (await Promise.all(this.parts.map(ask))).flat();
  }

  private async filesOfAll(ask: (plane: Plane) => Promise<StoredFile[]>): Promise<StoredFile[]> {
    return (await this.each(async (part) => (await ask(part.plane)).map(part.file))).sort(byPath);
  }

  private byPath<Item>(paths: string[], ask: (part: Part, own: string[]) => Promise<Item[]>): Promise<Item[]> {
    const groups = pathsByMember(paths);
    return this.each(async (part) => {
      const own = groups.get(part.name);
      return own ? ask(part, [...own.keys()]) : [];
    });
  }

  private async mapByPath<Value>(
    paths: string[],
    ask: (plane: Plane, own: string[]) => Promise<Map<string, Value>>,
  ): Promise<Map<string, Value>> {
    const entries = await this.byPath(paths, async (part, own) =>
      Array.from(await ask(part.plane, own), ([path, value]): [string, Value] => [part.path(path), value]),
    );
    return new Map(entries);
  }

  private byHandle<Item>(handles: Handle[], ask: (part: Part, own: Handle[]) => Promise<Item[]>): Promise<Item[]> {
    return this.each(async (part) => {
      const own = part.ownAmong(handles);
      return own.length > 0 ? ask(part, own) : [];
    });
  }
}

function byPath(a: { path: string }, b: { path: string }): number {
  return compareText(a.path, b.path);
}
