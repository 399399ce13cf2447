// What a kind of file is worth before any word of it is read.
import type { FileRecord } from "../../model/pages.js";
import type { FileRole } from "../../model/roles.js";
import type { Question } from "./question.js";

/** Beside the product's own code, unless the question asks for that kind. */
const ROLES: Record<FileRole, { factor: number; askedBy?: RegExp }> = {
  main: { factor: 1 },
  test: { factor: 0.45, askedBy: /\b(?:tests?|tested|testing|specs|fixtures?)\b/gi },
  example: { factor: 0.5, askedBy: /\b(?:examples?|samples?|demos?|benchmarks?)\b/gi },
  history: { factor: 0.45, askedBy: /\b(?:changelog|release notes?|released|what changed|what's new)\b/gi },
  translation: { factor: 0.3, askedBy: /\b(?:translated|translation of)\b/gi },
  vendored: { factor: 0.4, askedBy: /\bvendor/gi },
  generated: { factor: 0.5, askedBy: /\bgenerated\b/gi },
};
const FACTOR = { mentioned: 0.9, askedOutright: 1.5, otherCategory: 0.7, secondHand: 0.7 };
const ASKS_FOR_PROSE = /\b(?:docs?|documentation|documented|readme|guide|tutorial|how (?:do i|to|can i|should i))\b/i;
/** "Test client" may be part of the product; "tests for the client" are not. */
const ASKS_OUTRIGHT = /^(?:tested|\w+(?: notes)? (?:for|of|that|cover))\b/i;
const TYPE_STUB = /\.(?:d\.[cm]?ts|pyi|rbi|rbs)$/;

export function prior(file: FileRecord, { text, kind, places }: Question): number {
  if (kind === "name" && places.some((place) => `/${file.path}`.endsWith(`/${place.path}`))) return file.weight ?? 1;
  // In a report those words are there by chance.
  return standingPrior(file, kind === "report" ? "" : text);
}

export function standingPrior({ path, role, category, api, weight = 1 }: FileRecord, asked = ""): number {
  const { factor, askedBy } = ROLES[role];
  const isWanted = category === "api" || category === (ASKS_FOR_PROSE.test(asked) ? "document" : "module");
  const lifted = (askedBy ? [...asked.matchAll(askedBy)] : []).map(({ index }) =>
    ASKS_OUTRIGHT.test(asked.slice(index)) ? FACTOR.askedOutright : FACTOR.mentioned,
  );
  return (
    weight *
    Math.max(factor, ...lifted) *
    (isWanted ? 1 : FACTOR.otherCategory) *
    (TYPE_STUB.test(path) || api?.deprecated ? FACTOR.secondHand : 1)
  );
}
