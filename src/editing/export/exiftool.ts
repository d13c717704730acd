/** Writes the argument file with which ExifTool embeds captions in media files. */

import { isAscii, isUtf8 } from 'node:buffer';
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import iconv from 'iconv-lite';
import { type Caption, isCaptioned } from '../../captions/caption';
import { overlaid, type PhotoFields } from '../../captions/xmp/fields';
import { captionOfFields, sidecarFields, xmpFormat } from '../../captions/xmp/index';
import { pathsOf } from '../../captions/xmp/revise-fields';
import type { Problem } from '../../protocol/engine';
import { CODE_PAGES, type Embedded, fieldsIn, IPTC_MAX_BYTES } from '../../scan/embedded/fields';
import { isQuickTime, readEmbedded } from '../../scan/embedded/header';
import { readText } from '../../scan/files';
import { isRaw } from '../../scan/pairing/file-names';
import { describeFailure } from '../files/failures';
import { type Change, changesFor, type DescriptionChange, type Intent } from './exiftool-changes';
import { type Exported, type RenderRequest, withOneDescription } from './exported';

const LINE_BREAK = /[\r\n]/;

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
function commandsFor(path: string, wanted: Change[], embedded: Embedded, encoding?: string): string[] {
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

const HEADING = '# To embed the captions, run: exiftool -@ FILE\n';
/** Given no command at all, ExifTool shows its manual. */
const NOTHING_TO_DO = '-echo\nThe files already hold their captions.\n';
/** Of the RAW formats only DNG, since programs read the sidecars of the others. */
const WRITABLE_PICTURE = /\.(?:jpe?g|jpe|jfif|png|webp|gif|tiff?|avif|hei[cf]|hif|jxl|jp2|dng|ps[db])$/i;
/** Beside a picture, it is the painter's working file. */
const WORKING_FILE = /\.ps[db]$/i;
/** How many items are read before other requests may run. */
const ITEMS_BETWEEN_YIELDS = 256;

const isWritable = (file: string) => WRITABLE_PICTURE.test(file) || isQuickTime(file);

/** One text, without the sentences that it holds already, as it does once they have been embedded. */
function joined(sentences: string[]): string {
  return sentences
    .filter((sentence) => !sentences.some((other) => other !== sentence && other.includes(sentence)))
    .reduce((text, next) => text + (text && (/[.!?…]$/.test(text) ? ' ' : '\n')) + next, '');
}

/** A caption does not tell its alt text from its description, so the sidecars are read again. */
function fieldsOfSidecars({ origins = [], embedded = {} }: Exported, folder: string): PhotoFields {
  return origins
    .filter(({ kind }) => kind === 'xmp')
    .map(({ path }) => sidecarFields(readText(`${folder}/${path}`, xmpFormat.maxBytes)))
    .reduceRight(overlaid, embedded);
}

/** What a sidecar's fields replace: the same in the item's own XMP, or else in its IPTC. */
function replaceableIn({ values }: Embedded): Caption {
  const fieldsOf = (group: string) => fieldsIn(values.filter(({ tag }) => tag.startsWith(group)));
  return captionOfFields({ ...fieldsOf('IPTC'), ...fieldsOf('XMP') });
}

function intentOf(item: Exported, own: Embedded, { folder, removals }: RenderRequest): Intent {
  const { embedded = {} } = item;
  const removed = removals?.of(item, replaceableIn(own)) ?? new Set();
  const fields = fieldsOfSidecars(item, folder);
  const { altText = '' } = fields;
  const description = joined(
    withOneDescription(item).sentences.filter((text) => text !== altText || text === fields.description),
  );
  const revision = (text: string, old = ''): DescriptionChange =>
    old && old !== text && (removed.has(old) || text.includes(old)) ? { text, replaces: old } : { text };
  return {
    keywords: pathsOf(item),
    removed: pathsOf(captionOfFields(embedded)).filter((path) => removed.has(path.join('|'))),
    description: revision(description, embedded.description),
    altText: revision(altText, embedded.altText),
  };
}

/** Undefined if nothing of the item is to be embedded. Throws the reason if it should be, but cannot. */
function commandsOf(item: Exported, setting: RenderRequest): string[] | undefined {
  const { folder, encoding } = setting;
  const { file, companions = [], origins = [] } = item;
  // What a damaged sidecar holds would count as removed.
  const damaged = origins.find(({ kind, fault }) => fault && (kind === 'xmp' || kind === 'embedded'));
  if (damaged) throw new Error(damaged.fault);
  if (!isCaptioned(item) && !item.embedded) return undefined;
  const files = [file, ...companions.filter((each) => !WORKING_FILE.test(each))].filter(isWritable);
  if (files.length === 0 && isRaw(file)) return undefined;
  if (files.length === 0) throw new Error('ExifTool cannot write keywords into this kind of file.');

  const own = readEmbedded(resolve(folder, file), encoding);
  const intent = intentOf(item, own, setting);
  return files.flatMap((each) => {
    const path = resolve(folder, each);
    // ExifTool leaves a backslash before these signs in an escaped line.
    if (LINE_BREAK.test(path) && /[$@]/.test(path))
      throw new Error('An argument file cannot spell this name.');
    const embedded = each === file ? own : readEmbedded(path, encoding);
    const takesExif = !isQuickTime(each) && !/\.gif$/i.test(each);
    return commandsFor(path, changesFor(embedded, intent, takesExif), embedded, encoding);
  });
}

/** An argument file that adds to the items' files what their captions have gained, and takes out what they have lost. */
export async function exifToolArguments(items: Exported[], setting: RenderRequest) {
  const commands: string[][] = [];
  const refused: Problem[] = [];
  for (const [index, item] of items.entries()) {
    if (index % ITEMS_BETWEEN_YIELDS === 0) await setImmediate();
    try {
      const own = commandsOf(item, setting);
      if (own) commands.push(own);
    } catch (error) {
      refused.push({ file: item.file, path: item.file, message: describeFailure(error) });
    }
  }
  return {
    text: HEADING + (commands.flat().join('-execute\n') || NOTHING_TO_DO),
    items: commands.length,
    refused,
  };
}
