// Patterns that are slow on a long text but never meet one: the file, a piece of the pattern, and what it reads.
const SHORT_INPUTS = [
  ["agents/hook/tool-call.ts", "'([^']*)'|", "a word of a command, which is cut at 8,192 characters"],
  ["agents/launch.ts", "serverInfo", "a line of our own server"],
  ["agents/served-clients.ts", "^https?", "a URL from a flag"],
  ["audit/doctor/path-mentions.ts", "|[([])+|", "a word no longer than a path"],
  ["audit/doctor/rule-files.ts", "copilot-instructions", "a file's path"],
  ["audit/doctor/rule-files.ts", "cursorrules", "a file's path"],
  ["audit/doctor/rule-files.ts", "SKILL", "a file's path"],
  ["author/ingest/local-files.ts", "/]*$", "a folder's path"],
  ["author/ingest/web.ts", "*;", "a header, which Node limits"],
  ["author/ingest/web.ts", "/+$", "a URL's path"],
  ["extract/code/languages/bash.ts", "shellcheck", "the 300 characters above a command"],
  ["extract/code/languages/php/expressions.ts", `['"]([^'"$]+)`, "500 characters of an include"],
  ["extract/code/symbols.ts", "n?[ ", "a gap of at most 200 characters"],
  ["llm/chat-settings.ts", "completions", "a URL from a setting"],
  ["llm/embedding-settings.ts", "embeddings", "a URL from a setting"],
  ["llm/local/hub.ts", "/+$", "a URL from a setting"],
  ["model/roles.ts", "releases?", "a file's path"],
  ["operations/views/search.ts", "w+$", "the last 80 characters typed"],
  ["project/checkout.ts", "/*$", "a remote's URL"],
  ["project/root.ts", "{.*", "the root's path"],
  ["remote/address-policy.ts", "%.*$", "an IP address"],
];

export function hasShortInput(file, { source }) {
  return SHORT_INPUTS.some(([path, piece]) => path === file.replaceAll("\\", "/") && source.includes(piece));
}
