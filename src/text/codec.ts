// For editing a user's file in the encoding that it has. `decodeText` alone will not do, because it cannot be undone.
import { isUtf8 } from "node:buffer";
import { decodeText } from "./decode.js";

interface Codec {
  isUnicode: boolean;
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
}

const plain = (encoding: BufferEncoding): Codec => ({
  isUnicode: encoding !== "latin1",
  decode: (bytes) => bytes.toString(encoding),
  encode: (text) => Buffer.from(text, encoding),
});
const UTF16_BIG: Codec = {
  isUnicode: true,
  decode: (bytes) => Buffer.from(bytes).swap16().toString("utf16le"),
  encode: (text) => Buffer.from(text, "utf16le").swap16(),
};

/** The encoding that reads the bytes as `decodeText` does. Latin-1 keeps every byte of any legacy code page. */
export function codecOf(bytes: Buffer): Codec {
  if (isUtf8(bytes) && !bytes.includes(0)) return plain("utf8");
  const expected = decodeText(bytes);
  const wide = bytes.length % 2 === 0 ? [plain("utf16le"), UTF16_BIG] : [];
  return wide.find(({ decode }) => decodeText(Buffer.from(decode(bytes))) === expected) ?? plain("latin1");
}
