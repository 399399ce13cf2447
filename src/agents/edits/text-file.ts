import { isUtf8 } from "node:buffer";
import { decodeText } from "../../text/decode.js";
import { Refusal } from "./refusal.js";

interface Codec {
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
}

const plain = (encoding: BufferEncoding): Codec => ({
  decode: (bytes) => bytes.toString(encoding),
  encode: (text) => Buffer.from(text, encoding),
});
const UTF16_BIG: Codec = {
  decode: (bytes) => Buffer.from(bytes).swap16().toString("utf16le"),
  encode: (text) => Buffer.from(text, "utf16le").swap16(),
};

export interface TextFile {
  /** Without a byte order mark, and with "\n" line ends unless the file mixes several kinds. */
  text: string;
  /** Saves a text the way the file was saved. The unchanged text gives back the same bytes. */
  encode(text: string): Buffer;
}

/** Opens a file for editing. `decodeText` alone will not do, because it cannot be undone. */
export function openText(bytes: Buffer): TextFile {
  const codec = codecOf(bytes);
  const raw = codec.decode(bytes);
  const mark = /^(?:\ufeff|\xef\xbb\xbf)*/.exec(raw)?.[0] ?? "";
  const lineEnds = new Set(raw.match(/\r\n|\r|\n/g));
  const [lineEnd = "\n"] = lineEnds.size === 1 ? lineEnds : [];
  return {
    text: raw.slice(mark.length).replaceAll(lineEnd, "\n"),
    encode: (text) => codec.encode(mark + text.replaceAll("\n", lineEnd)),
  };
}

function codecOf(bytes: Buffer): Codec {
  const expected = decodeText(bytes);
  if (expected === undefined) throw new Refusal("unparsable", "It is not a text file.");
  if (isUtf8(bytes) && !bytes.includes(0)) return plain("utf8");
  const wide = bytes.length % 2 === 0 ? [plain("utf16le"), UTF16_BIG] : [];
  // Latin-1 keeps every byte of a legacy code page, whichever that is.
  return wide.find((codec) => decodeText(Buffer.from(codec.decode(bytes))) === expected) ?? plain("latin1");
}
