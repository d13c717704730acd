import { extname } from 'node:path';
import { isCaptionName } from '../captions/index';
import { PICTURE_EXTENSIONS } from '../features/kinds';

/** In order of preference. */
export const CAPTION_EXTENSIONS = ['.txt', '.caption'];

const TRAINING_MASK = /-masklabel[^/]*\.png$/i;

export const stemOf = (name: string) => name.slice(0, name.length - extname(name).length);
const extensionOf = (name: string) => extname(name).toLowerCase();
const fold = (name: string) => name.normalize('NFC').toLowerCase();

export const isPicture = (name: string) =>
  PICTURE_EXTENSIONS.has(extensionOf(name)) && !TRAINING_MASK.test(name);
export const isCaptionFile = (name: string) => CAPTION_EXTENSIONS.includes(extensionOf(name));

/** What `a.jpg`, `A.png`, `a.txt` and `a.jpg.txt` share. Only files of one family can pair. */
export function familyOf(name: string): string {
  let stem = stemOf(name);
  while (PICTURE_EXTENSIONS.has(extensionOf(stem))) stem = stemOf(stem);
  return fold(stem);
}

/**
 * Each picture of a family, with its sidecars. A sidecar goes to the picture that it names in full, or else
 * to those with its stem, as trainers read it. Letter case is overlooked only where nothing matches exactly.
 */
export function pair(family: readonly string[]): Map<string, string[]> {
  const pictures = family.filter(isPicture).sort();
  const pairs = new Map<string, string[]>(pictures.map((picture) => [picture, []]));
  const preference = (name: string) => CAPTION_EXTENSIONS.indexOf(extensionOf(name));
  const sidecars = family
    .filter((name) => isCaptionFile(name) && isCaptionName(name))
    .sort((a, b) => stemOf(b).length - stemOf(a).length || preference(a) - preference(b) || (a < b ? -1 : 1));
  const namedInFull = new Set<string>();
  for (const sidecar of sidecars) {
    const owners = ownersOf(stemOf(sidecar), pictures);
    const unclaimed = owners.filter((picture) => !namedInFull.has(picture));
    for (const picture of unclaimed.length > 0 ? unclaimed : owners) {
      pairs.get(picture)?.push(sidecar);
      if (fold(stemOf(sidecar)) === fold(picture)) namedInFull.add(picture);
    }
  }
  return pairs;
}

function ownersOf(stem: string, pictures: string[]): string[] {
  for (const spell of [String, fold]) {
    for (const part of [String, stemOf]) {
      const owners = pictures.filter((picture) => spell(part(picture)) === spell(stem));
      if (owners.length > 0) return owners;
    }
  }
  return [];
}

/**
 * The name for a picture's first sidecar: after the given pattern, unless that name is taken, is not a caption's,
 * or would also be read as another picture's.
 */
export function newSidecarName(
  picture: string,
  family: readonly string[],
  like: { extension: string; inFull: boolean },
): string | undefined {
  const taken = new Set(family.map(fold));
  const stems = like.inFull ? [picture] : [stemOf(picture), picture];
  const extensions = new Set([like.extension, ...CAPTION_EXTENSIONS]);
  const names = stems.flatMap((stem) => [...extensions].map((extension) => stem + extension));
  return names.find((name) => {
    if (taken.has(fold(name))) return false;
    const owners = [...pair([...family, name])].filter(([, sidecars]) => sidecars.includes(name));
    return owners.length === 1 && owners[0][0] === picture;
  });
}

/** A path, and those that its picture is likely to have if it is a caption file. */
export function namesBeside(path: string): string[] {
  if (!isCaptionFile(path)) return [path];
  const stem = stemOf(path);
  return [path, stem, ...[...PICTURE_EXTENSIONS].map((extension) => stem + extension)];
}
