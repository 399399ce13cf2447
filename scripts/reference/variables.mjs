// Variables are read where they are used, so this finds them in the source. Each must be explained on some page.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { slug } from "github-slugger";
import { projectRoot } from "../source-digest.mjs";
import { code, page, table } from "./markdown.mjs";

/** Each way to name a variable in the source, and the prefix that its reader adds. */
const READS = [
  [/process\.env\.([A-Z_]+)/g, ""],
  [/const \{([A-Z_, ]+)\} = process\.env/g, ""],
  [/"((?:WIKIPLANE|LLMWIKI)_[A-Z_]+|[A-Z]+_(?:[A-Z_]+_)?(?:API_KEY|BASE_URL))"/g, ""],
  [/"((?:ANTHROPIC|OLLAMA|GITHUB)_[A-Z_]+)"/g, ""],
  [/(?:\.own|\.text|\.number|embeddingNumber)\("([A-Z_]+)"\)/g, "WIKIPLANE_"],
];
const OF_THE_SYSTEM = /^(?:PATH|HOME|USERPROFILE|USER|USERNAME|TERM)$/;
/** These are made from a table of the bridge's settings, and from the names of the server's flags. */
const FAMILIES = [
  ["`LLMWIKI_AGENT_BRIDGE_…`, `HERMES_…`", "[The bridge: Settings](../bridge.md#settings)"],
  [
    "`LLMWIKI_SOURCE_ID`, `LLMWIKI_MCP_…`, `LLMWIKI_…_DEFAULT_LIMIT`",
    "[The context server: Options](../http.md#options)",
  ],
];

export function variablesPage() {
  const sections = manualSections();
  const rows = variablesInSource().map((name) => {
    const own = name.replace(/^(?:WIKIPLANE|LLMWIKI)_/, "");
    const written = new RegExp(own === name ? `\\b${name}\\b` : `(?:WIKIPLANE_|LLMWIKI_|\`)${own}\\b`);
    const fitting = sections.filter(
      ({ text, path }) => written.test(text) && (path !== "bridge.md" || text.includes(name)),
    );
    // A page's last section that names it is its table, where there is one.
    return [name, [...new Map(fitting.map(({ path, link }) => [path, link])).values()]];
  });
  const unexplained = rows.filter(([, links]) => links.length === 0).map(([name]) => name);
  if (unexplained.length > 0) throw new Error(`No page of docs/ explains ${unexplained.join(", ")}.`);
  return page(
    "Environment variables",
    "Every variable that wikiplane reads, and where the manual explains it. Many may start with either `WIKIPLANE_` or `LLMWIKI_`; their page says which.",
    table(["Variable", "See"], [...rows.map(([name, links]) => [code(name), links.join("; ")]), ...FAMILIES]),
  );
}

function variablesInSource() {
  const texts = filesIn("src", true)
    .filter((path) => path.endsWith(".ts") && !/^(?:extract|doors.bridge)\b/.test(path))
    .map((path) => read("src", path));
  const names = READS.flatMap(([pattern, prefix]) =>
    texts
      .flatMap((text) => [...text.matchAll(pattern)].flatMap(([, list]) => list.match(/\w+/g)))
      .map((name) => prefix + name),
  );
  const isTwin = (name) => names.includes(name.replace(/^LLMWIKI_/, "WIKIPLANE_")) && name.startsWith("LLMWIKI_");
  return [...new Set(names)].filter((name) => !OF_THE_SYSTEM.test(name) && !isTwin(name)).sort();
}

function manualSections() {
  const pages = filesIn("docs", false).filter((path) => /^(?!from-|benchmarks).*\.md$/.test(path));
  return pages.flatMap((path) => {
    const [title] = /(?<=^# ).*/.exec(read("docs", path));
    return read("docs", path)
      .split(/^(?=##+ )/m)
      .map((text) => {
        const [heading] = /(?<=^##+ ).*/.exec(text) ?? [];
        const link = heading ? `[${title}: ${heading}](../${path}#${slug(heading)})` : `[${title}](../${path})`;
        return { path, text, link };
      });
  });
}

const filesIn = (folder, recursive) => readdirSync(join(projectRoot, folder), { recursive }).sort();
const read = (...path) => readFileSync(join(projectRoot, ...path), "utf8");
