import type { PhotoFields } from '../captions/format';
import { formatOf } from '../captions/index';
import { withinLimits } from '../captions/limits';
import { captionOfFields } from '../captions/xmp/index';
import { mediumOf } from '../features/kinds';
import type { Entry, Origin } from './entry';
import { languageOfSidecar } from './file-names';
import { MAX_PICTURE_BYTES, readText, reasonOf, stampOf, statFile } from './files';
import type { Pairing } from './pairing';
import type { Reader } from './read-family';
import { childOf } from './scope';
import { readSubtitles } from './subtitle-files';

/** What an item's own files say: all but its rows in tables. */
export type OwnFiles = Omit<Entry, 'keywords' | 'sentences'> & {
  /** Of the item's file. */
  stamp?: string;
  /** The stamp of all the files of its family. */
  family?: number;
};

export function readOwnFiles(
  { options, headerOf, known }: Reader,
  directory: string,
  [picture, { sidecars, companions, subtitles }]: [string, Pairing],
  family: number,
): OwnFiles {
  const { folder, encoding } = options;
  const file = childOf(directory, picture);
  const own: OwnFiles = { file, origins: [], family, stamp: undefined, modified: undefined, size: undefined };
  if (companions.length > 0) own.companions = companions.map((name) => childOf(directory, name));
  if (subtitles)
    Object.assign(
      own,
      readSubtitles(
        options,
        subtitles.map((name) => childOf(directory, name)),
      ),
    );
  try {
    const stats = statFile(`${folder}/${file}`, mediumOf(file) === 'picture' ? MAX_PICTURE_BYTES : undefined);
    own.stamp = stampOf(stats);
    own.modified = stats.mtimeMs;
    const before = known(file);
    if (before?.stamp === own.stamp) {
      own.size = before.size;
      own.content = before.content;
      if (before.embedded) own.embedded = before.embedded;
    } else if (mediumOf(file) === 'picture') {
      const { size, fields } = headerOf(`${folder}/${file}`);
      own.size = size;
      if (fields) own.embedded = fields;
    }
  } catch (error) {
    own.fault = reasonOf(error);
  }
  for (const name of sidecars) {
    const origin = readSidecar(folder, childOf(directory, name), encoding, own.embedded);
    const language = languageOfSidecar(name, picture);
    if (origin) own.origins.push(language ? { ...origin, language } : origin);
  }
  if (own.embedded && !own.origins.some(({ kind }) => kind === 'xmp'))
    own.origins.push(embeddedOrigin(own.embedded));
  return own;
}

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
