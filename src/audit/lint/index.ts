// Runs every rule over a compiled wiki.
import { cached } from "../../model/collections.js";
import { compareText } from "../../model/paths.js";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import type { Finding } from "../findings.js";
import { silencer } from "../silence.js";
import type { Rule } from "./rule.js";
import { brokenCitation } from "./rules/broken-citation.js";
import { brokenWikilink } from "./rules/broken-wikilink.js";
import { changedCitation } from "./rules/changed-citation.js";
import { contradictedPage } from "./rules/contradicted-page.js";
import { duplicateConcept } from "./rules/duplicate-concept.js";
import { emptyPage } from "./rules/empty-page.js";
import { excessInferredParagraphs } from "./rules/excess-inferred-paragraphs.js";
import { journalHealth } from "./rules/journal-health.js";
import { lowConfidence } from "./rules/low-confidence.js";
import { malformedClaimCitation } from "./rules/malformed-claim-citation.js";
import { missingSummary } from "./rules/missing-summary.js";
import { movedCitation } from "./rules/moved-citation.js";
import { nearDuplicate } from "./rules/near-duplicate.js";
import { orphanedPage } from "./rules/orphaned-page.js";
import { pendingEmbeddings } from "./rules/pending-embeddings.js";
import { pendingTarget } from "./rules/pending-target.js";
import { schemaCrossLinkMinimum } from "./rules/schema-cross-link-minimum.js";
import { stalePage } from "./rules/stale-page.js";
import { stateHealth } from "./rules/state-health.js";
import { unownedPage } from "./rules/unowned-page.js";
import type { LintedWiki } from "./subject.js";

const RULES: Rule[] = [
  brokenWikilink,
  pendingTarget,
  brokenCitation,
  malformedClaimCitation,
  changedCitation,
  movedCitation,
  duplicateConcept,
  nearDuplicate,
  orphanedPage,
  stalePage,
  unownedPage,
  missingSummary,
  emptyPage,
  lowConfidence,
  contradictedPage,
  excessInferredParagraphs,
  schemaCrossLinkMinimum,
  journalHealth,
  stateHealth,
  pendingEmbeddings,
];
const RULE_NAME = /\b[a-z]+(?:[-_][a-z]+)+\b/g;
const MAX_MESSAGE_LENGTH = 500;

/** By file and line. `others` come from checks of a profile. A finding about a whole file has line 0. */
export function lintFindings(wiki: LintedWiki, others: Finding[]): Finding[] {
  const withComments = new Map(
    wiki.pages.filter(({ text }) => /wikiplane-ignore/i.test(text)).map(({ path, text }) => [path, text]),
  );
  const silencers = new Map<string, ReturnType<typeof silencer>>();
  const isSilenced = (finding: Finding): boolean => {
    const text = withComments.get(finding.ruleFile);
    if (text === undefined) return false;
    return cached(silencers, finding.ruleFile, () => silencer(text.split("\n"), RULE_NAME))({
      ...finding,
      line: finding.line || 1,
    });
  };
  return RULES.flatMap(({ name: type, severity, check }) =>
    check(wiki).map((fault): Finding => ({ type, severity, ...fault })),
  )
    .concat(others)
    .filter((finding) => !isSilenced(finding))
    .map((finding) => ({ ...finding, message: oneLine(redactSecrets(finding.message), MAX_MESSAGE_LENGTH) }))
    .sort((a, b) => compareText(a.ruleFile, b.ruleFile) || a.line - b.line);
}
