import { bodyOf, boxesIn, boxOf, type IsoBox } from './boxes';
import { type Contents, nameAt, type ReadBytes } from './bytes';
import { readHeif } from './heif';
import { readExif } from './tiff';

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
