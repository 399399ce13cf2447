// Citations against the files that they name: checked before publication, recorded, and followed afterwards.
import type { Baseline, CitedText } from "../../formats/baseline.js";
import { CitableText } from "../../formats/citable-text.js";
import {
  citationMark,
  citationText,
  distinctCitations,
  readCitationMarks,
  readCitations,
} from "../../formats/citations.js";
import { replaceSpans } from "../../formats/wiki-text.js";
import { indexableText, readBytes } from "../../indexer/read-source.js";
import { cached } from "../../model/collections.js";
import type { Citation } from "../../model/context-pack.js";
import { joinPath, nameOf } from "../../model/paths.js";
import type { CitationProblem, FollowedCitation } from "../../model/wiki.js";
import { STATE_FOLDERS } from "../../project/layout.js";
import { isSecretFileName } from "../../text/secrets.js";
import { MAX_SOURCE_BYTES } from "./sources.js";
import type { Wiki } from "./wiki.js";

const UNVERIFIED: Pick<FollowedCitation, "status" | "start" | "end"> = { status: "unverified" };

/**
 * Reads each file once, so make a new one when files may have changed. Pages in `code` cite the project's files by
 * their path from the root, and all others cite sources by their id.
 */
export class CitedFiles {
  private readonly wiki: Wiki;
  private readonly codePaths = new Map<string, string | undefined>();
  private readonly sourcePaths = new Map<string, string | undefined>();
  private readonly texts = new Map<string, CitableText | undefined>();

  /** `known` gives, by path from the root, texts that stand in for the disk's: what a model was shown, say. */
  constructor(wiki: Wiki, known: Iterable<readonly [path: string, text: string]> = []) {
    this.wiki = wiki;
    for (const [path, text] of known) this.texts.set(path, citable(Buffer.from(text)));
  }

  /** From the root. Undefined if a page of that folder cannot cite it. */
  pathOf(directory: string, file: string): string | undefined {
    return cached(directory === "code" ? this.codePaths : this.sourcePaths, file, () =>
      this.checkedPath(directory, file),
    );
  }

  private checkedPath(directory: string, file: string): string | undefined {
    if (joinPath(file) !== file || /^\.\.(?:\/|$)|[\\\0]/.test(file)) return undefined;
    if (directory !== "code") return `${this.wiki.layout.sources}/${file}`;
    // A page may come with a clone, and must not get us to copy out what is never indexed.
    const isPrivate = /(?:^|\/)\.git\//i.test(file) || isSecretFileName(nameOf(file));
    return isPrivate || STATE_FOLDERS.some((folder) => file.startsWith(`${folder}/`)) ? undefined : file;
  }

  /** Without its secrets. Undefined if it is gone or is no text. */
  textOf(directory: string, file: string): CitableText | undefined {
    const path = this.pathOf(directory, file);
    if (path === undefined) return undefined;
    return cached(this.texts, path, () => {
      const read = readBytes(this.wiki.root, path, MAX_SOURCE_BYTES);
      return read.kind === "read" ? citable(read.bytes) : undefined;
    });
  }

  /** What is wrong with each citation of a text. `allowed` narrows the files that it may cite. */
  check(directory: string, text: string, allowed?: ReadonlySet<string>): CitationProblem[] {
    return readCitationMarks(text).flatMap(({ citations, malformed, start: offset }) => [
      ...malformed.map((citation): CitationProblem => {
        const message = `"${citation}" is not a citation; write file.md, file.md:7 or file.md:7-9.`;
        return { citation, code: "malformed", message, offset };
      }),
      ...citations.flatMap((citation) => {
        const problem = this.problemOf(directory, citation, allowed);
        return problem ? { citation: citationText(citation), ...problem, offset } : [];
      }),
    ]);
  }

