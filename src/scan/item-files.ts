import { type Entry, type Origin, problemsOf } from '../captions/entry';
import { formatOf } from '../captions/index';
import { withinLimits } from '../captions/limits';
import type { PhotoFields } from '../captions/xmp/fields';
import { captionOfFields } from '../captions/xmp/index';
import type { XmpField } from '../captions/xmp/packet';
import { mediumOf } from '../protocol/file-kinds';
import { mergeFields } from './embedded/fields';
import { mayHoldCaption } from './embedded/header';
import { MAX_PICTURE_BYTES, readText, reasonOf, stampOf, statFile } from './files';
import { languageOfSidecar } from './pairing/file-names';
import type { Pairing } from './pairing/pairing';
import type { Reader } from './read-family';
import { childOf } from './scope';
import { readSubtitles } from './subtitle-files';

/** What an item's own files say: all but its rows in tables. */
export type ItemFiles = Omit<Entry, 'keywords' | 'sentences'> & {
  /** Of the item's file. */
  stamp?: string;
  /** The stamp of all the files of its family. */
  family?: number;
};

export function readItemFiles(
  { options, headerOf, known }: Reader,
  directory: string,
  [picture, { sidecars, companions, subtitles }]: [string, Pairing],
  family: number,
): ItemFiles {
  const { folder, encoding } = options;
  const file = childOf(directory, picture);
  const own: ItemFiles = {
    file,
    origins: [],
    family,
    stamp: undefined,
    modified: undefined,
    size: undefined,
  };
  if (companions.length > 0) own.companions = companions.map((name) => childOf(directory, name));
  if (subtitles)
    Object.assign(
      own,
      readSubtitles(
        options,
        subtitles.map((name) => childOf(directory, name)),
      ),
    );
  let undecoded: XmpField[] = [];
  try {
    const stats = statFile(`${folder}/${file}`, mediumOf(file) === 'picture' ? MAX_PICTURE_BYTES : undefined);
    own.stamp = stampOf(stats);
    own.modified = stats.mtimeMs;
    const before = known(file);
    const isUnchanged = before?.stamp === own.stamp;
    if (isUnchanged) own.content = before.content;
    // The stamp is not that of the companions, and a problem has to be named again.
    if (isUnchanged && !own.companions && !before.companions && problemsOf(before).length === 0) {
      own.size = before.size;
      if (before.embedded) own.embedded = before.embedded;
    } else {
      const headers = [file, ...(own.companions ?? [])]
        .filter(mayHoldCaption)
        .map((each) => headerOf(`${folder}/${each}`, encoding));
      const fields = headers.flatMap(({ fields }) => fields ?? []);
      own.size = headers[0]?.size;
      if (fields.length > 0) own.embedded = mergeFields(fields);
      undecoded = headers.flatMap(({ undecoded }) => undecoded ?? []);
    }
  } catch (error) {
    own.fault = reasonOf(error);
  }
  for (const name of sidecars) {
    const origin = readSidecar(folder, childOf(directory, name), encoding, own.embedded);
    const language = languageOfSidecar(name, picture);
    if (origin) own.origins.push(language ? { ...origin, language } : origin);
  }
  // A sidecar's keywords would hide those that did not decode, so that fault stops edits.
  if (undecoded.includes('subject'))
    own.origins.push({
      ...embeddedOrigin(hasXmp(own) ? {} : (own.embedded ?? {})),
      fault: undecodedMessage('A keyword', encoding),
    });
  else if (own.embedded && !hasXmp(own)) own.origins.push(embeddedOrigin(own.embedded));
  if (undecoded.includes('description')) own.unread = undecodedMessage('The description', encoding);
  return own;
}

const hasXmp = ({ origins }: ItemFiles) => origins.some(({ kind }) => kind === 'xmp');

const undecodedMessage = (text: string, encoding = 'utf-8') =>
  `${text} inside it is not valid ${encoding.toUpperCase()} text. ` +
  'Name its encoding, such as windows-1252, with the files.encoding setting or --encoding.';

const unreadable = (path: string, kind: Origin['kind'], error: unknown): Origin => ({
  path,
  kind,
  name: '',
  caption: { keywords: [], sentences: [] },
  takesKeywords: false,
  fault: reasonOf(error),
});

function embeddedOrigin(fields: PhotoFields): Origin {
  try {
    const caption = withinLimits(captionOfFields(fields));
    return { path: '', kind: 'embedded', name: '', caption, takesKeywords: false };
  } catch (error) {
    return unreadable('', 'embedded', error);
  }
}

/** Undefined for a file that turns out not to be a caption. */
function readSidecar(
  folder: string,
  path: string,
  encoding?: string,
  embedded?: PhotoFields,
): Origin | undefined {
  const format = formatOf(path, true);
  if (!format) return undefined;
  const { kind } = format;
  try {
    const reading = format.read(readText(`${folder}/${path}`, format.maxBytes, encoding), embedded);
    const caption = reading?.rows[0]?.caption;
    return caption && { path, kind, name: '', caption, takesKeywords: !reading.sentencesOnly };
  } catch (error) {
    return unreadable(path, kind, error);
  }
}
