// The keys under which a page is found without its path, by a link or by someone who asks for it.
import { stemOf } from "./paths.js";

const DOCUMENT_SUFFIX = /\.(?:mdx?|markdown|org|rst)$/i;

export const pageKey = {
  id: (id: string): string => `id ${id.replace(DOCUMENT_SUFFIX, "").toLowerCase()}`,
  stem: (name: string): string => `stem ${foldName(name)}`,
  /** Of a reStructuredText file, which takes no name from a Markdown page. */
  rstStem: (name: string): string => `stem .rst ${foldName(name)}`,
  alias: (name: string): string => `alias ${foldName(name)}`,
  title: (name: string): string => `title ${foldName(name)}`,
  tag: (name: string): string => `tag ${name.normalize("NFC").toLowerCase()}`,
  /** An operation or schema, by its row's path. */
  apiPage: (path: string): string => `api ${path}`,
  /** The same by `GET /pets/{id}`, whatever the parameters are called, or by its operation id or schema name. */
  apiName: (name: string): string => `api-name ${name.replace(/\{[^{}/]*\}|(?<=\/):\w+|<[^<>/]*>/g, "{}")}`,
  /** A spec, by another file that it refers to. */
  reader: (path: string): string => `reads ${path}`,
};

/** The keys that a name may stand for, the surest first and some twice. Most links need only the first. */
export function* keysOfName(written: string): Generator<string> {
  const name = written.replace(DOCUMENT_SUFFIX, "");
  for (const keyOf of [pageKey.stem, pageKey.id, pageKey.alias, pageKey.title]) yield keyOf(name);
  // A compiled wiki names a page's file after its title, without the punctuation.
  yield pageKey.stem(name.replace(/[^\p{L}\p{N}\p{M}\s/-]/gu, ""));
  if (name === written) yield pageKey.rstStem(name);
}

/** Logseq writes the `/` of a page's name as `___` or `%2F` in its file's. */
export function nameOfDocument(path: string): string {
  return stemOf(path).replace(/___|%2F/gi, "/");
}

/** Letter case and the way that words are joined tell no names apart. */
export function foldName(name: string): string {
  return name
    .normalize("NFC")
    .toLowerCase()
    .replace(/[\s_-]+/g, "-")
    .replace(/^-|-$/g, "");
}
