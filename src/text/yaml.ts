// YAML from files that nobody has vouched for: plain data only, with limits on nesting and on what aliases add.
import {
  CORE_SCHEMA,
  constructFromEvents,
  defineScalarTag,
  EVENT_ID,
  type Event,
  floatCoreTag,
  intCoreTag,
  mergeTag,
  NOT_RESOLVED,
  parseEvents,
  type ScalarTagDefinition,
  YAMLException,
} from "js-yaml";
import { MAX_NESTING, tooDeep } from "./json.js";
import { Lines } from "./lines.js";

const MAX_ALIAS_GROWTH = 10;
const FREE_ALIAS_SIZE = 65_536;

/** The indentation, a list's dash and a key, with the spaces after each. */
const LINE_START = /^[ \u00a0]*(?:-[ \u00a0]+)?(?:[^\s:]{1,200}:[ \u00a0]+)?/gm;

const SCHEMA = CORE_SCHEMA.withTags(mergeTag, asWritten(intCoreTag), asWritten(floatCoreTag));

interface Yaml {
  value: unknown;
  events: Event[];
}

export class YamlError extends SyntaxError {
  readonly reason: string;
  readonly line: number;
  /** The text may be valid, but it is past a limit: reading it another way is no remedy. */
  readonly isLimit: boolean;

  constructor(reason: string, line: number, isLimit: boolean) {
    super(`${reason} on line ${line}`);
    this.reason = reason;
    this.line = line;
    this.isLimit = isLimit;
  }
}

/**
 * The first document of a text, and the parser's events, which hold source offsets. Dates stay text, and so does a
 * number that would not print as it was written (`1.10`, `007`). Of a repeated key the last wins. Throws `YamlError`.
 */
export function readYaml(text: string, maxNesting = MAX_NESTING): Yaml {
  // Text pasted from a web page has no-break spaces. Both repairs keep every offset.
  const spaced = text.includes("\u00a0") ? text.replace(LINE_START, (start) => start.replaceAll("\u00a0", " ")) : text;
  try {
    return readStrictly(spaced, maxNesting);
  } catch (error) {
    // Where tabs and spaces are mixed, no one can say how deep a tab goes.
    const usesTabs = /^\t/m.test(spaced) && !/^ +\S/m.test(spaced);
    if (!(error instanceof YamlError) || error.isLimit || !usesTabs) throw error;
    return readStrictly(
      spaced.replace(/^[ \t]+/gm, (indent) => " ".repeat(indent.length)),
      maxNesting,
    );
  }
}

/**
 * Most YAML readers let the `]` or `}` of a value on several lines stand under its key, as in JSON, and ours wants it
 * further in. After that fault, gives the text with such brackets indented. Lines stay.
 */
export function withClosersIndented(text: string, fault: string): string | undefined {
  return fault.endsWith("deficient indentation") ? text.replace(/^ *[\]}]/gm, " $&") : undefined;
}

function readStrictly(text: string, maxNesting: number): Yaml {
  try {
    const events = parseEvents(text, { maxDepth: maxNesting + 2 });
    checkExpansion(text, events, maxNesting);
    for (const event of events) {
      // Tags such as `!include` and `!!binary` belong to other programs; the value under them is still worth reading.
      if ("tagStart" in event && event.tagStart >= 0 && text.slice(event.tagStart, event.tagEnd) !== "!!str") {
        event.tagStart = event.tagEnd = -1;
      }
    }
    const options = { source: text, schema: SCHEMA, json: true, maxAliases: -1, maxTotalMergeKeys: -1 };
    return { value: constructFromEvents(events, options)[0], events };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const isTooDeep = error.reason.includes("maxDepth");
    throw new YamlError(isTooDeep ? tooDeep(maxNesting) : error.reason, (error.mark?.line ?? 0) + 1, isTooDeep);
  }
}

interface Extent {
  size: number;
  height: number;
}

/** Measures the document as it would be with every alias written out, without writing any out. */
function checkExpansion(text: string, events: Event[], maxNesting: number): void {
  const refuse = (reason: string, offset: number): never => {
    throw new YamlError(reason, new Lines(text).lineAt(offset), true);
  };
  const anchors = new Map<string, Extent>();
  const open: Extent[] = [];
  let allowance = text.length * MAX_ALIAS_GROWTH + FREE_ALIAS_SIZE;
  const addToParent = (size: number, height: number): void => {
    const parent = open.at(-1);
    if (!parent) return;
    parent.size += size;
    parent.height = Math.max(parent.height, height + 1);
  };
  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) open.push({ size: 0, height: 0 });
    else if (event.type === EVENT_ID.POP) {
      const closed = open.pop();
      if (closed) addToParent(closed.size, closed.height);
    } else if (event.type === EVENT_ID.ALIAS) {
      const target = anchors.get(text.slice(event.anchorStart, event.anchorEnd));
      if (!target) continue;
      if (open.includes(target)) refuse("an alias refers to the value that holds it", event.anchorStart);
      if (open.length - 1 + target.height > maxNesting) refuse(tooDeep(maxNesting), event.anchorStart);
      allowance -= target.size;
      if (allowance < 0) refuse(`aliases make the document over ${MAX_ALIAS_GROWTH} times its size`, event.anchorStart);
      addToParent(target.size, target.height);
    } else {
      const isScalar = event.type === EVENT_ID.SCALAR;
      const extent = isScalar ? { size: 1 + event.valueEnd - event.valueStart, height: 0 } : { size: 1, height: 1 };
      if (event.anchorStart >= 0) anchors.set(text.slice(event.anchorStart, event.anchorEnd), extent);
      if (isScalar) addToParent(extent.size, 0);
      else if (open.push(extent) - 1 > maxNesting) refuse(tooDeep(maxNesting), event.start);
    }
  }
}

function asWritten(tag: ScalarTagDefinition<number>): ScalarTagDefinition<number> {
  return defineScalarTag(tag.tagName, {
    ...tag,
    resolve: (source, isExplicit, tagName) => {
      const value = tag.resolve(source, isExplicit, tagName);
      return String(value) === source ? value : NOT_RESOLVED;
    },
  });
}
