// What must hold during and after the faults. Each function returns what does not.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { openGraph } from "../../dist/index.cjs";
import { QUESTIONS } from "./project.mjs";

const CACHE = ".wikiplane/cache/";
const OF_GIT = /^\.git\/(?!hooks\/)/;
const CACHE_FILE = /^(?:\.gitignore|untracked-at|install-receipts\.json|index\.db(?:-wal|-shm)?|\w+\.lock)$/;
/** What a killed process may leave until the next one runs. */
const IN_PASSING = /\.tmp$|^\.llmwiki\/lock/;
const LISTING = /^wiki\/(?:index|MOC)\.md$/;

/** The text of every file, without the times in it. */
export function filesOf(root) {
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
    .filter((path) => !OF_GIT.test(path) && !path.startsWith(CACHE));
  const timeless = (path) => readFileSync(join(root, path), "utf8").replace(/\d{4}-\d\d-\d\d[T ][\d:.]+Z?/g, "TIME");
  return new Map(paths.map((path) => [path, timeless(path)]));
}

/** Straight after the faults, each file is whole: as it was, as it will be, or a step between the two. */
export function tornFiles(root, before, after) {
  const now = filesOf(root);
  const unlinked = (text) => text?.replace(/\[\[[^\]|]+\|([^\]]+)\]\]/g, "$1");
  const lastLine = (text) => text.trimEnd().split("\n").at(-1).replace(/\d+/g, "");
  const isWhole = (path, text) => {
    if (path.endsWith(".json")) return isJson(text);
    if (path === "log.md") return text.startsWith(before.get(path)) && text.endsWith("\n");
    if (LISTING.test(path))
      return text.endsWith("\n") && (path.endsWith("MOC.md") || lastLine(text) === lastLine(after.get(path)));
    return [before, after].some((files) => unlinked(files.get(path)) === unlinked(text));
  };
  return [
    ...[...before.keys()].filter((path) => after.has(path) && !now.has(path)).map((path) => `${path} is lost`),
    ...[...now]
      .filter(([path, text]) => !IN_PASSING.test(path) && !isWhole(path, text))
      .map(([path]) => `${path} is half-written`),
  ];
}

/** Once the failed commands have been run again, the files are those of a run without faults. */
export function differences(root, after) {
  const now = filesOf(root);
  // The log tells what really happened, and the state lists its sources in the order in which they came.
  const isSame = (path) =>
    path === "log.md" ||
    (path.endsWith("state.json")
      ? isDeepStrictEqual(JSON.parse(now.get(path)), JSON.parse(after.get(path)))
      : now.get(path) === after.get(path));
  const cached = existsSync(join(root, CACHE)) ? readdirSync(join(root, CACHE)) : [];
  return [
    ...[...after.keys()].flatMap((path) =>
      !now.has(path) ? `${path} is missing` : isSame(path) ? [] : `${path} differs`,
    ),
    ...[...now.keys()].filter((path) => !after.has(path)).map((path) => `${path} is litter`),
    ...cached.filter((name) => !CACHE_FILE.test(name)).map((name) => `${CACHE}${name} is litter`),
  ];
}

export async function wrongAnswers(root) {
  const [kept, fresh] = [await answersOf({ root }), await answersOf({ root, backend: "memory" })];
  return Object.keys(fresh)
    .filter((asked) => !isDeepStrictEqual(kept[asked], fresh[asked]))
    .map((asked) => `${asked} differs from a fresh build's`);
}

/** A process that lives to report a fault gives one line for each thing that failed, with the cause and the fix. */
export function unclearErrors({ status, stdout, stderr }) {
  const lines = stderr.split("\n").filter(Boolean);
  const raw = [...lines, stdout].find((line) => /internal error|\bat .*:\d+|ENOSPC|SQLITE_/.test(line));
  if (raw) return [`a raw error: ${raw}`];
  const stray = lines.find((line) => !line.startsWith("wikiplane: "));
  if (stray) return [`a stray line: ${stray}`];
  const isExplained = /free some space|free space|try again|run this again/i.test(stderr + stdout);
  return status === 0 || (status === 1 && isExplained) ? [] : [`exit ${status} with no remedy: ${stderr}`];
}

async function answersOf(options) {
  const graph = openGraph(options);
  try {
    const answers = { "the count of pages and edges": (await graph.status()).stats };
    for (const question of QUESTIONS) {
      const rows = await graph.query(question);
      answers[`query ${question}`] = rows;
      for (const { concept_id: id } of rows.slice(0, 3)) {
        answers[`page ${id}`] = await graph.page(id);
        answers[`related ${id}`] = await graph.related(id);
      }
    }
    return answers;
  } finally {
    await graph.close();
  }
}

function isJson(text) {
  try {
    return JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}
