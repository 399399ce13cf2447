import { groupBy } from "../../../model/collections.js";
import type { Status } from "../../../model/results.js";
import { build, upsert } from "../../../operations/build.js";
import { status } from "../../../operations/federated.js";
import { plural } from "../../../text/lines.js";
import { printable, shortList } from "../../text/budget.js";
import { wikiStatusLines } from "../../text/wiki-status.js";
import { type Command, JSON_FLAG, QUIET_FLAG } from "../command.js";
import { NS_FLAG } from "./namespace-flags.js";
import { withWorkspace } from "./with-workspace.js";

const TOKENS_PER_LIST = 50;
const MAX_WARNINGS = 10;

export const buildCommand: Command = {
  arguments: "",
  about: "Build the index, or update it from what has changed. Every read does the same by itself.",
  flags: {
    force: { help: "Read every file again" },
    name: { value: "name", help: "Name the project, in its config" },
    ...QUIET_FLAG,
    ...JSON_FLAG,
  },
  examples: ["build", "build --force --root ../other-project"],
  async run(args, options) {
    const result = await withWorkspace(options, build, { force: args.has("force"), name: args.text("name") });
    return args.present(result, ({ ingested, unchanged, removed, skipped, pages, edges }) => {
      const files = `${ingested} ingested, ${unchanged} unchanged, ${removed} removed, ${skipped} skipped`;
      return args.has("quiet")
        ? ""
        : `Files: ${files}. ${plural(pages, "page")}, ${plural(edges, "edge")} (${process.uptime().toFixed(1)} s).`;
    });
  },
};

export const upsertCommand: Command = {
  arguments: "[paths...]",
  about:
    "Update the index without waiting long for another writer. Named paths are read again even if they look unchanged.",
  flags: { changed: { help: "Also read again the files of the last commit" }, ...QUIET_FLAG, ...JSON_FLAG },
  examples: ["upsert src/app.ts", "upsert --changed --quiet"],
  async run(args, options) {
    const result = await withWorkspace(options, upsert, { paths: args.positionals, changed: args.has("changed") });
    return args.present(result, ({ ingested, removed, deferred }) => {
      if (args.has("quiet")) return "";
      return deferred
        ? "Another process is writing the index; the next read will catch up."
        : `${ingested.length} ingested, ${removed.length} removed.`;
    });
  },
};

export const statusCommand: Command = {
  arguments: "",
  about: "Show what is indexed, and what was skipped and why.",
  flags: { ...NS_FLAG, ...JSON_FLAG },
  examples: ["status", "status --json"],
  run: async (args, options) => args.present(await withWorkspace(options, status, undefined), renderStatus),
};

function renderStatus({
  wiki_name,
  root,
  backend,
  storage_dir,
  stats,
  stale_sources,
  languages,
  skipped_files,
  partial_files,
  pending_reviews,
  reference_pages,
  warnings,
  wiki,
  namespaces = {},
  skipped = [],
}: Status): string {
  const inMode = (mode: string): string =>
    Object.keys(languages)
      .filter((name) => languages[name] === mode)
      .join(", ") || "none";
  const listed = (title: string, files: { path: string; reason: string }[]): string[] => {
    const reasons = [...groupBy(files, (file) => file.reason.replace(/ at line \d+$/, ""))];
    const rows = reasons.map(
      ([reason, group]) =>
        `  ${reason} (${group.length}): ${shortList(
          group.map((file) => file.path),
          TOKENS_PER_LIST,
        )}`,
    );
    return files.length > 0 ? [`${title} (--json lists all):`, ...rows] : [];
  };
  const reference = Object.entries(reference_pages).map(([category, count]) => `${count} ${category}`);
  const title = printable(`${wiki_name}: ${root}`);
  if (backend === "http") return `${title}\nIt serves ${plural(stats.sources, "page")}, and tells no other figures.`;
  return [
    title,
    storage_dir === null && backend !== "memory"
      ? "Index: as it was stored, published or served"
      : `Index: ${storage_dir ?? "in memory"}, ${stale_sources > 0 ? `${plural(stale_sources, "file")} behind` : "current"}`,
    `${plural(stats.sources, "file")}, ${plural(stats.symbols, "symbol")}, ${plural(stats.edges, "edge")}`,
    `Pages: ${Object.entries(stats.categories)
      .map(([category, count]) => `${count} ${category}`)
      .join(", ")}`,
    ...(reference.length > 0 ? [`Reference pages: ${reference.join(", ")}`] : []),
    ...(wiki ? wikiStatusLines(wiki) : []),
    `Waiting for review: ${pending_reviews}${pending_reviews > 0 ? " (wikiplane review)" : ""}`,
    ...(stats.embeddings > 0 ? [`Embeddings: ${plural(stats.embeddings, "passage")}`] : []),
    `With symbols: ${inMode("tree-sitter")}`,
    `Source searched as text only: ${inMode("text")}`,
    ...Object.entries(namespaces).map(([name, { sources = 0 }]) => {
      const skip = skipped.find((each) => each.name === name);
      return printable(
        `Namespace ${name}: ${skip ? `${skip.reason}. ${skip.detail} ${skip.hint}` : plural(sources, "file")}`,
      );
    }),
    ...listed("Skipped", skipped_files),
    ...(skipped_files.some(({ reason }) => reason === "too-large")
      ? ['  To index larger files, raise "maxFileKb" ("maxSpecKb" for an API spec) in .wikiplane/config.json.']
      : []),
    ...listed("Searchable, but symbols may be missing", partial_files),
    ...(warnings.length > 0
      ? [`${plural(warnings.length, "warning")}${warnings.length > MAX_WARNINGS ? " (--json lists all)" : ""}:`]
      : []),
    ...warnings.slice(0, MAX_WARNINGS).map(({ path, line, message }) => printable(`  ${path}:${line}: ${message}`)),
  ].join("\n");
}
