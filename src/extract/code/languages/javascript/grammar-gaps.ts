// Valid TypeScript that the grammar cannot read, respelt at the same length so that it can.

const TYPE_ONLY_WILDCARD = /^export type(?= \*)/gm;
const LEADING_TYPE_PARAMETERS = /[ \t]<(?<=\n[ \t]+<)(?:\r?\n|(?:const )?\w+(?: extends |,| = |>\())/g;
const ENDS_A_TYPE = /(?:[\w\])}'"`]|(?<!=)>)$/;
const AWAITS_TYPE_PARAMETERS = /\b(?:function|class|interface|type) +\w+$|\b(?:async|default|new)$/;

export function bridgeGrammarGaps(text: string): string {
  return (
    text
      .replace(TYPE_ONLY_WILDCARD, "export     ")
      // Without a semicolon, a generic call signature is read as type arguments of the member above it.
      .replace(LEADING_TYPE_PARAMETERS, (match, offset: number) => {
        const above = endOfCodeAbove(text, offset);
        return ENDS_A_TYPE.test(above) && !AWAITS_TYPE_PARAMETERS.test(above) ? `;${match.slice(1)}` : match;
      })
  );
}

/** How the nearest line above an offset ends, leaving out blank lines and comments. */
function endOfCodeAbove(text: string, offset: number): string {
  for (let end = text.lastIndexOf("\n", offset); end > 0; ) {
    const start = text.lastIndexOf("\n", end - 1);
    const line = text
      .slice(start + 1, end)
      .replace(/(?:^|\s)\/\/.*/s, "")
      .trim();
    if (line !== "" && !/^\/?\*/.test(line)) return line.slice(-100);
    end = start;
  }
  return "";
}
