// Copies the few files that a model needs from Hugging Face.
import { createWriteStream, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { WikiplaneError } from "../../model/errors.js";
import { whenReleased } from "../../project/disk-faults.js";
import { modelsFolder } from "../../project/embedding-files.js";
import { networkCause } from "../request.js";
import { isStaticModel, ONNX_WEIGHTS, POOLING_FILE, STATIC_WEIGHTS } from "./model-files.js";

const FOLDER_HINT = "For a model on disk, give its folder as an absolute path, or to --model as ./folder.";

interface DownloadEvents {
  /** May throw, to spare a large download that could not be used. */
  beforeOnnx(): unknown;
  onNotice: ((message: string) => void) | undefined;
}

export function downloadedFolder(model: string): string {
  if (/^\w[\w.-]*\/\w[\w.-]*$/.test(model)) return join(modelsFolder(), model);
  throw new WikiplaneError("usage", `"${model}" is not a Hugging Face name, such as owner/model.`, FOLDER_HINT);
}

/** The model's folder appears whole or not at all. */
export async function downloadModel(model: string, { beforeOnnx, onNotice }: DownloadEvents): Promise<void> {
  const folder = downloadedFolder(model);
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  if (!/^https?:\/\//i.test(hub) || !URL.canParse(hub))
    throw new WikiplaneError("bad-config", "HF_ENDPOINT must be a URL that starts with http:// or https://.");
  mkdirSync(modelsFolder(), { recursive: true });
  const draft = mkdtempSync(join(modelsFolder(), ".download-"));
  const fetched = (name: string): Promise<boolean> =>
    download(`${hub}/${model}/resolve/main/${name}`, join(draft, name));
  const needOneOf = async (names: string[], hint: string): Promise<void> => {
    for (const name of names) if (await fetched(name)) return;
    throw new WikiplaneError("not-found", `Hugging Face gives no ${names.join(" or ")} for ${model}.`, hint);
  };
  try {
    await needOneOf(["config.json"], `Check the name; a private model needs HF_TOKEN. ${FOLDER_HINT}`);
    const isStatic = isStaticModel(draft);
    if (!isStatic) beforeOnnx();
    onNotice?.(`Downloading ${model} to ${folder}.`);
    const hint = "Choose a Model2Vec model, or one with ONNX weights, such as those under Xenova/.";
    await needOneOf(isStatic ? [STATIC_WEIGHTS] : ONNX_WEIGHTS.map(({ file }) => file), hint);
    await needOneOf(["tokenizer.json"], hint);
    if (!isStatic) for (const name of ["tokenizer_config.json", POOLING_FILE]) await fetched(name);
    mkdirSync(dirname(folder), { recursive: true });
    // Another process may have fetched it meanwhile.
    if (existsSync(join(folder, "config.json"))) return;
    rmSync(folder, { recursive: true, force: true });
    whenReleased(() => renameSync(draft, folder));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** False if there is no such file. The hub answers 401 for a repository that does not exist. */
async function download(url: string, file: string): Promise<boolean> {
  const token = process.env.HF_TOKEN?.trim();
  try {
    const headers = { ...(token && /^[!-~]+$/.test(token) && { authorization: `Bearer ${token}` }) };
    const response = await fetch(url, { headers });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      if ([401, 403, 404].includes(response.status)) return false;
      throw new Error(`status ${response.status}`);
    }
    mkdirSync(dirname(file), { recursive: true });
    await pipeline(response.body, createWriteStream(file));
    return true;
  } catch (error) {
    const message = `${new URL(url).pathname.slice(1)} could not be downloaded: ${networkCause(error)}.`;
    throw new WikiplaneError("provider", message, `Check the network and try again. ${FOLDER_HINT}`);
  }
}
