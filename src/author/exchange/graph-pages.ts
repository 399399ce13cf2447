// The pages of code, configuration and API operations, and the lists of neighbours that tie all pages together.
import GithubSlugger from "github-slugger";
import { asInline, fenced } from "../../formats/inert-text.js";
import { type OkfDocument, PRODUCER } from "../../formats/okf/document.js";
import { linkText } from "../../formats/rewrite-links.js";
import { addTo, groupBy } from "../../model/collections.js";
import { pageIdOf } from "../../model/ids.js";
import { compareText } from "../../model/paths.js";
import type { Handle, Plane, StoredFile, StoredSymbol } from "../../store/plane.js";
import { oneLine, plural } from "../../text/lines.js";
import type { LinkMap } from "./link-map.js";

const MAX_NEIGHBOURS = 40;
const MAX_TEXT_LENGTH = 100_000;
const SYMBOLS_HEADING = "Symbols";
const TYPES: Record<string, string> = {
  module: "Module",
  config: "Configuration",
  api: "API Operation",
  schema: "API Schema",
};
/** How an edge reads from its start, and from its end. */
const LABELS = new Map([
  ["references", ["Refers to", "Referred to by"]],
  ["calls", ["Calls", "Called by"]],
  ["extends", ["Extends", "Extended by"]],
  ["implements", ["Implements", "Implemented by"]],
  ["overrides", ["Overrides", "Overridden by"]],
  ["uses", ["Uses", "Used by"]],
  ["handles", ["Handles", "Handled by"]],
  ["mentions", ["Mentions", "Mentioned in"]],
  ["embeds", ["Embeds", "Embedded in"]],
  ["cites", ["Cites", "Cited by"]],
  ["about", ["About", "Notes"]],
]);

/** A page, or a heading on one. */
interface Node {
  path: string;
  name: string;
  anchor?: string;
}

interface Tie {
  label: string;
  node: Node;
  isInferred: boolean;
}

export class GraphPages {
  private readonly links: LinkMap;
  private readonly symbols: Map<string, StoredSymbol[]>;
  private readonly operations: Map<string | undefined, StoredFile[]>;
  private readonly nodes = new Map<Handle, Node>();
  private readonly ties = new Map<Node, Tie[]>();

  private constructor(links: LinkMap, files: StoredFile[], symbols: StoredSymbol[]) {
    this.links = links;
    this.symbols = groupBy(symbols, ({ path }) => path);
    this.operations = groupBy(files, ({ api }) => api?.spec);
    for (const file of files) this.addNodes(file);
  }

  /** `files` are all that the bundle has a page for, API pages included. Edges to any other are dropped. */
  static async read(plane: Plane, links: LinkMap, files: StoredFile[]): Promise<GraphPages> {
    const graph = new GraphPages(links, files, await plane.symbolsIn(files.map(({ path }) => path)));
    for (const { near, far, rel, provenance } of await plane.links([...graph.nodes.keys()], "out")) {
      const [from, to] = [graph.nodes.get(near), graph.nodes.get(far)];
      if (!from || !to || from === to) continue;
      const name = rel.replaceAll("_", " ");
      const [forward = "", backward = ""] = LABELS.get(rel) ?? [
        name.replace(/^./, (first) => first.toUpperCase()),
        `Named as "${name}" by`,
      ];
      addTo(graph.ties, from, { label: forward, node: to, isInferred: provenance === "inferred" });
      addTo(graph.ties, to, { label: backward, node: from, isInferred: provenance === "inferred" });
    }
    return graph;
  }

