import { lstatSync } from 'node:fs';
import { type Origin, problemsOf } from '../captions/entry';
import type { Header } from './embedded/header';
import type { Family, FolderTree } from './folder-tree';
import { type ItemFiles, readItemFiles } from './item-files';
import { stampOfFamily, UNSTAMPED } from './pairing/family-stamp';
import { foldName, isDrawing, isMedia, stemOf } from './pairing/file-names';
import { pair } from './pairing/pairing';
import type { ScanOptions } from './scan-cache';
import { childOf } from './scope';

interface FamilyReading {
  /** Of its media files. */
  items: ItemFiles[];
  /** The files that none of them claims. */
  loose: string[];
}

export interface Reader {
  options: ScanOptions;
  tree: FolderTree;
  headerOf(path: string, encoding?: string): Header;
  /** What was read of a media file before. */
  known(file: string): ItemFiles | undefined;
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
  return rest && rest.names.length < names.length ? readFamily(reader, rest) : { items, loose };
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
