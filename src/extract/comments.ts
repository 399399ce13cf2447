import { oneLine } from "../text/lines.js";

const MAX_DOC_LENGTH = 240;
const OPENING_MARK = /^\s*(?:\/\*+!?|\/\/+[!/]?|#+!?|--+|;+|<!--|\*+(?!\/))?\s?/;
const CLOSING_MARK = /\*\/\s*$|-->\s*$/;
const DIRECTIVE =
  /^(?:@|<(?:param|typeparam|returns|remarks|exception|inheritdoc)\b|- (?:Parameters?|Returns|Throws)\b|:\w.*:|eslint|biome-|prettier-|tslint|istanbul|jshint|noqa|nolint|pylint|type:|go:|\+build|-\*-|vim?:|frozen_string|shellcheck|<reference|#?(?:end)?region\b|\/(?:usr|bin)\/)/;
const XML_REFERENCE = /<(?:see|paramref|typeparamref) \w{1,10}="([^"<>]{0,200})" ?\/>/g;
const LEGAL_NOTICE = /copyright\b|\blicen[sc]ed? (?:under|to)\b|SPDX-|all rights reserved|this file is part of/i;

/** The first paragraph of a comment or docstring, on one line, without comment marks, tags or tool directives. */
export function docParagraph(comment: string): string {
  const paragraph: string[] = [];
  for (const raw of comment.slice(0, 2000).split("\n")) {
    const summaryEnd = raw.indexOf("</summary>");
    const line = (summaryEnd < 0 ? raw : raw.slice(0, summaryEnd))
      .replace(CLOSING_MARK, "")
      .replace(OPENING_MARK, "")
      .replace(/<\/?(?:summary|para|p|c)>|^[@\\](?:description|brief|fileoverview|file)\b/g, "")
      .replace(XML_REFERENCE, "$1")
      .trim();
    if (/[\p{L}\p{N}]/u.test(line) && !DIRECTIVE.test(line)) paragraph.push(line);
    else if (paragraph.length > 0) break;
    if (summaryEnd >= 0) break;
  }
  return oneLine(paragraph.join(" "), MAX_DOC_LENGTH);
}

export function isLegalNotice(comment: string): boolean {
  return LEGAL_NOTICE.test(comment);
}
