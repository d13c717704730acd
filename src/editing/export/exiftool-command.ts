import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { CODE_PAGES, type Embedded, IPTC_MAX_BYTES } from '../../scan/embedded/fields';
import type { Change } from './exiftool-changes';

export const LINE_BREAK = /[\r\n]/;

/** With `-E`, ExifTool reads HTML's character references, which keeps each value whole and on its line. */
const escaped = (value: string) => value.replace(/[&\r\n]|^\s|\s$/g, (sign) => `&#${sign.charCodeAt(0)};`);

function fileLine(path: string): string {
  if (!LINE_BREAK.test(path)) return path;
  return `#[CSTR]${path.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}`;
}

const command = (path: string, lines: string[]) =>
  ['-charset', 'filename=utf8', '-E', ...lines, fileLine(path), ''].join('\n');

/**
 * `-=` takes a value out of a list, and so also keeps `+=` from repeating one. Before `=` it is a condition:
 * the field is written only if it holds that value, or with no value if the file lacks it.
 */
function linesOf({ tag, isList, old = '', text }: Change, charset: string): string[] {
  const assignment = text ? [`-${tag}${isList ? '+' : ''}=${escaped(text)}`] : [];
  // EXIF has no character set in which other bytes could be named.
  if (typeof old !== 'string' && !isIptc({ tag }) && !isUtf8(old)) return [`-${tag}=${escaped(text ?? '')}`];
  const spelled = typeof old === 'string' ? old : iconv.decode(old, isIptc({ tag }) ? charset : 'utf-8');
  return [`-${tag}-=${escaped(isList ? (text ?? spelled) : spelled)}`, ...assignment];
}

const isIptc = ({ tag }: Pick<Change, 'tag'>) => tag.startsWith('IPTC:');
const isPlain = (text = '') => isAscii(Buffer.from(text));

/** The code page that the IPTC texts are in: the user's, or one that gives exactly the texts which we know. */
function codePageOf({ values, iptc }: Embedded, encoding = ''): string | undefined {
  const named = iconv.encodingExists(encoding) && iconv.getCodec(encoding);
  const isOthersPlain = iptc?.others.every(isAscii);
  return CODE_PAGES.find(
    (page) =>
      (isOthersPlain || iconv.getCodec(page) === named) &&
      values.filter(isIptc).every(({ stored, text }) => iconv.decode(stored as Buffer, page).trim() === text),
  );
}

/**
 * The commands that make the changes in one file. IPTC gets new text only where it can hold all of it: an older
 * block is first converted to UTF-8 if its code page is known, and otherwise takes only ASCII.
 */
export function commandsFor(path: string, wanted: Change[], embedded: Embedded, encoding?: string): string[] {
  const { keywords = [], captions = [], others = [], saysUtf8 } = embedded.iptc ?? {};
  const isLegacy = !saysUtf8 && ![...keywords, ...captions, ...others].every(isUtf8);
  const needsUtf8 = !saysUtf8 && wanted.some((change) => isIptc(change) && !isPlain(change.text));
  const page = isLegacy && needsUtf8 ? codePageOf(embedded, encoding) : undefined;
  const staysLegacy = isLegacy && !page;
  const fits = ({ tag, text = '' }: Change) =>
    Buffer.byteLength(text) <= IPTC_MAX_BYTES[tag] && (!staysLegacy || isPlain(text));
  const changes = wanted
    .map((change) => (!isIptc(change) || fits(change) ? change : { ...change, text: undefined }))
    .filter(({ old, text }) => old?.length || text);
  if (changes.length === 0) return [];

  // Windows-1252 has a character for every byte, so it names the stored values whatever their encoding.
  const lines = changes.flatMap((change) => linesOf(change, page ?? (isLegacy ? 'windows-1252' : 'utf-8')));
  if (changes.some(isIptc)) {
    lines.unshift('-charset', `iptc=${staysLegacy ? 'Latin' : 'UTF8'}`);
    if (needsUtf8 && !isLegacy) lines.push('-IPTC:CodedCharacterSet=UTF8');
    // Adobe's programs take a stale digest to mean that IPTC is newer than XMP.
    lines.push('-Photoshop:IPTCDigest=new');
  }
  // ExifTool counts it as a minor error that a bare JPEG XL stream needs a container first.
  if (/\.jxl$/i.test(path) && embedded.values.length === 0) lines.unshift('-m');
  if (!page) return [command(path, lines)];
  const charset = `iptc=${page.replace('windows-', 'cp')}`;
  const conversion = ['-charset', charset, '-tagsFromFile', '@', '-IPTC:all', '-IPTC:CodedCharacterSet=UTF8'];
  return [command(path, conversion), command(path, lines)];
}
