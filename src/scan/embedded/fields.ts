/** Reads the caption fields inside a media file: XMP, IPTC, EXIF and QuickTime's. */

import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { attempt } from '../../captions/attempt';
import { decodeText } from '../../captions/encoding';
import { termOf } from '../../captions/term';
import { isCameraDescription, type PhotoFields } from '../../captions/xmp/fields';
import { embeddedValues, isKeywordField, KEYWORD_FIELDS, type XmpField } from '../../captions/xmp/packet';
import type { Contents } from './containers/bytes';

/** Photoshop's resource 1028. Its name, its length and the datasets follow. */
const IPTC_RESOURCE = Buffer.from('8BIM\x04\x04', 'latin1');
const MARKER = 0x1c;
/** Record and dataset, as one number. */
const [CHARACTER_SET, KEYWORDS, CAPTION] = [0x15a, 0x219, 0x278];
/** The datasets of record 2 that hold text. */
const [FIRST_TEXT, LAST_TEXT] = [0x203, 0x2c7];
const UTF_8_MARK = Buffer.from('\x1b%G');

/** The texts of an IPTC block, as stored. */
interface Iptc {
  keywords: Buffer[];
  captions: Buffer[];
  /** The city, the author and the like, which share the block's encoding. */
  others: Buffer[];
  saysUtf8: boolean;
}

function datasetsOf(block: Buffer): Buffer {
  if (block[0] === MARKER) return block;
  // A resource's name is a counted string, padded to an even length.
  const resource = block.indexOf(IPTC_RESOURCE);
  if (resource < 0) return Buffer.alloc(0);
  const length = resource + 6 + ((block.readUInt8(resource + 6) + 2) & ~1);
  return block.subarray(length + 4, length + 4 + block.readUInt32BE(length));
}

/** Reads datasets that are bare or inside Photoshop's resources. Undefined if there are none. */
function readIptc(block: Buffer): Iptc | undefined {
  const datasets = datasetsOf(block);
  const iptc: Iptc = { keywords: [], captions: [], others: [], saysUtf8: false };
  for (let at = 0; datasets[at] === MARKER && at + 5 <= datasets.length; ) {
    const [id, size] = [datasets.readUInt16BE(at + 1), datasets.readUInt16BE(at + 3)];
    // With its top bit set, the size is that of the number which gives the length.
    const start = at + 5 + (size & 0x8000 ? size & 0x7fff : 0);
    at = start + (size & 0x8000 ? datasets.readUIntBE(at + 5, size & 0x7fff) : size);
    const bytes = datasets.subarray(start, at);
    if (id === CHARACTER_SET) iptc.saysUtf8 = bytes.equals(UTF_8_MARK);
    else if (id === KEYWORDS) iptc.keywords.push(bytes);
    else if (id === CAPTION) iptc.captions.push(bytes);
    else if (id >= FIRST_TEXT && id <= LAST_TEXT) iptc.others.push(bytes);
  }
  return datasets.length > 0 ? iptc : undefined;
}

/** One value of a caption field inside a media file. */
export interface EmbeddedValue {
  /** ExifTool's name for the field. */
  tag: string;
  /** The XMP field that it is, or stands in for. */
  field: XmpField;
  /** Bytes, where the field does not fix their encoding. */
  stored: string | Buffer;
  /** Absent if the bytes do not decode. */
  text?: string;
  /** What parts the keywords, where one value holds them all. */
  separator?: string;
}

/** All that a file says of its caption, the fields that count most first. */
export interface Embedded {
  values: EmbeddedValue[];
  iptc?: Iptc;
  /** ACDSee's copy of the keywords, which is only ever taken from. */
  categories?: string;
}

export const XMP_TAGS: Record<XmpField, string> = {
  subject: 'XMP-dc:Subject',
  hierarchical: 'XMP-lr:HierarchicalSubject',
  tagsList: 'XMP-digiKam:TagsList',
  description: 'XMP-dc:Description',
  imageDescription: 'XMP-tiff:ImageDescription',
  altText: 'XMP-iptcCore:AltTextAccessibility',
};
export const [IPTC_KEYWORDS, IPTC_CAPTION] = ['IPTC:Keywords', 'IPTC:Caption-Abstract'];
export const EXIF_DESCRIPTION = 'EXIF:ImageDescription';
export const IPTC_MAX_BYTES = { [IPTC_KEYWORDS]: 64, [IPTC_CAPTION]: 2000 };

/** Those in which programs write the IPTC and EXIF copies of their XMP. */
export const CODE_PAGES = [1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 1258, 874].map(
  (page) => `windows-${page}`,
);
const COPY_ENCODINGS = ['utf8', ...CODE_PAGES, 'macintosh', 'shift_jis', 'gbk', 'big5', 'euc-kr'];
/** Far more keywords than a photo has. It bounds the work on a damaged one. */
const MAX_ORIGINALS = 1000;

/** Their drones keep firmware versions and shooting modes in the fields of Windows. */
const DRONE_MAKERS = /^(?:DJI|Hasselblad|Autel)/i;

