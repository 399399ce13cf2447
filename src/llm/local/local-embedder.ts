// Models that run in this process, from a folder or from a copy of a Hugging Face repository.
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import type { Embedder, EmbedderOptions } from "../embedder.js";
import { downloadedFolder, downloadModel } from "./hub.js";
import { isStaticModel } from "./model-files.js";
import { findRuntime, transformerEmbedder } from "./transformer.js";

export async function localEmbedder(model: string, { purpose, onNotice }: EmbedderOptions): Promise<Embedder> {
  const folder = isAbsolute(model) ? model : downloadedFolder(model);
  if (!existsSync(join(folder, "config.json"))) {
    if (folder === model)
      throw new WikiplaneError("not-found", `${folder} holds no config.json.`, "Give the folder of a model.");
    if (purpose === "query")
      throw new WikiplaneError("not-found", `${model} is not on this machine.`, "Run `wikiplane embed` to fetch it.");
    await downloadModel(model, { beforeOnnx: findRuntime, onNotice });
  }
  try {
    return isStaticModel(folder)
      ? (await import("./static.js")).staticEmbedder(folder)
      : await transformerEmbedder(folder);
  } catch (error) {
    if (error instanceof WikiplaneError) throw error;
    const hint = folder === model ? "Check its files." : "Delete that folder, and run `wikiplane embed` again.";
    throw new WikiplaneError("provider", `The model in ${folder} cannot be loaded: ${messageOf(error)}.`, hint);
  }
}
