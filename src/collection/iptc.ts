import { isUtf8 } from 'node:buffer';
import ExifReader from 'exifreader';
import iconv from 'iconv-lite';
import type { PhotoFields } from '../captions/format';

/** Photoshop's resource 1028. Its name, its length and the datasets follow. */
const IPTC_RESOURCE = Buffer.from('8BIM\x04\x04', 'latin1');
const [KEYWORDS, CAPTION] = [Buffer.of(0x1c, 2, 25), Buffer.of(0x1c, 2, 120)];

/** The parser takes only whole pictures, so it gets the least TIFF file that holds the datasets, as tag 33723. */
function asTiff(datasets: Buffer): Buffer {
  const head = Buffer.from('4d4d002a00000008' + '0001' + '83bb0007000000000000001a' + '00000000', 'hex');
  head.writeUInt32BE(datasets.length, 14);
  return Buffer.concat([head, datasets]);
}

function datasetsOf(block: Buffer): Buffer {
  if (block[0] === KEYWORDS[0]) return block;
  // A resource's name is a counted string, padded to an even length.
  const resource = block.indexOf(IPTC_RESOURCE);
  if (resource < 0) return Buffer.alloc(0);
  const length = resource + 6 + ((block.readUInt8(resource + 6) + 2) & ~1);
  return block.subarray(length + 4, length + 4 + block.readUInt32BE(length));
}

/** IPTC's own mark for UTF-8 is often missing. Text that is not UTF-8 is Windows-1252, as ExifTool has it. */
function textsOf(tag: unknown): string[] {
  return ([tag ?? []].flat() as { value: number[] }[])
    .map(({ value }) => Buffer.from(value))
    .map((bytes) => (isUtf8(bytes) ? bytes.toString() : iconv.decode(bytes, 'windows-1252')))
    .map((text) => text.replaceAll('\0', '').trim())
    .filter(Boolean);
}

/** The keywords (2:25) and the caption (2:120) of IPTC datasets, bare or inside Photoshop's resources. */
export function iptcFields(block: Buffer): PhotoFields {
  const datasets = datasetsOf(block);
  if (!datasets.includes(KEYWORDS) && !datasets.includes(CAPTION)) return {};
  const { iptc } = ExifReader.load(asTiff(datasets), {
    expanded: true,
    includeTags: { iptc: ['Keywords', 'Caption/Abstract'] },
  });
  const subject = textsOf(iptc?.Keywords);
  const [description] = textsOf(iptc?.['Caption/Abstract']);
  return { ...(subject.length > 0 && { subject }), ...(description && { description }) };
}
