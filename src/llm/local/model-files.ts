// What a model's folder holds, in Hugging Face's layout.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../../text/decode.js";
import { recordOf } from "../../text/loose.js";

export const STATIC_WEIGHTS = "model.safetensors";
export const POOLING_FILE = "1_Pooling/config.json";
/** Best first: the quantised weights are a quarter of the size, and faster on a CPU. */
export const ONNX_WEIGHTS = [
  { file: "onnx/model_quantized.onnx", dtype: "q8" },
  { file: "onnx/model.onnx", dtype: "fp32" },
];

/** Empty if the file is missing. */
export function modelJson(folder: string, name: string): Record<string, unknown> {
  const file = join(folder, name);
  const value: unknown = existsSync(file) ? JSON.parse(decodeText(readFileSync(file)) ?? "") : {};
  return recordOf(value);
}

/** A Model2Vec model is a table of token vectors, and needs no runtime. */
export function isStaticModel(folder: string): boolean {
  const type = modelJson(folder, "config.json").model_type;
  return type === "model2vec" || (type === undefined && existsSync(join(folder, STATIC_WEIGHTS)));
}