  /** The text without the entries that `check` finds fault with. A mark that loses all of them goes. */
  withoutBroken(directory: string, text: string, allowed?: ReadonlySet<string>): string {
    const marks = readCitationMarks(text).flatMap(({ citations, malformed, start, end }) => {
      const sound = citations.filter((citation) => !this.problemOf(directory, citation, allowed));
      if (sound.length === citations.length && malformed.length === 0) return [];
      return { sound, start: sound.length === 0 && text[start - 1] === " " ? start - 1 : start, end };
    });
    return replaceSpans(text, marks, ({ sound }) => citationMark(sound));
  }

  /** What the citations of a text point at now, for its baseline. */
  record(directory: string, text: string): CitedText[] {
    return readCitations(text).flatMap((citation) => this.textOf(directory, citation.file)?.cite(citation) ?? []);
  }

  /** Where the text that each citation stood for is now, in order and without repeats. */
  follow(
    directory: string,
    text: string,
    baseline: Baseline | undefined,
    marks = readCitationMarks(text),
  ): FollowedCitation[] {
    const recorded = new Map(baseline?.citations.map((cited) => [citationText(cited), cited]));
    return Array.from(distinctCitations(marks), ([written, citation]) => {
      const { file } = citation;
      const cited = recorded.get(written);
      const source = this.textOf(directory, file);
      const path = this.pathOf(directory, file) ?? file;
      // In other dialects `^[some words]` is a footnote.
      const mayHold = source ? (citation.end ?? 0) <= source.lines.count : !/\.\w+$/.test(file);
      const found = cited ? source?.locate(cited) : mayHold ? UNVERIFIED : undefined;
      const { status = "gone", start = citation.start, end = citation.end } = found ?? {};
      return start === undefined ? { file, path, written, status } : { file, start, end, path, written, status };
    });
  }

  problemOf(
    directory: string,
    { file, start, end = 0 }: Citation,
    allowed?: ReadonlySet<string>,
  ): Pick<CitationProblem, "code" | "message"> | undefined {
    const { wiki, log } = this.wiki.layout;
    const lines = allowed?.has(file) === false ? undefined : this.textOf(directory, file)?.lines;
    const isOutput =
      file.startsWith(`${wiki}/`) &&
      /^(?:concepts\/|queries\/|code\/|index\.md$|MOC\.md$)/.test(file.slice(wiki.length + 1));
    if ((isOutput || file === log) && (directory === "code" || !lines))
      return { code: "own-output", message: `${file} is the wiki's own output, not a source.` };
    if (!lines) return { code: "unknown-file", message: `There is no source "${file}".` };
    if (end > lines.count)
      return { code: "past-end", message: `${file} ends at line ${lines.count}, before line ${end}.` };
    if (start !== undefined && lines.slice(start, end).trim() === "")
      return { code: "blank", message: `${citationText({ file, start, end })} holds no text.` };
    return undefined;
  }
}

/**
 * The text for a reader: each citation at the lines where its text is now, and a note after each mark whose text has
 * changed or is gone. No line is added.
 */
export function withFollowedCitations(text: string, followed: FollowedCitation[]): string {
  const differing = followed.filter(
    ({ status, start }) => /moved|gone/.test(status) || (status === "changed" && start),
  );
  if (differing.length === 0) return text;
  const byWritten = new Map(differing.map((citation) => [citation.written, citation]));
  return replaceSpans(text, readCitationMarks(text), ({ citations, malformed, start, end }) => {
    const ofMark = citations.flatMap((citation) => byWritten.get(citationText(citation)) ?? []);
    if (ofMark.length === 0) return text.slice(start, end);
    const notes = ofMark
      .filter(({ status }) => status !== "moved")
      .map(
        (one) =>
          `${citations.length === 1 ? "cited text" : citationText(one)} ${one.status === "gone" ? "is gone" : "has changed"}`,
      );
    const now = citations.map((citation) => byWritten.get(citationText(citation)) ?? citation);
    return citationMark(now, malformed) + (notes.length > 0 ? ` (${notes.join("; ")})` : "");
  });
}

function citable(bytes: Buffer): CitableText | undefined {
  const read = indexableText(bytes);
  return read.kind === "text" ? new CitableText(read.text) : undefined;
}
