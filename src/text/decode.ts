import { isAscii, isUtf8 } from "node:buffer";

const SNIFF_BYTES = 8192;
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** A file's text with "\n" line ends and no byte order mark, or undefined if it is binary. */
export function decodeText(bytes: Buffer): string | undefined {
  const order = utf16Order(bytes);
  // Control characters are the same bytes in every 8-bit encoding, so binary data need not be decoded to be known.
  if (!order && isBinary(bytes.toString("latin1", 0, SNIFF_BYTES))) return undefined;
  if (isCleanUtf8(bytes)) return bytes.toString(isAscii(bytes) ? "latin1" : "utf8");
  const text = decodeBytes(bytes, order).replace(/^\ufeff+/, "");
  if (order && isBinary(text.slice(0, SNIFF_BYTES))) return undefined;
  const unix = text.includes("\r") ? text.replace(/\r\r?\n|\r/g, "\n") : text;
  return unix.includes("\0") ? unix.replaceAll("\0", " ") : unix;
}

/** Whether decoding has nothing to mend. */
export function isCleanUtf8(bytes: Buffer): boolean {
  return bytes[0] !== 0xef && !bytes.includes(13) && !bytes.includes(0) && isUtf8(bytes);
}

function decodeBytes(bytes: Buffer, order: "little" | "big" | undefined): string {
  if (order) {
    const even = bytes.subarray(0, bytes.length & ~1);
    return (order === "little" ? even : Buffer.from(even).swap16()).toString("utf16le");
  }
  if (isUtf8(bytes)) return bytes.toString("utf8");
  // A stray byte in UTF-8 spoils one character; text with no valid sequence at all is in a legacy code page.
  const lenient = bytes.toString("utf8");
  const broken = lenient.match(/\ufffd/g)?.length ?? 0;
  if ((lenient.match(/[\u0080-\uffff]/g)?.length ?? 0) > 2 * broken) return lenient;
  return bytes.toString("latin1").replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
}

/** By its byte order mark, or without one by the zero bytes that Latin text leaves in every other place. */
function utf16Order(bytes: Buffer): "little" | "big" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "little";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "big";
  const sample = bytes.subarray(0, 1024);
  if (!sample.includes(0)) return undefined;
  let [even, odd] = [0, 0];
  for (let at = 0; at < sample.length; at += 2) {
    if (sample[at] === 0) even++;
    if (sample[at + 1] === 0) odd++;
  }
  if (Math.max(even, odd) < sample.length / 3 || Math.min(even, odd) > sample.length / 50) return undefined;
  return odd > even ? "little" : "big";
}

/** Source code holds the odd NUL in a string; binary data is full of control characters. */
function isBinary(sample: string): boolean {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being counted
  const controls = sample.match(/[\0-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0;
  return controls > (sample.includes("\0") ? sample.length / 200 : sample.length / 20);
}
