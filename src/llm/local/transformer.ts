// Runs an ONNX model through @huggingface/transformers, which is too large to ship: users install it themselves.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { WikiplaneError } from "../../model/errors.js";
import { runtimeFolder } from "../../project/embedding-files.js";
import type { Embedder } from "../embedder.js";
import { embeddingNumber } from "../embedding-settings.js";
import { modelJson, ONNX_WEIGHTS, POOLING_FILE } from "./model-files.js";

const PACKAGE = "@huggingface/transformers";
const ERRORS_ONLY = 40;
/** Models that are read at their first token, whose ONNX copies do not say so. */
const FIRST_TOKEN_MODELS = /\bbge-|mxbai-embed|arctic-embed/i;

type Extractor = (text: string, options: { pooling: string }) => Promise<{ data: Float32Array }>;

interface Runtime {
  env: { allowRemoteModels: boolean; useFSCache: boolean; logLevel: number };
  pipeline(task: "feature-extraction", folder: string, options: object): Promise<Extractor>;
}

/** In the user's runtime folder, or installed beside wikiplane. The project being indexed is never searched. */
export function findRuntime(): string {
  const installed = join(runtimeFolder(), "node_modules", PACKAGE);
  try {
    return createRequire(join(existsSync(installed) ? installed : WIKIPLANE_DIST, "package.json")).resolve(PACKAGE);
  } catch {
    throw new WikiplaneError(
      "unsupported-runtime",
      `This local model needs ${PACKAGE}, which is not installed.`,
      `Run: npm install --ignore-scripts --prefix "${runtimeFolder()}" ${PACKAGE}@4\n` +
        "Or use a server, with --provider ollama, openai or voyage.",
    );
  }
}

export async function transformerEmbedder(folder: string): Promise<Embedder> {
  const weights = ONNX_WEIGHTS.find(({ file }) => existsSync(join(folder, file)));
  if (!weights) throw new Error(`it has no ${ONNX_WEIGHTS.map(({ file }) => file).join(" or ")}`);
  const entry = findRuntime();
  const { env, pipeline } = createRequire(entry)(entry) as Runtime;
  Object.assign(env, { allowRemoteModels: false, useFSCache: false, logLevel: ERRORS_ONLY });
  const threads = embeddingNumber("EMBED_THREADS");
  const extract = await pipeline("feature-extraction", folder, {
    dtype: weights.dtype,
    local_files_only: true,
    session_options: { ...(threads && { intraOpNumThreads: threads }) },
  });
  const pooling = poolingOf(folder);
  // One text at a time: a batch is quantised as a whole, so a vector would depend on its neighbours.
  return async (texts) => {
    const vectors: Float32Array[] = [];
    for (const text of texts) vectors.push((await extract(text, { pooling })).data);
    return vectors;
  };
}

function poolingOf(folder: string): string {
  const declared = modelJson(folder, POOLING_FILE);
  if (declared.pooling_mode_lasttoken) return "last_token";
  return (declared.pooling_mode_cls_token ?? FIRST_TOKEN_MODELS.test(folder)) ? "cls" : "mean";
}