  /** `text` is given for an API page and for a document that is not Markdown. */
  pageOf(file: StoredFile, path: string, text: string | undefined): OkfDocument {
    const { api, category, language, lineCount, summary, problem } = file;
    const title = api?.key ?? file.path;
    const source = this.links.toOriginal(path, api?.spec ?? file.path, api?.startLine, api?.endLine);
    const facts = api
      ? [`In [${linkText(api.spec)}](${this.links.toPage(path, api.spec)})`]
      : [language, plural(lineCount, "line")];
    const symbols = (this.symbols.get(file.path) ?? []).filter(({ local }) => !local);
    const operations = (this.operations.get(file.path) ?? []).map(
      (page) =>
        `* [${linkText(page.api?.key ?? "")}](${this.links.toPage(path, page.path)})${page.summary && ` - ${asInline(page.summary)}`}`,
    );
    const blocks = [
      `# ${linkText(title)}`,
      !api && asInline(summary),
      [...facts, source && `[Source](${source})`].filter(Boolean).join(" · "),
      problem && `Symbols may be missing: ${asInline(problem)}.`,
      this.neighbours(file.handle, path),
      text !== undefined && (api ? text.replace(/^# .*\n/, "").trim() : excerptOf(text)),
      operations.length > 0 && `## Operations and schemas\n\n${operations.join("\n")}`,
      symbols.length > 0 && `## ${SYMBOLS_HEADING}`,
      ...symbols.flatMap((symbol) => this.symbolBlocks(symbol, path)),
    ];
    const fields = {
      type: TYPES[category] ?? "Document",
      title,
      description: summary || undefined,
      status: api?.deprecated ? "deprecated" : undefined,
      generated: { by: PRODUCER },
      id: pageIdOf(file),
    };
    return { path, fields, body: `${blocks.filter(Boolean).join("\n\n")}\n` };
  }

  /** A row for each kind of edge, or "". */
  neighbours(handle: Handle, from: string): string {
    const here = this.nodes.get(handle);
    const groups = [...groupBy((here && this.ties.get(here)) ?? [], ({ label }) => label)];
    const rows = groups
      .sort(([a], [b]) => compareText(a, b))
      .map(([label, ties]) => {
        const proved = new Set(ties.filter(({ isInferred }) => !isInferred).map(({ node }) => node));
        const nodes = [...new Set(ties.map(({ node }) => node))].sort(
          (a, b) => compareText(a.path, b.path) || compareText(a.anchor ?? "", b.anchor ?? ""),
        );
        const shown = nodes.slice(0, MAX_NEIGHBOURS).map((node) => {
          const address =
            node.path === here?.path && node.anchor
              ? `#${node.anchor}`
              : this.links.toPage(from, node.path, node.anchor);
          return `[${linkText(node.name)}](${address})${proved.has(node) ? "" : " (inferred)"}`;
        });
        const more = nodes.length > shown.length ? [`and ${nodes.length - shown.length} more`] : [];
        return `* ${label}: ${[...shown, ...more].join(", ")}`;
      });
    return rows.join("\n");
  }

  /** What is declared inside a function has no heading, and its edges are the function's. */
  private addNodes(file: StoredFile): void {
    const page = { path: file.path, name: file.api?.key ?? file.title ?? file.path };
    this.nodes.set(file.handle, page);
    const slugger = new GithubSlugger();
    for (const heading of [file.path, SYMBOLS_HEADING]) slugger.slug(heading);
    const byKey = new Map<string | undefined, Node>();
    for (const { key, parent, local, qualname, handle } of this.symbols.get(file.path) ?? []) {
      const name = oneLine(qualname, 200);
      const node = local ? (byKey.get(parent) ?? page) : { path: file.path, name, anchor: slugger.slug(name) };
      byKey.set(key, node);
      this.nodes.set(handle, node);
    }
  }

  private symbolBlocks(symbol: StoredSymbol, from: string): string[] {
    const { handle, path, kind, depth, signature, doc, language = "", startLine, endLine } = symbol;
    const source = this.links.toOriginal(from, path, startLine, endLine);
    const lines = startLine === endLine ? `line ${startLine}` : `lines ${startLine}-${endLine}`;
    return [
      `${depth > 1 ? "####" : "###"} ${linkText(this.nodes.get(handle)?.name ?? "")}`,
      signature && fenced(signature).replace("\n", `${language}\n`),
      `${doc && `${asInline(doc)} `}(${kind}, ${source ? `[${lines}](${source})` : lines})`,
      this.neighbours(handle, from),
    ];
  }
}

function excerptOf(text: string): string {
  if (text.length <= MAX_TEXT_LENGTH) return text.trim() && fenced(text);
  return `${fenced(text.slice(0, MAX_TEXT_LENGTH).replace(/\n[^\n]*$/, ""))}\n\nThe rest is left out.`;
}
