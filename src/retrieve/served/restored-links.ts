// The edges that served pages would have if no draft claimed an id, an alias or a title.
import type { FileFinder, Found } from "../../indexer/ties/page-finder.js";
import { addTo, cached, groupBy } from "../../model/collections.js";
import type { Provenance, Relation } from "../../model/graph.js";
import { foldName, nameOfDocument, pageKey } from "../../model/page-names.js";
import type { Link, StoredFile } from "../../store/plane.js";
import { askFinder, type WrittenLink } from "../views/follow-links.js";
import type { ShownPage, View } from "./view.js";
import { linkKey, type RestoredLinks } from "./withholding-plane.js";

/** A link, or a value in front matter. */
interface Tie {
  source: StoredFile;
  target: string;
  line: number;
  rel: Relation;
  isDeclared: boolean;
  find(finder: FileFinder): Found;
}

const STRENGTH: Provenance[] = ["inferred", "extracted", "asserted"];
/** Most files are the same objects after an edit. */
const foldedNames = new WeakMap<StoredFile, string>();

export async function restoredLinks(view: View): Promise<RestoredLinks> {
  const { catalogue, wholePlane } = view;
  const restored: RestoredLinks = { in: new Map(), out: new Map(), dependents: new Map(), settled: new Set() };
  const ties = await tiesInDoubt(view);
  if (ties.length === 0) return restored;
  const found = await followPastDrafts(view, ties);
  const sources = [...new Set(ties.map(({ source }) => source.handle))];
  const stored = new Map((await wholePlane.links(sources, "out")).map((link) => [linkKey(link), link]));
  const edges = new Map<string, [source: StoredFile, link: Link]>();
  for (const [at, { source, target, line, rel, isDeclared }] of ties.entries()) {
    const { paths, isGuess } = found[at] as Found;
    if (paths.length < 2) restored.settled.add(`${source.path}\0${target}`);
    const page = catalogue.document(paths[0] ?? "");
    if (!page || page === source || !catalogue.shows(page.path) || (isDeclared && paths.length > 1)) continue;
    const provenance = isDeclared ? "asserted" : isGuess || paths.length > 1 ? "inferred" : "extracted";
    const link: Link = { near: source.handle, ...farEnd(page), rel, provenance, lines: [line] };
    const known = edges.get(linkKey(link))?.[1] ?? stored.get(linkKey(link));
    if (!known) addTo(restored.dependents, page.handle, source.handle);
    edges.set(linkKey(link), [source, known ? merged(known, link) : link]);
  }
  for (const [source, link] of edges.values()) {
    addTo(restored.out, link.near, link);
    addTo(restored.in, link.far, { ...link, near: link.far, ...farEnd(source) });
  }
  return restored;
}

/** Those on a line that leads to a draft, or that names more than one page. */
async function tiesInDoubt(view: View): Promise<Tie[]> {
  const { catalogue, wholePlane } = view;
  const drafts = [...catalogue.withheld.paths].flatMap((path) => catalogue.document(path) ?? []).filter(isDraft);
  if (drafts.length === 0) return [];
  const toDrafts = await wholePlane.links(
    drafts.map(({ handle }) => handle),
    "in",
  );
  const places = groupBy(
    [...toDrafts.map(({ farPath, lines }) => ({ path: farPath, lines })), ...(await wholePlane.ambiguousLinks())],
    ({ path }) => path,
  );
  const fileNames = new Set([...catalogue.pages, ...drafts].map(foldedNameOf));
  // A file's name comes before all other names, so no draft can have taken a link that gives one.
  const mayBeTaken = ({ target, isDeclared }: Tie): boolean => isDeclared || !fileNames.has(foldName(target));
  return (await view.pagesAt([...places.keys()])).flatMap((page) =>
    tiesOn(page, new Set(places.get(page.file.path)?.flatMap(({ lines }) => lines))).filter(mayBeTaken),
  );
}

function foldedNameOf(file: StoredFile): string {
  return cached(foldedNames, file, () => foldName(nameOfDocument(file.path)));
}

function tiesOn({ file: source, facts }: ShownPage, lines: Set<number>): Tie[] {
  const written = (link: WrittenLink): Omit<Tie, "find"> => ({
    source,
    target: link.target,
    line: link.line,
    rel: link.embed ? "embeds" : "references",
    isDeclared: false,
  });
  return [
    ...facts.links
      .filter(([, { line }]) => lines.has(line))
      .map(([, link]): Tie => ({ ...written(link), find: (finder) => finder.linked(link) })),
    ...(source.tags ?? [])
      .filter(([, line]) => lines.has(line))
      .map(
        ([target, line]): Tie => ({
          ...written({ kind: "wiki", target, line, label: undefined, embed: false }),
          find: (finder) => finder.tagLinks([[target, line]]).map((link) => finder.linked(link))[0] ?? { paths: [] },
        }),
      ),
    ...facts.relations
      .filter(({ line }) => lines.has(line))
      .map(
        ({ rel, target, line }): Tie => ({
          source,
          target,
          line,
          rel: rel === "about" ? "mentions" : rel,
          isDeclared: true,
          find: (finder) => ({ paths: finder.declaredFiles(target) }),
        }),
      ),
  ];
}

/** A draft keeps its path and its file's name, so a link by either still leads to it. */
function followPastDrafts({ catalogue, wholePlane }: View, ties: Tie[]): Promise<Found[]> {
  const isMute = (file: StoredFile): boolean => isDraft(file) && !catalogue.shows(file.path);
  return askFinder(
    {
      files: (paths) => wholePlane.files(paths),
      filesEndingWith: (tail) => wholePlane.filesEndingWith(tail),
      pagesKnownAs: async (key) =>
        (await wholePlane.pagesKnownAs(key)).filter((file) => key.startsWith(pageKey.stem("")) || !isMute(file)),
    },
    ties.map(({ source, find }) => ({ from: source.path, ask: find })),
  );
}

function isDraft({ draft }: StoredFile): boolean {
  return draft === true;
}

function farEnd({ handle, path, category, role }: StoredFile): Omit<Link, "near" | "rel" | "provenance" | "lines"> {
  return {
    far: handle,
    farPath: path,
    farCategory: category,
    farKey: undefined,
    farIsTest: role === "test",
    farEnclosing: undefined,
  };
}

function merged(a: Link, b: Link): Link {
  const { provenance } = STRENGTH.indexOf(a.provenance) < STRENGTH.indexOf(b.provenance) ? b : a;
  return { ...a, provenance, lines: [...new Set([...a.lines, ...b.lines])].sort((x, y) => x - y) };
}
