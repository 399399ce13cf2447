// Links to a heading that their Markdown file does not have.
import { readMarkdown } from "../../../extract/markdown/index.js";
import { cached } from "../../../model/collections.js";
import { suffixOf } from "../../../model/paths.js";
import { type Finding, suggesting } from "../../findings.js";
import type { Check } from "../check.js";
import { placeOfLink } from "../path-mentions.js";
import { targetOf, toReference } from "../resolve.js";
import { looseSpelling } from "../spelling.js";

const HTML_ANCHOR = /\s(?:id|name)\s*=\s*["']([^"']+)["']/gi;
const ALWAYS_THERE = /^(?:top|readme|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?|\^.*)$/i;

export const checkAnchors: Check = async (files, { tree }) => {
  const known = new Map<string, string[] | undefined>();
  const anchorsOf = (path: string): string[] | undefined =>
    cached(known, path, () => {
      const text = tree.text(tree.realPath(path) ?? path);
      if (text === undefined) return undefined;
      const inHtml = [...text.matchAll(HTML_ANCHOR)].map(([, name = ""]) => name);
      return [...readMarkdown(path, text).sections.map(({ anchor }) => anchor), ...inHtml];
    });

  return files.flatMap((file) =>
    file.links.flatMap((link): Finding[] => {
      const { kind, external, target, anchor, line } = link;
      if (kind !== "path" || external || !anchor || ALWAYS_THERE.test(anchor)) return [];
      const path =
        target === ""
          ? file.path
          : targetOf(tree, toReference(tree, file, { form: "link", line, written: target, path: target }));
      // A page that was cut out of a longer document keeps that document's links to its other sections.
      if (path === undefined || !suffixOf(path).startsWith(".md") || (target === "" && file.kind === "page")) return [];
      const anchors = anchorsOf(path);
      const wanted = anchor.toLowerCase().replace(/^user-content-/, "");
      if (!anchors || anchors.some((each) => each.toLowerCase() === wanted)) return [];
      const place = placeOfLink(file, link, `${target}#${anchor}`);
      const similar = similarAnchor(wanted, anchors);
      return [
        {
          type: "broken_path",
          severity: "error",
          ruleFile: file.path,
          line: place.line,
          reference: place.text,
          message: `${path} has no heading #${anchor}.`,
          ...suggesting(
            similar === undefined ? undefined : { to: `${place.text.split("#")[0]}#${similar}`, isCertain: false },
          ),
        },
      ];
    }),
  );
};

function similarAnchor(wanted: string, anchors: string[]): string | undefined {
  const loose = looseSpelling(wanted);
  const longer = anchors.filter((anchor) => looseSpelling(anchor).includes(loose));
  return longer.find((anchor) => looseSpelling(anchor) === loose) ?? (longer.length === 1 ? longer[0] : undefined);
}
