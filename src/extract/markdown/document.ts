// What a document says about itself and others, whatever its markup. Lines count from 1, front matter included.
import type { Section } from "../../model/pages.js";

export interface Link {
  /** `path`: `[text](target)`, a reference link or an HTML attribute. `wiki`: `[[target]]`. */
  kind: "path" | "wiki";
  /** Without anchor or query, and with `%20` decoded; "" for a link within the page. A URL is kept whole. */
  target: string;
  anchor: string | undefined;
  /** What follows `|` in a wikilink. */
  label: string | undefined;
  /** An image or a transclusion. */
  embed: boolean;
  /** Has a scheme, or starts with `//`. */
  external: boolean;
  line: number;
}

export interface CodeSpan {
  text: string;
  line: number;
  /** Whether it is in the text of a link, which then says what it means. */
  linked: boolean;
}

export interface Fence {
  /** The first word after the fence, lower-cased; "" if there is none, and for indented code. */
  language: string;
  text: string;
  /** The line of the first line of `text`. */
  line: number;
}

export interface Tag {
  name: string;
  line: number;
}

export interface DeclaredRelation {
  rel: string;
  /** An id, slug, path or `[[wikilink]]`, as written. */
  target: string;
  line: number;
}

export interface Body {
  sections: Section[];
  links: Link[];
  codeSpans: CodeSpan[];
  fences: Fence[];
  tags: Tag[];
  /** The files that its `^[file:7-9]` marks name. */
  cited: { file: string; line: number }[];
}
