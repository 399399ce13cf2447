// Just enough of the ZIP format to measure an archive before a library unpacks it.
import { inflateRawSync } from "node:zlib";
import { systemCodeOf } from "../../model/errors.js";

const END_MARK = Buffer.from("PK\x05\x06", "latin1");
const ENTRY_MARK = 0x02014b50;
const DEFLATED = 8;

/** Whether its files unpack to at most `maxBytes` together. The sizes that it declares are not believed. Throws if it is no ZIP. */
export function unpacksWithin(zip: Buffer, maxBytes: number): boolean {
  let left = maxBytes;
  let entry = zip.readUInt32LE(zip.lastIndexOf(END_MARK) + 16);
  if (!zip.includes(END_MARK) || zip.readUInt32LE(entry) !== ENTRY_MARK) throw new SyntaxError("it is no ZIP archive");
  while (zip.readUInt32LE(entry) === ENTRY_MARK) {
    const header = zip.readUInt32LE(entry + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const packed = zip.subarray(start, start + zip.readUInt32LE(entry + 20));
    left -= zip.readUInt16LE(entry + 10) === DEFLATED ? unpackedSize(packed, left) : packed.length;
    if (left < 0) return false;
    entry += 46 + zip.readUInt16LE(entry + 28) + zip.readUInt16LE(entry + 30) + zip.readUInt16LE(entry + 32);
  }
  return true;
}

function unpackedSize(packed: Buffer, most: number): number {
  try {
    return packed.length === 0 ? 0 : inflateRawSync(packed, { maxOutputLength: most + 1 }).length;
  } catch (error) {
    if (systemCodeOf(error) === "ERR_BUFFER_TOO_LARGE") return most + 1;
    throw error;
  }
}
