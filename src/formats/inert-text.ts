// Puts someone else's text into Markdown so that it cannot change what stands around it.

/** What starts a block, hides text, declares a relation or embeds something. */
const STRUCTURE = /^[\s>*+\d.)-]*(?:#|```|~~~|\$\$|\[[^\n]*\]:)|^[\s>]*[=*_-][\s=*_-]*$|<[A-Za-z!?/]|%%|:: |!\[/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: evidence is often pasted from a terminal
const COLOUR_CODE = /\x1b\[[\d;]{0,40}m/g;

/** Only "\n" ends a line, and nothing can steer a terminal or reorder what a reviewer sees. */
export function plainText(text: string): string {
  return text
    .replace(COLOUR_CODE, "")
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]|\p{Cs}/gu, "\ufffd");
}

/** On one line. Simple code spans stay as they are. */
export function asInline(text: string): string {
  const line = plainText(text).replace(/\s+/g, " ").trim();
  const special = /\\|``/.test(line) ? /[\\`<[%]/g : /`[^`]+`|[`<[]|%(?=%)|(?<=%)%/g;
  return line.replace(special, (found) => (found.length > 1 ? found : `\\${found}`));
}

export function fenced(text: string): string {
  return inFence(plainText(text).trim());
}

/** The text as it is, in a fence that is longer than any inside it. */
export function inFence(text: string): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

/** Prose stays as it is; anything with structure of its own is fenced. */
export function asBlock(text: string): string {
  const plain = plainText(text).trim();
  return plain.split("\n").some((line) => STRUCTURE.test(line)) ? fenced(plain) : plain;
}
