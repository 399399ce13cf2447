// A Model2Vec model: a text's vector is the sum of its tokens' rows in one table.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { isRecord } from "../../text/json.js";
import type { Embedder } from "../embedder.js";
import { modelJson, STATIC_WEIGHTS } from "./model-files.js";

/** Reads the number at an index. */
type Reader = (index: number) => number;

const READERS: Record<string, (view: DataView) => Reader> = {
  F64: (view) => (at) => view.getFloat64(at * 8, true),
  F32: (view) => (at) => view.getFloat32(at * 4, true),
  F16: (view) => (at) => fromHalf(view.getUint16(at * 2, true)),
  I64: (view) => (at) => Number(view.getBigInt64(at * 8, true)),
  I32: (view) => (at) => view.getInt32(at * 4, true),
  I8: (view) => (at) => view.getInt8(at),
};

export function staticEmbedder(folder: string): Embedder {
  const bytes = readFileSync(join(folder, STATIC_WEIGHTS));
  const table = tensorOf(bytes, "embeddings");
  const dimensions = table?.shape[1];
  if (!table || !dimensions) throw new Error(`${STATIC_WEIGHTS} holds no table of embeddings`);
  // A model with a reduced vocabulary shares rows among tokens, and weighs each token.
  const rowOf = tensorOf(bytes, "mapping")?.read ?? ((id: number): number => id);
  const weightOf = tensorOf(bytes, "weights")?.read ?? ((): number => 1);
  const definition = modelJson(folder, "tokenizer.json");
  const tokenizer = new Tokenizer(definition, {});
  const { unk_token, unk_id } = isRecord(definition.model) ? definition.model : {};
  const unknown = typeof unk_token === "string" ? tokenizer.token_to_id(unk_token) : unk_id;

  return async (texts) =>
    texts.map((text) => {
      const sum = new Float64Array(dimensions);
      for (const id of tokenizer.encode(text, { add_special_tokens: false }).ids) {
        if (id === unknown) continue;
        const [first, weight] = [rowOf(id) * dimensions, weightOf(id)];
        for (let at = 0; at < dimensions; at++) sum[at] = (sum[at] as number) + weight * table.read(first + at);
      }
      return sum;
    });
}

/** A safetensors file is the length of a JSON header, the header, and the data. */
function tensorOf(bytes: Buffer, name: string): { shape: number[]; read: Reader } | undefined {
  const dataStart = 8 + Number(bytes.readBigUInt64LE(0));
  const header: Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] } | undefined> =
    JSON.parse(bytes.toString("utf8", 8, dataStart));
  const entry = header[name];
  if (!entry) return undefined;
  const [from, to] = entry.data_offsets;
  if (dataStart + to > bytes.length) throw new Error(`${STATIC_WEIGHTS} is cut short`);
  const reader = READERS[entry.dtype];
  if (!reader) throw new Error(`numbers of type ${entry.dtype} are not supported`);
  return {
    shape: entry.shape,
    read: reader(new DataView(bytes.buffer, bytes.byteOffset + dataStart + from, to - from)),
  };
}

function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  const size = (exponent === 0 ? fraction * 2 : (1024 + fraction) * (1 << exponent)) / 2 ** 25;
  return bits & 0x8000 ? -size : size;
}
