// What kind of wiki a folder holds, and so which of its documents are its pages.
import { distinct, groupBy, wordSet } from "../../model/collections.js";
import { folderOf, joinPath, nameOf } from "../../model/paths.js";
import type { Plane } from "../../store/plane.js";

export type PageRole = "hot" | "index" | "overview" | "topic";

export interface Flavour {
  kind: "obsidian" | "logseq" | "dendron" | "foam" | "quartz" | "wiki" | "plain";
  /** The folder that the pages' paths count from. */
  base: string;
  /** If given, only these folders hold pages. */
  folders?: string[];
  /** Of several planes: the top folder of each that has a nested wiki, and its sources folder, which holds no pages. */
  sources?: Map<string, string>;
  /** The folders whose `index.md`, `hot.md` and `overview.md` speak for the wiki. */
  hubFolders: string[];
}

/** What a plane cannot tell of the folder behind it. */
export interface Surroundings {
  name: string;
  /** The names of the folders directly inside it, hidden ones included. */
  folders: string[];
  /** Each top folder is a plane of its own, and none of them speaks for the rest. */
  isJoined?: boolean;
}

/** The settings of the project that a path is in. */
export type SettingsAt = (path: string) => { wikiDir: string; sourcesDir: string };

const ROLES = new Map<string, PageRole>([
  ["hot.md", "hot"],
  ["index.md", "index"],
  ["quickstart.md", "index"],
  ["overview.md", "overview"],
]);
const HUB_FILES = [...ROLES.keys(), "critical_facts.md"];
const TYPED_FOLDERS = wordSet(
  "concepts entities sources queries comparisons synthesis syntheses projects categories questions",
);
const WIKI_FOLDERS = ["wiki", "openwiki"];
const COMPILER_MARK = ".wiki-compiler.json";
const NEVER_SERVED =
  /(?:^|\/)(?:\.git|\.obsidian|\.foam|\.trash|\.vscode|node_modules|\.venv|__pycache__|dist|build)\//;
const QUARTZ_CONFIGS = ["ts", "js", "yaml", "yml"].map((suffix) => `quartz.config.${suffix}`);
const [LOGSEQ, DENDRON, EXTENSIONS] = ["logseq/config.edn", "dendron.yml", ".vscode/extensions.json"] as const;

/** `documents` are the paths of all of the plane's. The first kind that fits wins. */
export async function flavourOf(
  plane: Plane,
  documents: string[],
  { name, folders, isJoined }: Surroundings,
  settingsAt: SettingsAt,
): Promise<Flavour> {
  if (isJoined) return { kind: "plain", base: "", hubFolders: [], sources: sourcesBesideWikis(documents, settingsAt) };
  const nested = distinct([settingsAt("").wikiDir, ...WIKI_FOLDERS]);
  const compilerMarks = ["", ...nested].map((folder) => joinPath(folder, COMPILER_MARK));
  const marks = await plane.texts([LOGSEQ, DENDRON, EXTENSIONS, ...QUARTZ_CONFIGS, ...compilerMarks]);
  const holds = (folder: string): boolean => documents.some((path) => path.startsWith(`${folder}/`));
  const wholeTree = (kind: Flavour["kind"]): Flavour => {
    const candidates = distinct(
      documents.filter((path) => /^[^/]+\/(?:hot|index|overview)\.md$/i.test(path)).map(folderOf),
    );
    return { kind, base: "", hubFolders: ["", ...candidates.filter((folder) => shapeOf(documents, folder).isWiki)] };
  };
  const below = (kind: Flavour["kind"], base: string): Flavour => ({ kind, base, hubFolders: [base] });

  if (folders.includes(".obsidian")) return wholeTree("obsidian");
  if (marks.has(LOGSEQ) || (holds("pages") && holds("journals")))
    return { ...below("logseq", ""), folders: ["pages", "journals"] };
  if (marks.has(DENDRON)) {
    const vaults = vaultsOf(marks.get(DENDRON) ?? "").filter(holds);
    return vaults.length > 1 ? { ...below("dendron", ""), folders: vaults } : below("dendron", vaults[0] ?? "");
  }
  if (folders.includes(".foam") || /foam/i.test(marks.get(EXTENSIONS) ?? "")) return wholeTree("foam");
  if (QUARTZ_CONFIGS.some((path) => marks.has(path))) return below("quartz", holds("content") ? "content" : "");
  const base = nested
    .filter(holds)
    .find((folder) => marks.has(`${folder}/${COMPILER_MARK}`) || isNestedWiki(documents, folder));
  if (base !== undefined) return below("wiki", base);
  const { hubs, isWiki } = shapeOf(documents, "");
  const isNamedSo = WIKI_FOLDERS.includes(name) && hubs.includes("quickstart.md");
  return marks.has(COMPILER_MARK) || isWiki || isNamedSo ? below("wiki", "") : wholeTree("plain");
}

export function isPage({ kind, base, folders = [base], sources }: Flavour, path: string): boolean {
  const withheld = sources?.get(topFolderOf(path));
  if (withheld !== undefined && path.startsWith(withheld)) return false;
  return (
    (path.endsWith(".md") || (kind === "logseq" && path.endsWith(".org"))) &&
    folders.some((folder) => folder === "" || path.startsWith(`${folder}/`)) &&
    !NEVER_SERVED.test(path.slice(base.length))
  );
}

export function roleOf({ hubFolders }: Flavour, path: string): PageRole {
  const role = ROLES.get(nameOf(path).toLowerCase());
  return role && hubFolders.includes(folderOf(path)) ? role : "topic";
}

const topFolderOf = (path: string): string => path.slice(0, path.indexOf("/") + 1);

/** A plane that is served alone gives only its nested wiki, and being one of several must not give its sources away. */
function sourcesBesideWikis(documents: string[], settingsAt: SettingsAt): Map<string, string> {
  const sources = new Map<string, string>();
  for (const [top, own] of groupBy(documents, topFolderOf)) {
    const { wikiDir, sourcesDir } = settingsAt(top);
    const wiki = [wikiDir, ...WIKI_FOLDERS].find((folder) => isNestedWiki(own, top + folder));
    if (wiki !== undefined && !`${sourcesDir}/`.startsWith(`${wiki}/`)) sources.set(top, `${top}${sourcesDir}/`);
  }
  return sources;
}

function isNestedWiki(documents: string[], folder: string): boolean {
  const { hubs, hasTypedPage } = shapeOf(documents, folder);
  return hubs.length > 0 || hasTypedPage;
}

function shapeOf(documents: string[], folder: string): { hubs: string[]; hasTypedPage: boolean; isWiki: boolean } {
  const prefix = folder === "" ? "" : `${folder}/`;
  const inside = documents.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  const hubs = inside
    .filter((path) => !path.includes("/"))
    .map((path) => path.toLowerCase())
    .filter((path) => HUB_FILES.includes(path));
  const hasTypedPage = inside.some((path) => path.endsWith(".md") && TYPED_FOLDERS.has(path.split("/", 1)[0] ?? ""));
  const hasPair = hubs.includes("hot.md") && (hubs.includes("index.md") || hubs.includes("overview.md"));
  return { hubs, hasTypedPage, isWiki: hasPair || (hubs.length > 0 && hasTypedPage) };
}

function vaultsOf(settings: string): string[] {
  const written = [...settings.matchAll(/\bfsPath:[ \t]*["']?([^"'\n,}#]+)/g)];
  return distinct(written.map(([, path = ""]) => joinPath(path.trim())));
}
