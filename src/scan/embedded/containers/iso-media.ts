/** The containers made of ISO 14496-12 boxes: HEIC, AVIF, CR3, MP4, MOV and JPEG XL. */

import { brotliDecompressSync } from 'node:zlib';
import { bytesIn, type Contents, MAX_BLOCK_BYTES, nameAt, type ReadBytes } from './bytes';
import { readExif } from './tiff';

/** A box of ISO 14496-12, with the place of its body. */
type IsoBox = { type: string; start: number; end: number };

function* boxesIn(read: ReadBytes, start: number, limit: number): Iterable<IsoBox> {
  for (let at = start; at + 8 <= limit; ) {
    const head = read(at, 16);
    const isLong = head.readUInt32BE(0) === 1;
    const end = at + (isLong ? Number(head.readBigUInt64BE(8)) : head.readUInt32BE(0));
    if (end < at + 8) return;
    yield { type: nameAt(read, at + 4), start: at + (isLong ? 16 : 8), end };
    at = end;
  }
}

function boxOf(read: ReadBytes, type: string, start: number, end: number): IsoBox | undefined {
  for (const box of boxesIn(read, start, end)) if (box.type === type) return box;
  return undefined;
}

const bodyOf = (read: ReadBytes, { start, end }: IsoBox, skipped = 0) =>
  read(start + skipped, end - start - skipped);

/** Reads a box's numbers in turn, after its version and flags. */
function numbersOf(read: ReadBytes, box: IsoBox) {
  const bytes = bodyOf(read, box);
  let at = 4;
  const next = (size: number): number => {
    at += size;
    return size === 8 ? Number(bytes.readBigUInt64BE(at - 8)) : size && bytes.readUIntBE(at - size, size);
  };
  return { version: bytes.readUInt8(0), flags: bytes.readUInt8(3), next };
}

/** Tiles, thumbnails and depth maps have sizes too, so only the primary item's properties count. */
function readShape(read: ReadBytes, primaryBox: IsoBox, { start, end }: IsoBox, contents: Contents): void {
  const [list, links] = [boxOf(read, 'ipco', start, end), boxOf(read, 'ipma', start, end)];
  if (!list || !links) return;
  const primary = numbersOf(read, primaryBox);
  const primaryId = primary.next(primary.version === 0 ? 2 : 4);
  const properties = [...boxesIn(read, list.start, list.end)];
  const { version, flags, next } = numbersOf(read, links);
  for (let items = next(4); items > 0; items--) {
    const id = next(version === 0 ? 2 : 4);
    for (let count = next(1); count > 0; count--) {
      const property = properties[(flags & 1 ? next(2) & 0x7fff : next(1) & 0x7f) - 1];
      if (id !== primaryId || !property) continue;
      const body = read(property.start, 16);
      if (property.type === 'ispe') contents.size = [body.readUInt32BE(4), body.readUInt32BE(8)];
      if (property.type === 'irot') contents.isTurned = body.readUInt8(0) % 2 === 1;
      if (property.type === 'clap') {
        const side = (at: number) => Math.round(body.readUInt32BE(at) / body.readUInt32BE(at + 4));
        contents.size = [side(0), side(8)];
      }
    }
  }
}

function itemsOfType(read: ReadBytes, infos: IsoBox, type: string): Set<number> {
  const first = infos.start + (numbersOf(read, infos).version === 0 ? 6 : 8);
  const ids = new Set<number>();
  for (const info of boxesIn(read, first, infos.end)) {
    if (!bodyOf(read, info).includes(type)) continue;
    const { version, next } = numbersOf(read, info);
    ids.add(next(version < 3 ? 2 : 4));
  }
  return ids;
}

function readItems(read: ReadBytes, ids: Set<number>, locations: IsoBox, inlineData?: IsoBox): Buffer[] {
  const { version, next } = numbersOf(read, locations);
  const sizes = next(2);
  const [offsetBytes, lengthBytes, baseBytes] = [sizes >> 12, (sizes >> 8) & 15, (sizes >> 4) & 15];
  const idBytes = version < 2 ? 2 : 4;
  const items: Buffer[] = [];
  for (let count = next(idBytes); count > 0 && items.length < ids.size && lengthBytes > 0; count--) {
    const isWanted = ids.has(next(idBytes));
    const isInline = version > 0 && (next(2) & 15) === 1;
    next(2);
    const base = next(baseBytes) + (isInline ? (inlineData?.start ?? 0) : 0);
    const extents = Array.from({ length: next(2) }, () => {
      if (version > 0) next(sizes & 15);
      return [base + next(offsetBytes), next(lengthBytes)] as const;
    });
    if (isWanted) items.push(Buffer.concat(extents.map((extent) => read(...extent))));
  }
  return items;
}

