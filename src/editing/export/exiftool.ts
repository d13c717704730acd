import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type Caption, isCaptioned } from '../../captions/caption';
import { overlaid, type PhotoFields } from '../../captions/xmp/fields';
import { captionOfFields, sidecarFields, xmpFormat } from '../../captions/xmp/index';
import { pathsOf } from '../../captions/xmp/revise-paths';
import type { Problem } from '../../protocol/engine';
import { type Embedded, fieldsIn } from '../../scan/embedded/fields';
import { isQuickTime, readEmbedded } from '../../scan/embedded/header';
import { readText } from '../../scan/files';
import { isRaw } from '../../scan/pairing/file-names';
import type { Removals } from '../../user-data/removals';
import { describeFailure } from '../files/failures';
import { changesFor, type DescriptionChange, type Intent } from './exiftool-changes';
import { commandsFor, LINE_BREAK } from './exiftool-command';
import { type Exported, withOneDescription } from './exported';

interface ExifToolContext {
  folder: string;
  encoding?: string;
  removals?: Removals;
}

const HEADING = '# To embed the captions, run: exiftool -@ FILE\n';
/** Given no command at all, ExifTool shows its manual. */
const NOTHING_TO_DO = '-echo\nThe files already hold their captions.\n';
/** Of the RAW formats only DNG, since programs read the sidecars of the others. */
const WRITABLE_PICTURE = /\.(?:jpe?g|jpe|jfif|png|webp|gif|tiff?|avif|hei[cf]|hif|jxl|jp2|dng|ps[db])$/i;
/** Beside a picture, it is the painter's working file. */
const WORKING_FILE = /\.ps[db]$/i;
/** Items read before other requests get a turn. */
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

function intentOf(item: Exported, own: Embedded, { folder, removals }: ExifToolContext): Intent {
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
function commandsOf(item: Exported, setting: ExifToolContext): string[] | undefined {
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
export async function exifToolArguments(items: Exported[], setting: ExifToolContext) {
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
