import { ofPage, pageRule } from "../rule.js";

const SHORTEST_BODY = 50;

export const emptyPage = pageRule(
  "empty-page",
  "warning",
  (page) =>
    page.title !== undefined &&
    page.body.length < SHORTEST_BODY &&
    ofPage(page, `It has fewer than ${SHORTEST_BODY} characters of text.`),
);
