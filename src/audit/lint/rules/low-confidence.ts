import { ofPage, pageRule } from "../rule.js";

const LEAST_CONFIDENCE = 0.5;

export const lowConfidence = pageRule(
  "low-confidence",
  "warning",
  (page) =>
    (page.confidence ?? 1) < LEAST_CONFIDENCE &&
    ofPage(page, `Its confidence is ${page.confidence}, below ${LEAST_CONFIDENCE}.`, "confidence"),
);
