// `{"version": 1, "config": {…}, "sources": […]}`. Keys that we do not know are kept.

import { chmodSync, statSync } from "node:fs";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { parseConfig, readConfigText } from "../../project/config.js";
import { writeUserFile } from "../../project/user-files.js";
import type { Fields } from "../../remote/fields.js";
import { recordOf } from "../../text/loose.js";
import { Refusal } from "../http/refusal.js";
import { type Descriptor, readDescriptors, refuseRepeats } from "./descriptors.js";
import { type Layer, layerOf } from "./settings.js";

const MAX_BYTES = 2 ** 20;
const OTHERS_BITS = 0o077;

export interface Stored {
  config: Layer;
  sources: Descriptor[];
}

export function readStored(path: string): Stored {
  const file = readFields(path);
  try {
    const sources = readDescriptors(file.sources ?? []);
    refuseRepeats(sources);
    return { config: layerOf(recordOf(file.config), (key) => `"${key}"`), sources };
  } catch (error) {
    throw new WikiplaneError("bad-config", `In ${path}: ${messageOf(error)}`, "Mend or remove it.");
  }
}

/** The file is read again first, since the workbench and the bridge may both be running. */
export function changeStored(path: string, change: (config: Fields) => Fields, onNotice: (text: string) => void): void {
  try {
    const file = readFields(path);
    const changed = { version: 1, config: {}, sources: [], ...file, ...change(recordOf(file.config)) };
    const text = `${JSON.stringify(changed, null, 2)}\n`;
    if (Buffer.byteLength(text) > MAX_BYTES) throw new Refusal(400, "bad_request", "The settings would exceed 1 MiB.");
    writeUserFile(path, text);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    onNotice(messageOf(error));
    throw new Refusal(500, "settings_persist_failed", "The settings could not be saved. The server's log says why.");
  }
}

/** A file that another program wrote may hold keys for all to read. */
export function closeToOthers(path: string, { config, sources }: Stored, onNotice: (text: string) => void): void {
  const hasSecret = config.apiKey || config.bridgeBearerToken || sources.some(({ token }) => token);
  if (!hasSecret || process.platform === "win32") return;
  const { mode } = statSync(path);
  if ((mode & OTHERS_BITS) === 0) return;
  try {
    chmodSync(path, mode & ~OTHERS_BITS);
    onNotice(`${path} holds a key, so now only its owner can read it.`);
  } catch {
    onNotice(`${path} holds a key, and other users can read it.`);
  }
}

function readFields(path: string): Fields {
  const text = readConfigText("", path);
  return text === undefined ? {} : parseConfig(path, text);
}
