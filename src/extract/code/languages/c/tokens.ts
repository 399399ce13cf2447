// Just enough of a lexer to prepare a file for the grammar, and to read the body of a macro.

export interface Token {
  text: string;
  start: number;
  end: number;
}

export type Span = Pick<Token, "start" | "end">;

const TOKEN = new RegExp(
  [
    /\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))/,
    /^[ \t]*#(?:\\\r?\n|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|\/\/.*|"[^"\n]*"|.)*/,
    /R"(\w{0,16})\([\s\S]*?(?:\)\1"|$(?![\s\S]))/,
    /"(?:\\[\s\S]|[^"\\\n])*"?|'(?:\\.|[^'\\\n]){1,10}'/,
    /\w+|::|->|##|[^\s\\]/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gm",
);

/** Comments are dropped, and a whole directive is one token. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: found, index } of text.matchAll(TOKEN)) {
    if (found.startsWith("//") || found.startsWith("/*")) continue;
    tokens.push({ text: found.trimStart(), start: index, end: index + found.length });
  }
  return tokens;
}

export const isWord = (text: string): boolean => /^[A-Za-z_]\w*$/.test(text);
export const isMacroName = (text: string): boolean => /^_*[A-Z][A-Z\d_]{2,}$/.test(text);
