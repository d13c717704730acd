import iconv from 'iconv-lite';
import { EXTENSIONS, hasExtension, JSON_EXTENSIONS } from '../protocol/file-kinds';

const BYTE_ORDER_MARKS = Object.entries({
  'utf-8': [0xef, 0xbb, 0xbf],
  'utf-16le': [0xff, 0xfe],
  'utf-16be': [0xfe, 0xff],
});
/** Two searches are ten times as quick as one pattern. */
const isUnreadable = (text: string) => text.includes('\0') || text.includes('\uFFFD');

export const markedEncoding = (bytes?: Uint8Array) =>
  BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, at) => bytes?.[at] === byte))?.[0];

/** The name for iconv, which knows WHATWG's and VS Code's but for `utf8bom`. Throws for one that it lacks. */
export function checkEncoding(encoding: string): string {
  if (/utf-?8/i.test(encoding)) return 'utf-8';
  if (iconv.encodingExists(encoding)) return encoding;
  throw new Error(
    `The encoding "${encoding}" is not supported. Use one such as utf-8, windows-1252 or shift_jis.`,
  );
}

/** A byte order mark wins over the user's encoding. */
export const encodingOf = (bytes: Uint8Array | undefined, encoding = 'utf-8') =>
  markedEncoding(bytes) ?? checkEncoding(encoding);

/** Bytes that do not decode become replacement characters. A byte order mark is not part of the text. */
export const decodeLoosely = (bytes: Uint8Array, encoding = 'utf-8') =>
  iconv.decode(bytes, encodingOf(bytes, encoding));

/** Throws a plain message if some bytes do not decode. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  const text = decodeLoosely(bytes, encoding);
  if (!isUnreadable(text)) return text;
  const cause = text.includes('\0') ? ': it holds a NUL character' : '';
  throw new Error(
    `This file is not valid ${encodingOf(bytes, encoding).toUpperCase()} text${cause}. ` +
      'Save it as UTF-8, or name its encoding with the files.encoding setting or --encoding.',
  );
}

/** The text in the encoding, and with the mark, of `like`: the file's old bytes, if it has any. */
export function encodeText(text: string, like: Uint8Array | undefined, encoding = 'utf-8'): Uint8Array {
  const name = encodingOf(like, encoding);
  // A new file gets a mark under UTF-16 and `utf8bom`. iconv adds none in an encoding that has none.
  const addBOM = like?.length
    ? markedEncoding(like) !== undefined
    : name !== 'utf-8' || /bom/i.test(encoding);
  const encode = (content: string) => iconv.encode(content, name, { addBOM });
  const survives = (content: string) => decodeLoosely(encode(content), name) === content;
  const fix = 'Save the file as UTF-8 first.';

  // Some encodings have two codes for one character, and the encoder knows only one of them.
  if (name !== 'utf-8' && like?.length && Buffer.compare(encode(decodeText(like, encoding)), like) !== 0) {
    throw new Error(`Writing this file in ${name} would change bytes outside the edit. ${fix}`);
  }
  if (isUnreadable(text)) throw new Error('A caption cannot hold a NUL or a replacement character.');
  const bytes = encode(text) as Buffer;
  // UTF-8 loses only half of a surrogate pair, which becomes a replacement character, and a mark at the very start.
  const isSure = name === 'utf-8' && !text.startsWith('\uFEFF') && !bytes.includes('\uFFFD');
  if (!isSure && !survives(text)) {
    const lost = [...text].find((character) => !survives(character)) ?? text;
    throw new Error(`"${lost}" cannot be stored in ${name}. ${fix}`);
  }
  return bytes;
}

/** The user's encoding does not hold for XMP and JSON, which other programs would then misread. */
export const encodingFor = (path: string, encoding?: string) =>
  hasExtension(path, [...EXTENSIONS.xmp, ...JSON_EXTENSIONS]) ? undefined : encoding;
