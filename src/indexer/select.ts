// Which listed files are worth reading.
import { wordSet } from "../model/collections.js";
import type { SkipReason } from "../model/pages.js";
import { compareText, nameOf, suffixOf } from "../model/paths.js";
import type { Config } from "../project/config.js";
import { withoutExports } from "../project/export-marks.js";
import { STATE_FOLDERS } from "../project/layout.js";
import { isTemporary } from "../project/temporary-files.js";
import { isSecretFileName } from "../text/secrets.js";
import { checkFileCount, patternMatcher } from "./walk.js";

const BINARY_SUFFIXES =
  wordSet(`.png .jpg .jpeg .gif .webp .avif .ico .icns .bmp .tif .tiff .psd .svg .pdf .doc .docx .xls
  .xlsx .ppt .pptx .zip .gz .tgz .bz2 .xz .zst .7z .rar .tar .jar .war .whl .mp3 .mp4 .mov .avi .webm .wav .ogg .flac .ttf
  .otf .woff .woff2 .eot .exe .dll .so .dylib .a .o .class .pyc .wasm .node .mo .db .sqlite .sqlite3 .parquet .npy .pkl`);
const LOCKFILES = wordSet(
  "package-lock.json npm-shrinkwrap.json pnpm-lock.yaml packages.lock.json go.sum package.resolved",
);

/** A vault's settings and backups, and what waits for review, are no content even where git tracks them. */
const APP_FILES =
  /(?:^|\/)(?:\.obsidian|\.trash|\.foam|logseq\/(?:bak|\.recycle|version-files)|\.agentwiki(?!\/pages\/))\//;

export function skipReasonByName(path: string): SkipReason | undefined {
  const name = nameOf(path).toLowerCase();
  const suffix = suffixOf(name);
  if (isSecretFileName(name)) return "secret";
  if (BINARY_SUFFIXES.has(suffix)) return "binary";
  if (LOCKFILES.has(name) || suffix === ".lock" || suffix === ".lockb") return "lockfile";
  if (/\.min\.(?:m?js|css)$|\.(?:[cm]?[jt]s|css)\.map$/.test(name)) return "minified";
  // Node cannot name a file whose name is not UTF-8.
  return path.includes("\ufffd") ? "unreadable" : undefined;
}

/** Applies the config to a listing, and sets aside what need not be opened. */
export function selectFiles(listed: string[], config: Config): { files: string[]; unread: string[] } {
  const included = config.include.length > 0 ? patternMatcher(config.include) : undefined;
  const excluded = config.exclude.length > 0 ? patternMatcher(config.exclude) : undefined;
  const takenBack = config.exclude.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1));
  const kept = takenBack.length > 0 ? patternMatcher(takenBack) : undefined;
  const isWanted = (path: string): boolean =>
    path !== "" &&
    !isTemporary(path) &&
    !STATE_FOLDERS.some((folder) => `/${path}`.includes(`/${folder}/`)) &&
    !(APP_FILES.test(path) && !kept?.ignores(path)) &&
    (included?.ignores(path) ?? true) &&
    !excluded?.ignores(path);
  // Git lists a nested repository with a final slash, and a conflicted file once for each side.
  const paths = withoutExports(listed)
    .filter(isWanted)
    .map((path) => path.replace(/\/$/, ""));
  const wanted = [...new Set(paths)].sort(compareText);
  checkFileCount(wanted.length, config);
  const selection = { files: [] as string[], unread: [] as string[] };
  for (const path of wanted) selection[skipReasonByName(path) ? "unread" : "files"].push(path);
  return selection;
}
