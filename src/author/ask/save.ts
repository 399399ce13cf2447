// Keeps an answer as a page, or as a draft for review. A refusal is a result, since the answer has been paid for.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readCitationMarks } from "../../formats/citations.js";
import { withFields } from "../../formats/fields.js";
import { plainText } from "../../formats/inert-text.js";
import { slugForTitle, slugOf } from "../../formats/slug.js";
import type { PagePlace } from "../../formats/wiki-page.js";
import { readWikilinks, replaceSpans } from "../../formats/wiki-text.js";
import type { AnswerCitation, PublicationRefusal, Saving } from "../../model/answer.js";
import { WikiplaneError } from "../../model/errors.js";
import { sha256 } from "../../text/hash.js";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import { isEdited } from "../ingest/remove.js";
import { stageCandidates } from "../wiki/candidates.js";
import { CitedFiles } from "../wiki/cited-files.js";
import { appendLog } from "../wiki/listings.js";
import { type LockedWiki, withWikiLock } from "../wiki/lock.js";
import { publish } from "../wiki/publish.js";
import { withUpkeep } from "../wiki/upkeep.js";
import { readPage, type Wiki } from "../wiki/wiki.js";
import { linksOf } from "./citations.js";

const TITLE_LENGTH = 500;
const SUMMARY_LENGTH = 120;

export interface AnswerToSave {
  question: string;
  body: string;
  /** Stage it for review. */
  review: boolean;
}

/** The same question has the same page. Another that only shares its slug, as `> 1.5` and `< 15` do, gets its own. */
export function answerPlace(wiki: Wiki, question: string): PagePlace {
  const own = oneLine(question, TITLE_LENGTH);
  const isTaken = (slug: string): boolean => {
    const title = readPage(wiki, { directory: "queries", slug })?.fields.title;
    // A title that a person has rewritten says nothing of the question.
    return typeof title === "string" && slugOf(title) === slugOf(own) && figuresOf(title) !== figuresOf(own);
  };
  return { directory: "queries", slug: slugForTitle(question, isTaken) };
}

/** What a slug loses that can change a question's meaning. */
function figuresOf(question: string): string {
  return question.match(/[<>≤≥≠=%$€£&|]|-?\d+(?:[.,:/]\d+)*/g)?.join(" ") ?? "";
}

export async function saveAnswer(wiki: Wiki, answer: AnswerToSave): Promise<Saving> {
  if (!answer.review && existsSync(join(wiki.root, wiki.layout.profile)))
    return refusal(
      "profile-disabled",
      "A project with a profile saves answers only through review: use `wikiplane ask --save --review`.",
    );
  try {
    return await withWikiLock(wiki, (locked) => checkAndSave(locked, answer));
  } catch (error) {
    if (error instanceof WikiplaneError) return refusal("unavailable", error.message);
    throw error;
  }
}

function checkAndSave(wiki: LockedWiki, { question, body: written, review }: AnswerToSave): Saving {
  const place = answerPlace(wiki, question);
  const cited = new CitedFiles(wiki);
  const body = cited.withoutBroken(place.directory, redactSecrets(plainText(written))).trim();
  const unread: string[] = [];
  const links = linksOf({ ...wiki, warn: (message) => unread.push(message) }, body);
  const refused = refusalFor(links, unread, review);
  if (refused) return refused;

  const old = readPage(wiki, place);
  const [title, summary] = [oneLine(question, TITLE_LENGTH), summaryOf(body)];
  const own = { title, summary, type: "query", createdAt: new Date().toISOString() };
  const text = withFields({ ...own, ...old?.fields, ...own }, body);
  const isConflict = old !== undefined && isEdited(wiki, old);
  if (!review && !isConflict) {
    withUpkeep(wiki, () => publish(wiki, { pages: [{ ...place, text, generated: body }], cited }));
    appendLog(wiki, "query", title, { Saved: `${place.directory}/${place.slug}` });
    return { saved: place.slug };
  }
  const conflict = { code: "edit-conflict", detail: "A person has edited the saved answer that this would replace." };
  const draft = {
    title,
    slug: place.slug,
    summary,
    sources: [],
    body: text,
    generated: body,
    targetDirectory: place.directory,
    reviewMode: "forced",
    heldReasons: [...(review ? [{ code: "manual-review-requested" }] : []), ...(isConflict ? [conflict] : [])],
    candidateKind: { name: "validated-answer", version: 1 },
    citationManifest: { version: 1, bodyDigest: sha256(body), citations: links },
  };
  return { candidateId: stageCandidates(wiki, [draft], cited)[0]?.id };
}

/** `unread` says which pages and drafts could not be read: a link that seems broken may lead to one of them. */
function refusalFor(links: AnswerCitation[], unread: string[], review: boolean): Saving | undefined {
  const targets = (status: string): string[] =>
    links.filter((link) => link.status === status).map(({ target }) => target);
  const [broken, pending] = [targets("broken"), targets("pending")];
  if (broken.length > 0 && unread.length > 0)
    return refusal("unavailable", `The answer's links cannot be checked: ${unread[0]}`);
  if (broken.length > 0)
    return refusal("broken", `The answer links pages that do not exist: ${broken.join(", ")}.`, broken);
  if (pending.length === 0 || review) return undefined;
  const message = `The answer links pages that wait for review: ${pending.join(", ")}. Approve them, or add --review.`;
  return refusal("pending", message, pending);
}

function refusal(code: PublicationRefusal["code"], message: string, targets: string[] = []): Saving {
  return { publicationRefusal: { code, targets, message } };
}

/** The first sentence of the first line, as plain words: it is shown in the index, where a cut link would break. */
function summaryOf(body: string): string {
  const line = body.split("\n", 1)[0] ?? "";
  const uncited = replaceSpans(line, readCitationMarks(line), () => "");
  const plain = replaceSpans(uncited, readWikilinks(uncited), ({ target, label }) => label ?? target).replace(
    /^[#>\s]+|(?<!\s)\s+(?=[.,]\s|[.,]$)/g,
    "",
  );
  return oneLine(/^.*?(?:[.!?](?=\s|$)|[。！？])/.exec(plain)?.[0] ?? plain, SUMMARY_LENGTH);
}
