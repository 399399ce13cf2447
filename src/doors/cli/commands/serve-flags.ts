import type { Flag } from "../command.js";

/** Any of these makes `serve` the context server. */
export const HTTP_SWITCHES = ["http", "port", "host"];

export const HTTP_FLAGS: Record<string, Flag> = {
  http: { help: "Serve the wiki over HTTP, read-only, in place of MCP on stdio. The flags below go with it" },
  host: { value: "address", help: "Where to listen (127.0.0.1); any but loopback needs a token" },
  port: { value: "number", help: "The port (8765); 0 takes a free one" },
  all: { help: "Serve every indexed file, code too, and the read-only wiki_* tools" },
  "allow-drafts": { help: "Give drafts to requests that ask for them" },
  "token-file": { value: "file", help: "Require the bearer token in this file (also WIKIPLANE_SERVE_TOKEN)" },
  insecure: { help: "Listen beyond loopback without a token" },
  "allowed-host": { value: "name", repeats: true, help: "Another name that clients or a proxy call this server by" },
  "cors-origin": {
    value: "origin",
    repeats: true,
    help: "Allow pages of these origins, in place of all loopback ones",
  },
  "enable-a2a-compat": { help: "Add the A2A agent card and /message:send" },
  "source-id": { value: "id", help: "The wiki's id for clients; by default from its title" },
  "io-log": { value: "file", help: "Log requests and replies, with their bodies, to this file (off)" },
  "index-only": { help: "Build the index that the HTTP server uses, and exit" },
  database: { value: "glob", help: "Serve the published planes that match, from PostgreSQL, in place of a folder" },
  "credentials-env": { value: "variable", help: "What holds the connection string (WIKIPLANE_DATABASE_URL)" },
  "context-default-limit": { value: "count", help: "How many pages a search gives unless it says (8)" },
  "graph-default-limit": { value: "count", help: "How many nodes /graph gives unless it says (100)" },
  "mcp-server-name": { value: "text", help: "The server's name for MCP clients" },
  "mcp-instructions": { value: "text", help: "What MCP clients are told when they connect" },
  "mcp-tool-description-prefix": { value: "text", help: "What each tool's description starts with" },
};

const ALWAYS_CURRENT = "Leave it out: every request sees the files as they are, and the index is cached by itself.";

/** Those of llmwiki-serve that have no use here. */
export const REFUSED_FLAGS: Record<string, string> = {
  "refresh-interval-seconds": ALWAYS_CURRENT,
  "producer-manifest": ALWAYS_CURRENT,
  "projection-store": ALWAYS_CURRENT,
  "cache-namespace": ALWAYS_CURRENT,
  "graph-store": ALWAYS_CURRENT,
  "analyzer-profile": "Leave it out: stemming and stop words are always on.",
  "mcp-title": "Use --mcp-server-name.",
  token: "Other users can read a command line. Set WIKIPLANE_SERVE_TOKEN, or pass --token-file.",
};
