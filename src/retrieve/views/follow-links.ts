// Which file a link reaches, by the linker's own rules. The index keeps each line's edges, but not which link made which.
import type { DocumentTies } from "../../extract/ties.js";
import { FileFinder, type Files, type Found } from "../../indexer/ties/page-finder.js";
import { nameOfDocument, pageKey } from "../../model/page-names.js";
import type { Plane, StoredFile } from "../../store/plane.js";
import { NAMESPACE_MARK } from "../namespaces/part.js";

/** The index holds no such files, so it cannot tell whether a link to one is dead. */
export const ATTACHMENT = /\.(?:png|jpe?g|gif|webp|avif|svg|pdf|mp[34]|mov|webm|wav|canvas)$/i;

export type WrittenLink = DocumentTies["links"][number];
type Directory = Pick<Plane, "files" | "pagesKnownAs" | "filesEndingWith">;

export function followLinks(plane: Directory, from: string, links: WrittenLink[]): Promise<Found[]> {
  return askFinder(
    plane,
    links.map((link) => ({ from, ask: (finder) => finder.linked(link) })),
  );
}

/** The finder cannot wait for a plane, so each question is put again until all that it looks up has been read. */
export async function askFinder<Answer>(
  plane: Directory,
  questions: { from: string; ask(finder: FileFinder): Answer }[],
): Promise<Answer[]> {
  const files = new FilesRead(plane);
  const answers: Answer[] = [];
  for (let open = [...questions.entries()]; open.length > 0; await files.readWanted()) {
    open = open.filter(([at, { from, ask }]) => {
      files.isLacking = false;
      answers[at] = ask(new FileFinder(files, from));
      return files.isLacking;
    });
  }
  return answers;
}

/** What it has not read yet counts as absent, and is noted as wanted. */
class FilesRead implements Files {
  isLacking = false;
  private readonly paths = new Map<string, boolean>();
  private readonly lists = new Map<string, string[]>();
  private readonly wantedPaths = new Set<string>();
  private readonly wantedLists = new Map<string, () => Promise<StoredFile[]>>();

  constructor(private readonly plane: Directory) {}

  has(path: string): boolean {
    const isThere = this.paths.get(path);
    if (isThere !== undefined) return isThere;
    this.wantedPaths.add(path);
    this.isLacking = true;
    return false;
  }

  pathsOffering(key: string): string[] {
    return this.list(key, () => this.plane.pagesKnownAs(key));
  }

  endingWith(tail: string): string[] {
    // A page is found by its name, which spares a look at every path.
    const paths = /\.mdx?$/i.test(tail)
      ? this.pathsOffering(pageKey.stem(nameOfDocument(tail)))
      : this.list(`/${tail}`, () => this.plane.filesEndingWith(tail));
    return paths.filter((path) => `/${path}`.endsWith(`/${tail}`));
  }

  remember<Value>(_key: string, compute: () => Value): Value {
    return compute();
  }

  async readWanted(): Promise<void> {
    const paths = [...this.wantedPaths];
    for (const path of paths) this.paths.set(path, false);
    for (const { path } of paths.length > 0 ? await this.plane.files(paths) : []) this.paths.set(path, true);
    for (const [key, read] of this.wantedLists) {
      // No link leads from one plane into another.
      const own = (await read()).map(({ path }) => path).filter((path) => !NAMESPACE_MARK.test(path));
      this.lists.set(key, own);
    }
    this.wantedPaths.clear();
    this.wantedLists.clear();
  }

  /** Paths are read all at once, but each list costs a call, so none is wanted that an earlier answer may spare. */
  private list(key: string, read: () => Promise<StoredFile[]>): string[] {
    const paths = this.lists.get(key);
    if (paths) return paths;
    if (!this.isLacking) this.wantedLists.set(key, read);
    this.isLacking = true;
    return [];
  }
}
