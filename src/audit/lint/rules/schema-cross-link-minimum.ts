import { leastLinks } from "../../../formats/wiki-settings.js";
import { plural } from "../../../text/lines.js";
import { ofPage, pageRule } from "../rule.js";

export const schemaCrossLinkMinimum = pageRule("schema-cross-link-minimum", "warning", (page, { schema }) => {
  const least = leastLinks(schema, page.kind);
  const message = `A page of the kind ${page.kind ?? schema.defaultKind} needs ${plural(least, "wikilink")}, and it has ${page.links.length}.`;
  return page.links.length < least && ofPage(page, message, "kind");
});
