/** Reads the files of a family: each item's header, sidecars and subtitles. */

import { lstatSync } from 'node:fs';
import { type Entry, type Origin, problemsOf } from '../captions/entry';
import { formatOf, type PhotoFields } from '../captions/index';
import { withinLimits } from '../captions/limits';
import { subtitleText } from '../captions/subtitles';
import { textWords } from '../captions/text/sentence-terms';
import { captionOfFields } from '../captions/xmp/index';
import type { XmpField } from '../captions/xmp/packet';
import { mergePeople, type PeopleFields, peopleFieldsIn, peopleOf } from '../captions/xmp/people';
import { mediumOf } from '../protocol/file-kinds';
import type { FetchedFamily, FetchRequest } from './drive/fetches';
import { mergeFields } from './embedded/fields';
import { type Header, mayHoldCaption } from './embedded/header';
import { MAX_PICTURE_BYTES, type ReadOptions, reasonOf, stampOf, statFile, textIn } from './files';
import type { Family, FolderTree } from './folder-tree';
import { stampOfFamily, UNSTAMPED } from './pairing/family-stamp';
import { foldName, isDrawing, isMedia, languageOfSidecar, stemOf } from './pairing/file-names';
import { type Pairing, pair } from './pairing/pairing';
import { childOf } from './scope';

/** A feature film's subtitles take about 100 KB, and ten times that with a time for each word. */
const MAX_SUBTITLE_BYTES = 8 * 2 ** 20;

function textOf({ options, fetched }: Reader, path: string, limit: number): string {
  const file = fetched?.get(path);
  return file?.text !== undefined && file.stats.size <= limit ? file.text : textIn(options, path, limit);
}

function statsOf({ options, fetched }: Reader, file: string) {
  const limit = mediumOf(file) === 'picture' ? MAX_PICTURE_BYTES : Number.POSITIVE_INFINITY;
  const stats = fetched?.get(file)?.stats;
  return stats && stats.size <= limit ? stats : statFile(`${options.folder}/${file}`, limit);
}

/** The stamp is not that of the companions, and a problem has to be named again. */
const mayKeepHeader = (before: ItemFiles) => !before.companions && problemsOf(before).length === 0;

/** The words of a clip's or sound's subtitles, whatever their language, and why a file gave none. */
function readSubtitles(reader: Reader, paths: string[]) {
  const words = new Set<string>();
  const subtitles = paths.map((path) => {
    try {
      const text = textOf(reader, path, MAX_SUBTITLE_BYTES);
      if (!mayBeSubtitles(text))
        return { path, fault: 'It has no times, so it cannot be read as subtitles.' };
      for (const word of textWords(subtitleText(text))) words.add(word);
      return { path };
    } catch (error) {
      return { path, fault: reasonOf(error) };
    }
  });
  return { subtitles, ...(words.size > 0 && { text: [...words] }) };
}

/** Transcribers leave a file with no cues where nobody speaks. */
const mayBeSubtitles = (text: string) => text.includes('-->') || /^\s*(?:$|WEBVTT)/.test(text);

/** What an item's own files say: all but its rows in tables. */
export type ItemFiles = Omit<Entry, 'keywords' | 'sentences'> & {
  /** Of the item's file. */
  stamp?: string;
  /** The stamp of all the files of its family. */
  family?: number;
};

