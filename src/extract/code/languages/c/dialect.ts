import { suffixOf } from "../../../../model/paths.js";

const CPP_ONLY =
  /^[ \t]*(?:namespace[ \t]+[\w:]+\s*[{=]|template[ \t]*<|(?:enum )?class[ \t]+\w[\w \t]{0,100}(?:[:;{]|$)|using (?:namespace \w|\w+ =)|(?:public|private|protected):|(?:constexpr|virtual|explicit) \w|struct \w+ ?:|#include <[a-z_]+>)|^[^\n/*"]{0,200}\w::[\w~]/m;

export function isCpp(path: string, text: string): boolean {
  const suffix = suffixOf(path);
  return suffix === ".h" ? CPP_ONLY.test(text) : suffix !== ".c";
}

export function isHeader(path: string): boolean {
  return !/\.(?:c|cc|cpp|cxx)$/i.test(path);
}