const untilNul = (bytes: Buffer) => (bytes.includes(0) ? bytes.subarray(0, bytes.indexOf(0)) : bytes);

function xmpValues(packet: Buffer): EmbeddedValue[] {
  return (attempt(() => embeddedValues(packet.toString())) ?? []).map(({ field, value, language }) => ({
    tag: isKeywordField(field) ? XMP_TAGS[field] : `${XMP_TAGS[field]}-${language ?? 'x-default'}`,
    field: field === 'imageDescription' ? 'description' : field,
    stored: value,
    text: value.trim(),
  }));
}

function windowsValues({ Make, ...exif }: Contents['exif'] = {}): EmbeddedValue[] {
  if (DRONE_MAKERS.test(Make?.toString() ?? '')) return [];
  return (['XPKeywords', 'XPComment', 'XPSubject'] as const).flatMap((name) => {
    const stored = exif[name]?.toString('utf16le').split('\0')[0];
    return stored === undefined ? [] : textValue(`EXIF:${name}`, stored, ';');
  });
}

function textValue(tag: string, stored: string, separator: string): EmbeddedValue {
  const value = { tag, stored, text: stored.trim() };
  return tag.includes('Keyword')
    ? { ...value, field: 'subject', separator }
    : { ...value, field: 'description' };
}

/** The texts by the bytes that a copy of each would have, cut to the field's length and in any encoding. */
function copiesOf(texts: string[], tag: string): Map<string, string> {
  const copies = COPY_ENCODINGS.flatMap((encoding) =>
    texts.map((text): [string, string] => [
      Buffer.from(iconv.encode(text, encoding)).toString('latin1', 0, IPTC_MAX_BYTES[tag]),
      text,
    ]),
  );
  return new Map(copies.reverse());
}

/**
 * A copy of a text in XMP reads as that text. IPTC's mark for UTF-8 is often missing and EXIF has none,
 * so `encoding` is for what is not UTF-8.
 */
function decoded(tag: string, field: XmpField, all: Buffer[], xmp: EmbeddedValue[], encoding?: string) {
  const originals = xmp
    .flatMap((value) => (value.field === field && value.text) || [])
    .slice(0, MAX_ORIGINALS);
  let copies: Map<string, string> | undefined;
  return all.map(untilNul).map((stored): EmbeddedValue => {
    if (originals.includes(stored.toString())) return { tag, field, stored, text: stored.toString() };
    copies ??= copiesOf(originals, tag);
    const text =
      copies.get(stored.toString('latin1')) ??
      attempt(() => decodeText(stored, isUtf8(stored) ? 'utf-8' : encoding).trim());
    return { tag, field, stored, text };
  });
}

/** Damage costs only the part that it is in. Decoding the picture is what reports a bad file. */
export function embeddedIn(contents: Contents, encoding?: string): Embedded {
  const xmp = contents.xmp.flatMap(xmpValues);
  const iptc = attempt(() => contents.iptc && readIptc(contents.iptc));
  const iptcEncoding = iptc?.saysUtf8 ? 'utf-8' : encoding;
  const { exif, quickTime = [] } = contents;
  const values = [
    ...xmp,
    ...decoded(IPTC_KEYWORDS, 'subject', iptc?.keywords ?? [], xmp, iptcEncoding),
    ...decoded(IPTC_CAPTION, 'description', iptc?.captions ?? [], xmp, iptcEncoding),
    ...decoded(EXIF_DESCRIPTION, 'description', [exif?.ImageDescription ?? []].flat(), xmp, encoding),
    ...windowsValues(exif),
    ...quickTime.map(({ tag, text }) => textValue(tag, text, ',')),
  ];
  return { values, iptc };
}

export const keywordsIn = ({ text = '', separator }: EmbeddedValue) =>
  (separator ? text.split(separator) : [text]).map((keyword) => keyword.trim()).filter(Boolean);

/** Whether a person has written something in this value of a sentence's field. */
export const isWritten = ({ text }: EmbeddedValue) => text !== '' && !isCameraDescription(text ?? '');

/** The keywords of all, and each sentence from the first that has it. */
export function mergeFields(all: PhotoFields[]): PhotoFields {
  const merged: PhotoFields = Object.assign({}, ...all.toReversed());
  for (const field of KEYWORD_FIELDS) {
    const [first, ...others] = all.map((fields) => fields[field]).filter((list) => list !== undefined);
    if (!first) continue;
    const known = new Set(first.map(termOf));
    merged[field] = first.concat(
      others.flat().filter((keyword) => !known.has(termOf(keyword)) && known.add(termOf(keyword))),
    );
  }
  return merged;
}

export function fieldsIn(values: EmbeddedValue[]): PhotoFields {
  const byTag = new Map<string, PhotoFields>();
  for (const value of values) {
    const { tag, field, text } = value;
    if (!text) continue;
    const fields = byTag.get(tag) ?? {};
    byTag.set(tag, fields);
    if (isKeywordField(field)) {
      fields[field] ??= [];
      for (const keyword of keywordsIn(value)) fields[field].push(keyword);
    } else if (isWritten(value)) fields[field] ??= text;
  }
  return mergeFields([...byTag.values()]);
}
