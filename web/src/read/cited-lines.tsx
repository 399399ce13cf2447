import { Link } from "wouter";
import { readCitations } from "../../../src/formats/citations.js";
import { useCall } from "../api.js";
import { CodeLines } from "../code/code-lines.js";
import { Beside } from "../parts/beside.js";
import { Loaded, Notice } from "../parts/states.js";
import { pageHref } from "../routes.js";

export interface Cited {
  /** As in `notes.md:7-9`. */
  label: string;
  mark: HTMLElement;
}

export function CitedLines({ from, cited, onClose }: { from: string; cited: Cited; onClose(): void }) {
  const [citation = { file: cited.label }] = readCitations(`^[${cited.label}]`);
  const excerpt = useCall("excerpt", { from, ...citation });
  const title = excerpt.data ? (
    <Link href={pageHref(excerpt.data.id, excerpt.data.cited)}>{cited.label}</Link>
  ) : (
    cited.label
  );
  return (
    <Beside mark={cited.mark} title={title} onClose={onClose}>
      {cited.mark.classList.contains("stale") && (
        <Notice tone="warning">These lines are not what they were when the page cited them.</Notice>
      )}
      <Loaded query={excerpt}>
        {({ lines, language, firstLine, cited: focus }) => (
          <CodeLines text={lines.join("\n")} {...{ language, firstLine, focus }} />
        )}
      </Loaded>
    </Beside>
  );
}
