/**
 * Most YAML readers let the `]` or `}` of a value on several lines stand under its key, as in JSON, and ours wants it
 * further in. After that fault, gives the text with such brackets indented. Lines stay.
 */
export function withClosersIndented(text: string, fault: string): string | undefined {
  return fault.endsWith("deficient indentation") ? text.replace(/^ *[\]}]/gm, " $&") : undefined;
}