/** HEIC and AVIF. */
function readHeif(read: ReadBytes, meta: IsoBox, contents: Contents): void {
  const [primary, properties, infos, locations, inlineData] = ['pitm', 'iprp', 'iinf', 'iloc', 'idat'].map(
    (type) => boxOf(read, type, meta.start + 4, meta.end),
  );
  if (primary && properties) readShape(read, primary, properties, contents);
  if (!infos || !locations) return;
  const items = (type: string) => readItems(read, itemsOfType(read, infos, type), locations, inlineData);
  contents.xmp.push(...items('application/rdf+xml'));
  // The block follows its own offset. Its orientation does not count in these files.
  for (const exif of items('\0Exif')) readExif(bytesIn(exif), 4 + exif.readUInt32BE(0), contents);
}

/** A `brob` box is another box, compressed. A bare codestream has no boxes, and so no metadata. */
export function readJpegXl(read: ReadBytes, contents: Contents, fileBytes: () => number): void {
  const wanted = new Set(['xml ', 'Exif']);
  for (const box of boxesIn(read, 0, fileBytes())) {
    const isCompressed = box.type === 'brob';
    const type = isCompressed ? nameAt(read, box.start) : box.type;
    if (!wanted.delete(type)) continue;
    const bytes = isCompressed
      ? brotliDecompressSync(bodyOf(read, box, 4), { maxOutputLength: MAX_BLOCK_BYTES })
      : bodyOf(read, box);
    if (type === 'Exif') readExif(bytesIn(bytes), 4 + bytes.readUInt32BE(0), contents);
    else contents.xmp.push(bytes);
  }
}

const XMP_UUID = 'be7acfcb97a942e89c71999491e3afac';
const CANON_UUID = '85c0b687820f11e08111f4ce462b6a48';
const UUID_BYTES = 16;

/** Apple's Photos writes the keys, and iTunes and FFmpeg the four-letter items. */
const TAGS = new Map([
  ['keywords', 'Keys:Keywords'],
  ['description', 'Keys:Description'],
  ['keyw', 'ItemList:Keyword'],
  ['desc', 'ItemList:Description'],
  ['dscp', 'ItemList:Description'],
  ['©des', 'ItemList:Description'],
]);
const UTF_8 = 1;

/** An item's type is its name or, after a list of keys, its number in that list. */
function readItemList(read: ReadBytes, meta: IsoBox, contents: Contents): void {
  // The box starts with a version in MP4, and with its first child in QuickTime.
  const start = meta.start + (nameAt(read, meta.start + 4) === 'hdlr' ? 0 : 4);
  const [keys, list] = ['keys', 'ilst'].map((type) => boxOf(read, type, start, meta.end));
  if (!list) return;
  const names = [...(keys ? boxesIn(read, keys.start + 8, keys.end) : [])].map((key) =>
    bodyOf(read, key).toString().replace('com.apple.quicktime.', ''),
  );
  for (const item of boxesIn(read, list.start, list.end)) {
    const tag = TAGS.get(names[Buffer.from(item.type, 'latin1').readUInt32BE() - 1] ?? item.type);
    const data = tag && boxOf(read, 'data', item.start, item.end);
    if (!data || read(data.start, 4).readUInt32BE() !== UTF_8) continue;
    contents.quickTime ??= [];
    contents.quickTime.push({ tag, text: bodyOf(read, data, 8).toString() });
  }
}

function readBoxes(read: ReadBytes, { type: parent, start, end }: IsoBox, contents: Contents): void {
  for (const box of boxesIn(read, start, end)) {
    const type = box.type === 'uuid' ? read(box.start, UUID_BYTES).toString('hex') : box.type;
    if (type === XMP_UUID) contents.xmp.push(bodyOf(read, box, UUID_BYTES));
    else if (type === 'XMP_') contents.xmp.push(bodyOf(read, box));
    else if (type === 'CMT1') readExif(read, box.start, contents);
    else if (type === 'meta') (parent ? readItemList : readHeif)(read, box, contents);
    else if ((type === 'moov' && !parent) || (type === 'udta' && parent === 'moov'))
      readBoxes(read, box, contents);
    else if (type === CANON_UUID && parent === 'moov')
      readBoxes(read, { ...box, start: box.start + UUID_BYTES }, contents);
  }
}

/** MP4 and MOV, and the pictures that are built like them: CR3, HEIC and AVIF. */
export function readQuickTime(read: ReadBytes, contents: Contents, fileBytes: () => number): void {
  readBoxes(read, { type: '', start: 0, end: fileBytes() }, contents);
}
