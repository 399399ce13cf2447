// Where models, their runtime and the choice of a model live.

import { basename, dirname, join } from "node:path";
import { sha256 } from "../text/hash.js";
import { userCacheBase } from "./layout.js";
import { userConfigPath } from "./user-config.js";

/** Downloaded models, shared by all projects. */
export function modelsFolder(): string {
  return join(userCacheBase(), "models");
}

/** Where the user installs the runtime for local models. */
export function runtimeFolder(): string {
  return process.env.WIKIPLANE_RUNTIME_DIR || join(userCacheBase(), "runtime");
}

/** The model last used for a project. It is kept with the user's settings, where no repository can plant one. */
export function choiceFile(root: string): string {
  return join(dirname(userConfigPath()), "embeddings", `${basename(root)}-${sha256(root).slice(0, 16)}.json`);
}
