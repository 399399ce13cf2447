// Small PDF and Word files, made to order.
import { crc32, deflateRawSync } from "node:zlib";

const HELVETICA = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>";
export const UNEMBEDDED_FONT =
  "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 0>>/FontDescriptor<</FontName/STSong-Light/Flags 6>>>>]>>";

/** Each page is a list of lines. An empty line leaves a gap. */
export function pdf(pages, { title = "untitled", isEncrypted = false, font = HELVETICA } = {}) {
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}]>>`,
    `<</Title(${title})>>`,
    ...pages.flatMap((lines, at) => {
      const stream = `BT /F 10 Tf 12 TL 50 700 Td ${lines.map((line) => `(${line}) '`).join(" ")} ET`;
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F ${font}>>>>/Contents ${5 + 2 * at} 0 R>>`,
        `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const hash = `<${"ab".repeat(32)}>`;
  const lock = isEncrypted ? `/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${hash}/U${hash}>>` : "";
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R/Info 3 0 R${lock}>>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF`);
}

export const paragraph = (text, style = "") =>
  `<w:p>${style && `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>`}<w:r><w:t>${text}</w:t></w:r></w:p>`;

/** An archive of one file, which always claims to be small. */
export function docx(body) {
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  const content = Buffer.from(`<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`);
  const [name, packed] = [Buffer.from("word/document.xml"), deflateRawSync(content)];
  const u16 = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  const u32 = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const sizes = u32(crc32(content), packed.length, Math.min(content.length, 5000));
  const common = [u16(20, 0, 8, 0, 0), sizes, u16(name.length, 0)];
  const local = Buffer.concat([u32(0x04034b50), ...common, name, packed]);
  const entry = Buffer.concat([u32(0x02014b50), u16(20), ...common, u16(0, 0, 0), u32(0, 0), name]);
  return Buffer.concat([local, entry, u32(0x06054b50), u16(0, 0, 1, 1), u32(entry.length, local.length), u16(0)]);
}
