import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import iconv from 'iconv-lite';

/** Values of VS Code's `files.encoding` whose WHATWG label differs by more than hyphens after a prefix. */
const EDITOR_NAMES = new Map([
  ['utf8bom', 'utf-8'],
  ['macroman', 'macintosh'],
  ['shiftjis', 'shift_jis'],
  ['cp950', 'big5'],
  ['big5hkscs', 'big5'],
]);
const EDITOR_PREFIX = /^(utf|windows|koi8|euc)(?=\w)/;
const UNREADABLE = /[\0\uFFFD]/;

function whatwgName(label: string): string {
  const lower = label.toLowerCase();
  const name =
    normalizeEncoding(lower) ??
    EDITOR_NAMES.get(lower) ??
    normalizeEncoding(lower.replace(EDITOR_PREFIX, '$1-').replace('iso8859', 'iso-8859-'));
  if (name && name !== 'replacement') return name;
  throw new Error(
    `The encoding "${label}" is not supported. Use one such as utf-8, windows-1252 or shift_jis.`,
  );
}

/** Throws unless the label is a WHATWG label, or a `files.encoding` value that stands for one. */
export function checkEncoding(label: string): void {
  whatwgName(label);
}

/** A byte order mark wins over `encoding`, and is not part of the text. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  const name = whatwgName(encoding);
  const text = legacyHookDecode(bytes, name);
  if (!UNREADABLE.test(text)) return text;
  const cause = text.includes('\0') ? ': it holds a NUL character' : '';
  throw new Error(
    `This file is not valid ${(getBOMEncoding(bytes) ?? name).toUpperCase()} text${cause}. ` +
      'Save it as UTF-8, or name its encoding with the files.encoding setting or --encoding.',
  );
}

/** The text in the encoding, and with the mark, of `like`: the file's old bytes, if it has any. */
export function encodeText(text: string, like: Uint8Array | undefined, encoding = 'utf-8'): Uint8Array {
  const marked = like && getBOMEncoding(like);
  const name = marked ?? whatwgName(encoding);
  const addBOM = like?.length
    ? marked !== null
    : /^utf-16|^utf8bom$/i.test(name === 'utf-8' ? encoding : name);
  const fix = 'Save the file as UTF-8 first.';
  if (!iconv.encodingExists(name)) throw new Error(`Files in ${name} can be read but not written. ${fix}`);
  const encode = (content: string) => iconv.encode(content, name, { addBOM });
  const survives = (content: string) => legacyHookDecode(encode(content), name) === content;

  // Some encodings have two codes for one character, and the encoder knows only one of them.
  if (name !== 'utf-8' && like?.length && Buffer.compare(encode(decodeText(like, encoding)), like) !== 0) {
    throw new Error(`Writing this file in ${name} would change bytes outside the edit. ${fix}`);
  }
  if (UNREADABLE.test(text)) throw new Error('A caption cannot hold a NUL or a replacement character.');
  if (!survives(text)) {
    const lost = [...text].find((character) => !survives(character)) ?? text;
    throw new Error(`"${lost}" cannot be stored in ${name}. ${fix}`);
  }
  return encode(text);
}

/** The user's encoding does not hold for XMP and JSON, which other programs would then misread. */
export const encodingFor = (path: string, encoding?: string) =>
  /\.(?:xmp|jsonl?|ndjson)$/i.test(path) ? undefined : encoding;
