import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { messageOf, systemCodeOf, WikiplaneError } from "../model/errors.js";
import { joinPath } from "../model/paths.js";
import { isRecord, parseJsonc, stringsOf } from "../text/json.js";
import { type HookSettings, withHookSettings } from "./hook-settings.js";
import { CONFIG_FILE, INHERITED_CONFIG_FILES } from "./layout.js";
import { plainKey } from "./setting-keys.js";
import { readSmallText } from "./small-text.js";

/** Each limit's default, and the most that it may be raised to. */
export const LIMITS = {
  maxFileKb: [2048, 65_536],
  maxSpecKb: [65_536, 262_144],
  maxSourceKb: [65_536, 65_536],
  fetchTimeoutSeconds: [60, 3600],
  convertTimeoutSeconds: [120, 3600],
  maxFiles: [1_000_000, 10_000_000],
  maxHeldDeclarations: [160_000, 100_000_000],
  maxQuestionKb: [64, 1024],
  parseTimeoutSeconds: [20, 600],
  writerWaitSeconds: [10, 3600],
  namespaceWaitSeconds: [1.5, 600],
} as const;
export type Limit = keyof typeof LIMITS;
/** The compiler's keys, which are checked where they are used. */
const READ_ELSEWHERE = ["version", "review", "sources", "workflowGrants"] as const;

export interface Config extends Record<Limit, number> {
  name: string;
  /** The folder of compiled pages and notes, from the root. */
  wikiDir: string;
  /** The folder of ingested sources. */
  sourcesDir: string;
  /** Patterns as in `.gitignore`. If there are any, only what they match is indexed. */
  include: string[];
  exclude: string[];
  /** When the agent hook speaks. */
  claude: HookSettings;
  /** Its entries are read by `namespace-registry.ts`. */
  hasNamespaces: boolean;
  /** Keys of our own file that mean nothing, most likely typing errors. */
  unknownKeys: string[];
}

/** The keys of a project's config. The JSON Schema must describe each, or it does not compile. */
export type ProjectKey =
  Exclude<keyof Config, "hasNamespaces" | "unknownKeys"> | (typeof READ_ELSEWHERE)[number] | "namespaces";

/** The same for the user's own config, which `user-config.ts` reads. */
export type UserKey =
  | "trustAgentNotes"
  | "allowPrivateAddresses"
  | "allowCredentialFiles"
  | "embeddingProvider"
  | "embeddingModel"
  | "embeddingUrl";

/** WikiToolkit's keys, and how each becomes one of ours. */
const OLD_KEYS: Record<string, [keyof Config, (item: string) => string]> = {
  wikiname: ["name", (name) => name],
  includesuffixes: ["include", (suffix) => `*${suffix}`],
  excludedirs: ["exclude", (folder) => `${folder.replace(/^\.\/|\/$/g, "")}/`],
};

export function defaultConfig(name: string): Config {
  const limits = Object.fromEntries(Object.entries(LIMITS).map(([key, [initial]]) => [key, initial])) as Record<
    Limit,
    number
  >;
  return {
    name,
    wikiDir: "wiki",
    sourcesDir: "sources",
    include: [],
    exclude: [],
    claude: { nudgeCooldownSeconds: 300, nudgeTools: ["Grep", "Glob", "Read", "Bash"] },
    hasNamespaces: false,
    unknownKeys: [],
    ...limits,
  };
}

export function loadConfig(root: string): Config {
  const config = defaultConfig(basename(root));
  for (const file of [...INHERITED_CONFIG_FILES, CONFIG_FILE]) {
    const text = readConfigText(root, file);
    for (const [key, value] of Object.entries(text === undefined ? {} : parseConfig(file, text))) {
      const isKnown = value === null || key === "$schema" || apply(config, file, key, value);
      if (!isKnown && file === CONFIG_FILE) config.unknownKeys.push(key);
    }
  }
  return config;
}

export function readConfigText(root: string, file: string): string | undefined {
  let text: string | undefined;
  try {
    // Every read looks for these files, and an exception costs more than the look.
    if (!statSync(join(root, file), { throwIfNoEntry: false })) return undefined;
    text = readSmallText(join(root, file));
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT" || systemCodeOf(error) === "ENOTDIR") return undefined;
    throw new WikiplaneError("bad-config", `${file} cannot be read: ${messageOf(error)}.`, "Check its permissions.");
  }
  if (text === undefined)
    throw new WikiplaneError("bad-config", `${file} is not a text file of at most 1 MiB.`, "Mend or delete it.");
  return text;
}

export function parseConfig(file: string, text: string): Record<string, unknown> {
  let settings: unknown;
  try {
    settings = parseJsonc(text) ?? {};
  } catch (error) {
    throw new WikiplaneError("bad-config", `${file} is not valid JSON: ${messageOf(error)}.`, "Mend or delete it.");
  }
  if (isRecord(settings)) return settings;
  throw new WikiplaneError("bad-config", `${file} must hold a JSON object.`, 'For example: {"exclude": ["fixtures/"]}');
}

/** Returns whether the key is one of ours. */
function apply(config: Config, file: string, written: string, value: unknown): boolean {
  const plain = plainKey(written);
  if (READ_ELSEWHERE.some((key) => plainKey(key) === plain)) return true;
  if (plain === "namespaces") {
    config.hasNamespaces = true;
    return true;
  }
  const [oldKey, convert] = (Object.hasOwn(OLD_KEYS, plain) && OLD_KEYS[plain]) || [
    undefined,
    (item: string): string => item,
  ];
  const key = oldKey ?? (Object.keys(config) as (keyof Config)[]).find((known) => known.toLowerCase() === plain);
  const refuse = (wanted: string): never => {
    throw new WikiplaneError("bad-config", `In ${file}, "${written}" must be ${wanted}.`, "Mend or remove it.");
  };
  if (key === undefined || key === "unknownKeys" || key === "hasNamespaces") return false;
  if (key === "name") {
    config.name = typeof value === "string" && value.trim() !== "" ? value.trim() : refuse("a name in quotes");
  } else if (key === "wikiDir" || key === "sourcesDir") {
    const folder = typeof value === "string" ? value.trim().replaceAll("\\", "/") : "";
    const isBarred = /^(?:\/|\w:)/.test(folder) || /^(?:$|(?:\.\.|\.git|\.wikiplane)(?:\/|$))/i.test(joinPath(folder));
    config[key] = isBarred ? refuse('a folder inside the project, such as "docs/wiki"') : joinPath(folder);
  } else if (key === "claude") {
    config.claude =
      withHookSettings(config.claude, value) ??
      refuse('like {"nudge_cooldown_seconds": 300, "nudge_tools": ["Grep", "Bash"]}');
  } else if (key === "include" || key === "exclude") {
    if (stringsOf(value).length !== [value].flat().length) refuse('a list of patterns, such as ["docs/", "*.sql"]');
    config[key].push(
      ...stringsOf(value).map((item) => convert(item.trim().replace(/\\(?=[\w.]|$)/g, "/")).replace(/^\.\//, "/")),
    );
  } else {
    const number = typeof value === "string" && /^\s*\d+(?:\.\d+)?\s*$/.test(value) ? Number(value) : value;
    const most = LIMITS[key][1];
    config[key] =
      typeof number === "number" && number > 0 && number <= most
        ? number
        : refuse(`a number above 0 and at most ${most}`);
  }
  return true;
}
