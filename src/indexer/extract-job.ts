// One job, inside a worker: from a file's bytes to the rows that are written for it.
import { type ExtractedFile, type Extractors, extractFile } from "../extract/file.js";
import { isSpec, mayBeSpec } from "../extract/openapi/detect.js";
import { pack, packSymbols } from "../store/packed.js";
import { packDeclarations, packReferences } from "../store/packed-facts.js";
import { sha1 } from "../text/hash.js";
import type { Batch, Job, Outcome, Row } from "./jobs.js";
import { indexableText, readBytes } from "./read-source.js";

const TOO_LARGE: Outcome = { kind: "skipped", reason: "too-large" };

/** The jobs of one batch may share `foldersInside`. */
export async function perform(
  tools: Extractors,
  batch: Batch,
  job: Job,
  foldersInside?: Set<string>,
): Promise<Outcome> {
  const { root, maxSpecBytes } = batch;
  const { path, maxBytes = batch.maxBytes } = job;
  const limit = mayBeSpec(path) ? Math.max(maxBytes, maxSpecBytes) : maxBytes;
  const read =
    job.bytes === undefined
      ? readBytes(root, path, limit, foldersInside)
      : { kind: "read" as const, bytes: Buffer.from(job.bytes) };
  if (read.kind !== "read") return read;
  const contentHash = sha1(read.bytes);
  if (contentHash === job.knownHash) return { kind: "same" };
  const isLarge = read.bytes.length > maxBytes;
  if (isLarge && !mayHoldSpec(read.bytes)) return TOO_LARGE;
  const source = indexableText(read.bytes);
  if (source.kind !== "text") return source;

  const toRow = ({ record, text, search, code, sections, ties }: ExtractedFile): Row => ({
    record: Object.assign(record, { contentHash, modifiedMs: job.modifiedMs }),
    text: pack(text, undefined, text === source.text ? source.bytes : undefined),
    vector: search.vector,
    postings: search.postings,
    facts: code && {
      declarations: packDeclarations(code.declarations),
      references: packReferences(code.references),
    },
    sections: sections && JSON.stringify(sections),
    ties: ties && JSON.stringify(ties),
  });
  const holdsSpec = isSpec(path, source.text);
  if (holdsSpec && job.parserFault === undefined) {
    const { extractSpec } = await import("../extract/api-pages.js");
    const otherFiles: string[] = [];
    const readOther = (other: string): string | undefined => {
      const bytes = job.unlisted?.includes(other) ? undefined : readBytes(root, other, limit);
      const text = bytes?.kind === "read" ? indexableText(bytes.bytes) : undefined;
      if (text?.kind !== "text") return undefined;
      otherFiles.push(other);
      return text.text;
    };
    const [file, ...pages] = Array.from(extractSpec(tools.terms, path, source.text, readOther), toRow);
    return { kind: "extracted", file: file as Row, symbols: "[]", spec: { pages, otherFiles } };
  }
  if (isLarge && !holdsSpec) return TOO_LARGE;
  const extracted = await extractFile(tools, path, source.text, job.parserFault, source.bytes);
  return { kind: "extracted", file: toRow(extracted), symbols: packSymbols(extracted.code?.symbols ?? []) };
}

/** Spares decoding a large data file. A zero byte near the start means UTF-16, which cannot be searched this way. */
function mayHoldSpec(bytes: Buffer): boolean {
  return bytes.subarray(0, 8).includes(0) || bytes.includes("openapi") || bytes.includes("swagger");
}
