// Reads a file's text once for both search structures: the term vector, and the postings that make a shortlist.
import type { FileRole } from "../model/roles.js";
import { Kernel } from "../project/kernel.js";
import { nameWord } from "../text/path-terms.js";
import { describeLetter, exactNameTerm, termsOfWord } from "../text/terms.js";

/** A definition or heading. */
export interface DefinedName {
  name: string;
  line: number;
}

export interface SearchTerms {
  vector: Uint8Array;
  /** `term_N ` in UTF-8 for each distinct term, where N from 1 to 9 says roughly how much the file is about it. */
  postings: Uint8Array;
  termCount: number;
}

const TYPICAL_TERM_COUNT = 1000;
const BOOST = { exactName: 1, definedName: 0.5, fileName: 1, folder: 0.4 };

/** `kernels/terms.ts` says what each does. */
interface TermsKernel {
  startFile(): void;
  readText(size: number): number;
  addNameLine(line: number): void;
  readNames(size: number, boost: number): void;
  readExactNames(size: number, boost: number): void;
  readPathPart(size: number, boost: number): void;
  packVector(): number;
  packPostings(saturation: number, scale: number): number;
}

export class TermReader {
  private readonly kernel: Kernel<TermsKernel> = new Kernel("terms", {
    splitWord: (size) => this.kernel.putText(spaced(termsOfWord(this.kernel.takeText(size)))),
    describeLetter,
  });

  /** `bytes` may spare encoding the text. */
  read(path: string, text: string, names: DefinedName[], role: FileRole, bytes?: Buffer): SearchTerms {
    const { kernel } = this;
    const { call } = kernel;
    call.startFile();
    const termCount = call.readText(bytes ? kernel.put(bytes) : kernel.putText(text));
    if (names.length > 0) this.readNames(names.toSorted((a, b) => a.line - b.line));
    call.readPathPart(kernel.putText(nameWord(path)), BOOST.fileName);
    call.readPathPart(kernel.putText(path), BOOST.folder);
    const vector = kernel.take(call.packVector());
    // Weights depend on this file alone, so that a shortlist is the same however the index came about.
    const saturation = 1.2 * (0.4 + (0.6 * termCount) / TYPICAL_TERM_COUNT);
    return { vector, postings: kernel.take(call.packPostings(saturation, role === "main" ? 4.5 : 2.7)), termCount };
  }

  private readNames(names: DefinedName[]): void {
    const { kernel } = this;
    let [written, exact] = ["", ""];
    for (const { name, line } of names) {
      kernel.call.addNameLine(line);
      written += `${name.includes("\n") ? name.replaceAll("\n", " ") : name}\n`;
      exact += `${exactNameTerm(name)}\n`;
    }
    kernel.call.readNames(kernel.putText(written), BOOST.definedName);
    kernel.call.readExactNames(kernel.putText(exact), BOOST.exactName);
  }
}

function spaced(terms: string[]): string {
  return terms.length === 0 ? "" : `${terms.join(" ")} `;
}
