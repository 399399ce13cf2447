// Finds the lines that a concept rests on.
import { termsOf } from "../../text/terms.js";
import { spansNamed } from "./parts.js";
import type { Extracted } from "./prompts.js";
import type { Span } from "./spans.js";

/**
 * Those that the model gave, or else those that hold its title, or most of it. A title that the text does not have,
 * as in another language, gets them all: the page's citations then say which it needed.
 */
export function linesBehind({ title, lines }: Extracted, shown: Span[]): Span[] {
  const named = lines.split(",").flatMap((range) => spansNamed(range, shown) ?? []);
  if (named.length > 0) return named;
  const terms = termsOf(title);
  const counts = shown
    .map(({ text }) => termsOf(text))
    .map((held) => terms.filter((term) => held.includes(term)).length);
  const most = Math.max(...counts);
  return shown.filter((_, at) => counts[at] === most);
}
