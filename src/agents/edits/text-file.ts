import { codecOf } from "../../text/codec.js";
import { decodeText } from "../../text/decode.js";
import { Refusal } from "./refusal.js";

export interface TextFile {
  /** Without a byte order mark, and with "\n" line ends unless the file mixes several kinds. */
  text: string;
  /** Saves a text the way the file was saved. The unchanged text gives back the same bytes. */
  encode(text: string): Buffer;
}

export function openText(bytes: Buffer): TextFile {
  if (decodeText(bytes) === undefined) throw new Refusal("unparsable", "It is not a text file.");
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
