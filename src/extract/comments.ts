import { oneLine } from "../text/lines.js";

const MAX_DOC_LENGTH = 240;
const OPENING_MARK = /^\s*(?:\/\*+!?|\/\/+[!/]?|#+!?|--+|;+|<!--|\*+(?!\/))?\s?/;
const CLOSING_MARK = /\*\/\s*$|-->\s*$/;
const DIRECTIVE =
  /^(?:@|:\w.*:|eslint|biome-|prettier-|tslint|istanbul|jshint|noqa|nolint|pylint|type:|go:|\+build|-\*-|vim?:|frozen_string|shellcheck|<reference|#?(?:end)?region\b|\/(?:usr|bin)\/)/;
const LEGAL_NOTICE = /copyright\b|\blicen[sc]ed? (?:under|to)\b|SPDX-|all rights reserved|this file is part of/i;

/** The first paragraph of a comment or docstring, on one line, without comment marks, tags or tool directives. */
export function docParagraph(comment: string): string {
  const paragraph: string[] = [];
  for (const raw of comment.slice(0, 2000).split("\n")) {
    const line = raw
      .replace(CLOSING_MARK, "")
      .replace(OPENING_MARK, "")
      .replace(/<\/?(?:summary|p)>|^[@\\](?:description|brief|fileoverview|file)\b/g, "")
      .trim();
    if (/[\p{L}\p{N}]/u.test(line) && !DIRECTIVE.test(line)) paragraph.push(line);
    else if (paragraph.length > 0) break;
  }
  return oneLine(paragraph.join(" "), MAX_DOC_LENGTH);
}

export function isLegalNotice(comment: string): boolean {
  return LEGAL_NOTICE.test(comment);
}