function readItemFiles(
  reader: Reader,
  directory: string,
  [picture, { sidecars, companions, subtitles }]: [string, Pairing],
  family: number,
): ItemFiles {
  const { options, headerOf, known, fetched } = reader;
  const { folder, encoding } = options;
  const pathOf = (name: string) => childOf(directory, name);
  const file = pathOf(picture);
  const own: ItemFiles = {
    file,
    origins: [],
    family,
    stamp: undefined,
    modified: undefined,
    size: undefined,
  };
  if (companions.length > 0) own.companions = companions.map(pathOf);
  if (subtitles) Object.assign(own, readSubtitles(reader, subtitles.map(pathOf)));
  let undecoded: XmpField[] = [];
  try {
    const stats = statsOf(reader, file);
    own.stamp = stampOf(stats);
    own.modified = stats.mtimeMs;
    const before = known(file);
    const isUnchanged = before?.stamp === own.stamp;
    if (isUnchanged) own.content = before.content;
    if (isUnchanged && !own.companions && mayKeepHeader(before)) {
      own.size = before.size;
      if (before.embedded) own.embedded = before.embedded;
      if (before.embeddedPeople) own.embeddedPeople = before.embeddedPeople;
    } else {
      const headers = [file, ...(own.companions ?? [])]
        .filter(mayHoldCaption)
        .map((each) => fetched?.get(each)?.header ?? headerOf(`${folder}/${each}`, encoding));
      const fields = headers.flatMap(({ fields }) => fields ?? []);
      own.size = headers[0]?.size;
      if (fields.length > 0) own.embedded = mergeFields(fields);
      const embeddedPeople = mergePeople(headers.map(({ people }) => people));
      if (embeddedPeople) own.embeddedPeople = embeddedPeople;
      undecoded = headers.flatMap(({ undecoded }) => undecoded ?? []);
    }
  } catch (error) {
    own.fault = reasonOf(error);
  }
  let inSidecars: PeopleFields | undefined;
  for (const name of sidecars) {
    const { origin, people } = readSidecar(reader, pathOf(name), own.embedded);
    if (people) inSidecars = mergePeople([inSidecars, people]);
    const language = languageOfSidecar(name, picture);
    if (origin) own.origins.push(language ? { ...origin, language } : origin);
  }
  const people = peopleOf(own.embeddedPeople, inSidecars);
  if (people.length > 0) own.people = people;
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

/** A file that turns out not to be a caption has no origin. */
function readSidecar(
  reader: Reader,
  path: string,
  embedded?: PhotoFields,
): { origin?: Origin; people?: PeopleFields } {
  const format = formatOf(path, true);
  if (!format) return {};
  const { kind } = format;
  try {
    const text = textOf(reader, path, format.maxBytes);
    const reading = format.read(text, embedded);
    const caption = reading?.rows[0]?.caption;
    if (!caption) return {};
    const origin = { path, kind, name: '', caption, takesKeywords: !reading.sentencesOnly };
    return { origin, people: kind === 'xmp' ? peopleFieldsIn(text) : undefined };
  } catch (error) {
    return { origin: unreadable(path, kind, error) };
  }
}

export interface Reader {
  options: ReadOptions;
  tree: FolderTree;
  headerOf(path: string, encoding?: string): Header;
  /** What was read of a media file before. */
  known(file: string): ItemFiles | undefined;
  /** The files that were read ahead. */
  fetched?: FetchedFamily['files'];
}

interface FamilyReading {
  /** Of its media files. */
  items: ItemFiles[];
  /** The files that none of them claims. */
  loose: string[];
}

/** What to fetch so that `readFamily` need not wait for the disk. */
export function requestFor(
  { options: { folder, encoding }, tree, known }: Reader,
  { directory, names }: Family,
): FetchRequest<'family'> | undefined {
  const prefix = childOf(directory, '');
  if (!names.some((name) => isMedia(name) && tree.scope.takes(prefix + name))) return undefined;
  const stamps = names.map((name) => {
    const before = known(prefix + name);
    return before && mayKeepHeader(before) ? before.stamp : undefined;
  });
  return { folder, encoding, prefix, names, known: stamps };
}

/** Reads a family's files. Those that have vanished since they were listed are left out, and are no fault. */
export function readFamily(reader: Reader, { directory, names }: Family, stamp?: number): FamilyReading {
  const { options, tree } = reader;
  const hasMedia = names.some(isMedia);
  let family = stamp ?? (hasMedia ? stampOfFamily(`${options.folder}/${directory}`, names) : UNSTAMPED);
  const pairings = hasMedia ? [...pair(names)] : [];
  const isClaimed = (name: string) =>
    pairings.some(([, { sidecars, subtitles }]) => sidecars.includes(name) || subtitles?.includes(name));
  const loose = names
    .filter((name) => !isClaimed(name) && !isMedia(name))
    .map((name) => childOf(directory, name))
    .filter((path) => !tree.scope.excludes(path));
  // Only entries are remembered, and these files may be in none.
  if (loose.length > 0 || names.some(isDrawing)) family = UNSTAMPED;
  const items = pairings
    .filter(([name]) => tree.scope.takes(childOf(directory, name)))
    .map((pairing) => withoutOthersTags(readItemFiles(reader, directory, pairing, family)));

  if (items.every((own) => problemsOf(own).length === 0)) return { items, loose };
  const paths = names.map((name) => childOf(directory, name));
  const [rest] = tree.refresh(paths.filter((path) => isGone(`${options.folder}/${path}`)));
  return rest && rest.names.length < names.length
    ? readFamily({ ...reader, fetched: undefined }, rest)
    : { items, loose };
}

/** `a-edited.jpg` shares the `a.jpg.json` that Google Takeout wrote, but not one that holds the keywords of `a.jpg`. */
function withoutOthersTags(own: ItemFiles): ItemFiles {
  const isOthers = ({ kind, takesKeywords, path }: Origin) =>
    kind === 'json' && takesKeywords && !foldName(path).startsWith(foldName(stemOf(own.file)));
  if (own.origins.some(isOthers)) own.origins = own.origins.filter((origin) => !isOthers(origin));
  return own;
}

function isGone(path: string): boolean {
  try {
    return !lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOTDIR';
  }
}
