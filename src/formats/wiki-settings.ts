// The compiler's settings: what waits for review, which files are sources, and the kinds of page.
import { textsOf } from "../extract/markdown/front-matter.js";
import { WikiplaneError } from "../model/errors.js";
import { joinPath } from "../model/paths.js";
import { isRecord, stringsOf } from "../text/json.js";
import { recordOf } from "../text/loose.js";

export const HOLD_MODES = ["low-confidence", "contradicted", "schema-violating", "provenance-violating"];
const LEAST_LINKS = { concept: 0, entity: 1, comparison: 2, overview: 3 };

export interface WikiSettings {
  review: {
    /** Any of the hold modes, or `all` alone. */
    hold: string[];
    lowConfidenceThreshold: number;
    treatMissingConfidenceAs: "low" | "ok";
  };
  sources: {
    recursive: boolean;
    /** Files and folders under the sources folder. */
    exclude: string[];
  };
}

export interface WikiSchema {
  defaultKind: string;
  kinds: Map<string, { minWikilinks: number; description: string }>;
  seedPages: { title: string; kind: string; summary: string; relatedSlugs: string[] }[];
}

/** Each file's settings go over those before it. A value that is not valid is an error, never a default. */
export function readWikiSettings(files: [path: string, settings: Record<string, unknown>][]): WikiSettings {
  const review: WikiSettings["review"] = { hold: [], lowConfidenceThreshold: 0.5, treatMissingConfidenceAs: "low" };
  const sources: WikiSettings["sources"] = { recursive: false, exclude: [] };
  for (const [path, settings] of files) {
    const refuse = refuser(path);
    const group = (key: string): Record<string, unknown> => {
      const value = settings[key] ?? {};
      return isRecord(value) ? value : refuse(key, "an object");
    };
    if (Number(settings.version ?? 1) !== 1) refuse("version", "1");
    const { hold, lowConfidenceThreshold: threshold, treatMissingConfidenceAs: missing } = group("review");
    const { recursive, exclude } = group("sources");
    if (hold != null) {
      review.hold = holdModes(hold) ?? refuse("review.hold", `"all", "off" or a list of ${HOLD_MODES.join(", ")}`);
    }
    if (threshold != null) {
      const isShare = typeof threshold === "number" && threshold >= 0 && threshold <= 1;
      review.lowConfidenceThreshold = isShare ? threshold : refuse("review.lowConfidenceThreshold", "from 0 to 1");
    }
    if (missing != null) {
      review.treatMissingConfidenceAs =
        missing === "low" || missing === "ok" ? missing : refuse("review.treatMissingConfidenceAs", '"low" or "ok"');
    }
    if (recursive != null) {
      sources.recursive = typeof recursive === "boolean" ? recursive : refuse("sources.recursive", "true or false");
    }
    if (exclude != null) {
      sources.exclude =
        literalPaths(exclude) ?? refuse("sources.exclude", "a list of paths under the sources folder, without globs");
    }
  }
  return { review, sources };
}

/** `value` is the parsed file, or undefined if there is none. */
export function readWikiSchema(path: string, value: unknown = {}): WikiSchema {
  const refuse = refuser(path);
  if (!isRecord(value)) return refuse("the whole file", "an object");
  const kinds: WikiSchema["kinds"] = new Map();
  const declared = value.kinds ?? {};
  for (const [kind, minWikilinks] of Object.entries(LEAST_LINKS)) kinds.set(kind, { minWikilinks, description: "" });
  for (const [kind, rule] of Object.entries(isRecord(declared) ? declared : refuse("kinds", "an object"))) {
    const { minWikilinks = kinds.get(kind)?.minWikilinks ?? 0, description } = recordOf(rule);
    if (!Number.isInteger(minWikilinks) || Number(minWikilinks) < 0)
      refuse(`kinds.${kind}.minWikilinks`, "a whole number");
    kinds.set(kind, { minWikilinks: Number(minWikilinks), description: textsOf(description)[0] ?? "" });
  }
  const kindOf = (key: string, written: unknown, otherwise: string): string => {
    const kind = textsOf(written)[0] ?? otherwise;
    return kinds.has(kind) ? kind : refuse(key, `one of ${[...kinds.keys()].join(", ")}`);
  };
  const defaultKind = kindOf("defaultKind", value.defaultKind, "concept");
  const seedPages = [value.seedPages ?? []].flat().map((seed, index) => {
    const { title, kind, summary, relatedSlugs } = recordOf(seed);
    return {
      title: textsOf(title)[0] ?? refuse(`seedPages[${index}].title`, "some text"),
      kind: kindOf(`seedPages[${index}].kind`, kind, defaultKind),
      summary: textsOf(summary)[0] ?? "",
      relatedSlugs: textsOf(relatedSlugs),
    };
  });
  return { defaultKind, kinds, seedPages };
}

/** How many wikilinks a page of that kind must have. */
export function leastLinks({ kinds, defaultKind }: WikiSchema, kind: string | undefined): number {
  return (kinds.get(kind ?? defaultKind) ?? kinds.get(defaultKind))?.minWikilinks ?? 0;
}

function refuser(path: string): (key: string, wanted: string) => never {
  return (key, wanted) => {
    throw new WikiplaneError("bad-config", `In ${path}, "${key}" must be ${wanted}.`, "Mend or remove it.");
  };
}

function holdModes(value: unknown): string[] | undefined {
  const modes = [value].flat().map((mode) => String(mode).trim().toLowerCase());
  if (modes.length === 1 && modes[0] === "off") return [];
  return modes.join() === "all" || modes.every((mode) => HOLD_MODES.includes(mode)) ? modes : undefined;
}

function literalPaths(value: unknown): string[] | undefined {
  const paths = stringsOf(value).map((path) => joinPath(path.trim().replaceAll("\\", "/")));
  const isValid =
    paths.length === [value].flat().length && !paths.some((path) => /^(?:\.\.(?:\/|$)|$)|[*?]/.test(path));
  return isValid ? paths : undefined;
}
