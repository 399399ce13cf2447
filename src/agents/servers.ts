// Our entry in a client's list of MCP servers.
import { isDeepStrictEqual } from "node:util";
import { parse } from "@decimalturn/toml-patch";
import { messageOf } from "../model/errors.js";
import { isRecord, stringsOf } from "../text/json.js";
import { recordOf } from "../text/loose.js";
import { blockIn, commentMarkers, putBlock, removeBlock } from "./edits/block.js";
import { putValue, removeValue, valueAt } from "./edits/json.js";
import type { Piece } from "./edits/piece.js";
import { Refusal } from "./edits/refusal.js";
import { launcherLength } from "./launch.js";

export const SERVED_NAME = "wikiplane-source";
const CUSTOM_ENTRY = "It has a wikiplane entry of your own, which stays.";

interface JsonServer extends Pick<Piece, "path" | "candidates" | "within"> {
  /** The key that holds the servers. */
  list: string;
  /** A name that only we would choose, for an entry that is ours whatever it runs. */
  ownName?: string;
  launcher: string[];
  args: string[];
  /** The client's way to write a command line. */
  entry(words: string[]): Record<string, unknown>;
}

export function commandAndArgs([command, ...args]: string[]): Record<string, unknown> {
  return { command, args };
}

/** An entry that is there already keeps what the user has added to it, such as `env` or `--tools`. */
export function jsonServer({ list, ownName, launcher, args, entry, ...place }: JsonServer): Piece {
  const at = [list, ownName ?? "wikiplane"];
  const argumentsIn = (text: string | undefined): string[] | undefined => {
    const existing = valueAt(text, at);
    if (existing === undefined) return undefined;
    const words = wordsOf(existing);
    const length = ownName ? launcher.length : launcherLength(words);
    if (length === 0 || words[length] !== "mcp") throw new Refusal("skipped", CUSTOM_ENTRY);
    return words.slice(length);
  };
  return {
    kind: "server",
    ...place,
    add(text) {
      const kept = argumentsIn(text);
      if (text === undefined || !kept) return putValue(text, at, entry([...launcher, ...args]));
      return Object.entries(entry([...launcher, ...kept]))
        .filter(
          ([key, value]) => ["command", "args"].includes(key) && !isDeepStrictEqual(valueAt(text, [...at, key]), value),
        )
        .reduce((edited, [key, value]) => putValue(edited, [...at, key], value), text);
    },
    remove: (text) => (argumentsIn(text) ? removeValue(text, at) : text),
  };
}

/** A running server's entry. One that is there already keeps the user's other keys and headers. */
export function jsonUrlServer(place: Pick<Piece, "path" | "candidates">, list: string, entry: object): Piece {
  const at = [list, SERVED_NAME];
  const isThere = (text: string | undefined): boolean => {
    const existing = valueAt(text, at);
    if (existing === undefined || (isRecord(existing) && !existing.command)) return existing !== undefined;
    throw new Refusal("skipped", CUSTOM_ENTRY);
  };
  return {
    kind: "http-server",
    ...place,
    add(text) {
      if (text === undefined || !isThere(text)) return putValue(text, at, entry);
      return Object.entries(entry)
        .filter(([key, value]) => valueAt(text, [...at, key]) !== value)
        .filter(([key]) => key !== "headers" || valueAt(text, [...at, key]) === undefined)
        .reduce((edited, [key, value]) => putValue(edited, [...at, key], value), text);
    },
    remove: (text) => (isThere(text) ? removeValue(text, at) : text),
  };
}

export function tomlServer(path: string, launcher: string[]): Piece {
  const [command, ...args] = [...launcher, "mcp"].map((word) => JSON.stringify(word));
  const isCurrent = (entry: unknown): boolean => isDeepStrictEqual(wordsOf(entry).slice(0, launcher.length), launcher);
  const keys = `command = ${command}\nargs = [${args.join(", ")}]`;
  return { kind: "server", path, ...tomlTable("wikiplane", keys, isCurrent) };
}

export function tomlUrlServer(path: string, entry: Record<string, string>): Piece {
  const pairs = Object.entries(entry);
  const isCurrent = (found: unknown): boolean => isRecord(found) && pairs.every(([key, value]) => found[key] === value);
  const keys = pairs.map(([key, value]) => `${key} = ${JSON.stringify(value)}`).join("\n");
  return { kind: "http-server", path, ...tomlTable(SERVED_NAME, keys, isCurrent) };
}

/** The table goes at the end, because in TOML every key after a header belongs to it. */
function tomlTable(name: string, keys: string, isCurrent: (entry: unknown) => boolean): Pick<Piece, "add" | "remove"> {
  const markers = commentMarkers(name);
  const table = `[mcp_servers.${name}]\n${keys}`;
  const entryIn = (text: string): unknown => {
    const { ours } = readToml(text, name);
    if (ours !== undefined && blockIn(text, markers) === undefined) throw new Refusal("skipped", CUSTOM_ENTRY);
    return ours;
  };
  const sparingTheRest = <Text extends string | undefined>(before: string, after: Text): Text => {
    if (isDeepStrictEqual(readToml(before, name).rest, readToml(after ?? "", name).rest)) return after;
    const fix = "Move other tables out from between our markers, and the keys of our table in.";
    throw new Refusal("failed", `Editing our table would change other settings. ${fix}`);
  };
  return {
    add(text) {
      if (text === undefined) return putBlock(text, markers, table);
      if (isCurrent(entryIn(text))) return text;
      if (/^[ \t]*"?mcp_servers"?[ \t]*=/m.test(text))
        throw new Refusal(
          "failed",
          "mcp_servers is an inline table. Write its servers as [mcp_servers.<name>] tables.",
        );
      return sparingTheRest(text, putBlock(text, markers, table));
    },
    remove(text) {
      entryIn(text);
      const bare = removeBlock(text, markers);
      // The blank line between two tables of ours is no reason to keep the file.
      return sparingTheRest(text, bare !== text && bare?.trim() === "" ? undefined : bare);
    },
  };
}

function readToml(text: string, name: string): { ours: unknown; rest: unknown } {
  try {
    const { mcp_servers: servers, ...settings } = parse(text);
    const { [name]: ours, ...others } = recordOf(servers);
    return { ours, rest: [settings, others] };
  } catch (error) {
    // The message quotes the line, which may hold a key.
    const line = /\((\d+), \d+\)/.exec(messageOf(error))?.[1];
    throw new Refusal("unparsable", `It is not valid TOML${line ? ` on line ${line}` : ""}.`);
  }
}

function wordsOf(entry: unknown): string[] {
  return isRecord(entry) ? [...stringsOf(entry.command), ...stringsOf(entry.args)] : [];
}
