import { splitLanguage } from '../captions/language';
import { isCaptionName } from '../captions/other-text';
import { HEIC_EXTENSIONS, MEDIA_EXTENSIONS, RAW_EXTENSIONS } from '../features/kinds';

/** In order of preference. */
export const CAPTION_EXTENSIONS = ['.txt', '.caption', '.tags'];
const SIDECAR_EXTENSIONS = [...CAPTION_EXTENSIONS, '.json', '.xmp'];
const TABLE_EXTENSIONS = ['.jsonl', '.ndjson', '.csv', '.tsv', '.token'];

const TRAINING_MASK = /-masklabel[^/]*\.png$/i;
const NOT_ASCII = /[^ -~]/;

function extensionStart(name: string): number {
  const dot = name.lastIndexOf('.');
  return dot > name.lastIndexOf('/') + 1 ? dot : name.length;
}
export const stemOf = (name: string) => name.slice(0, extensionStart(name));
export const extensionOf = (name: string) => name.slice(extensionStart(name)).toLowerCase();
export const foldName = (name: string) => (NOT_ASCII.test(name) ? name.normalize() : name).toLowerCase();

export const isMedia = (name: string) => MEDIA_EXTENSIONS.has(extensionOf(name)) && !TRAINING_MASK.test(name);
export const isSidecarFile = (name: string) => SIDECAR_EXTENSIONS.includes(extensionOf(name));
export const isCaptionFile = (name: string) =>
  isSidecarFile(name) || TABLE_EXTENSIONS.includes(extensionOf(name));
/** Trainers do not read these, so their owners keep photo archives. */
export const isCameraFormat = (name: string) => isRaw(name) || HEIC_EXTENSIONS.has(extensionOf(name));

/** Repositories are full of icons, so a drawing is an item only if something captions or shows it. */
export const isDrawing = (name: string) => extensionOf(name) === '.svg';

const isRaw = (name: string) => RAW_EXTENSIONS.has(extensionOf(name));
const isDeveloped = (name: string) => /\.(jpe?g|jpe)$/i.test(name) || HEIC_EXTENSIONS.has(extensionOf(name));

/** What `a.jpg`, `A.png`, `a.txt` and `a.jpg.txt` share. Only files of one family can pair. */
export function familyOf(name: string): string {
  let stem = stemOf(name);
  while (MEDIA_EXTENSIONS.has(extensionOf(stem))) stem = stemOf(stem);
  return foldName(stem);
}

export interface Pairing {
  sidecars: string[];
  /** The RAW files of the same shot. */
  companions: string[];
}

/**
 * Each item of a family, with its other files. A sidecar goes to the picture that it names in full, or else
 * to those with its stem, as trainers read it. Letter case is overlooked only where nothing matches exactly.
 */
export function pair(family: readonly string[]): Map<string, Pairing> {
  const pictures = family.filter(isMedia).sort();
  const pairings = new Map<string, Pairing>();
  const itemOf = (picture: string) =>
    (isRaw(picture) &&
      pictures.find(
        (other) => isDeveloped(other) && foldName(stemOf(other)) === foldName(stemOf(picture)),
      )) ||
    picture;
  for (const picture of pictures)
    if (itemOf(picture) === picture) pairings.set(picture, { sidecars: [], companions: [] });
  for (const picture of pictures)
    if (!pairings.has(picture)) pairings.get(itemOf(picture))?.companions.push(picture);

  const preference = (name: string) => SIDECAR_EXTENSIONS.indexOf(extensionOf(name));
  const sidecars = family
    .filter((name) => isSidecarFile(name) && isCaptionName(name))
    .sort((a, b) => preference(a) - preference(b) || stemOf(b).length - stemOf(a).length || (a < b ? -1 : 1));
  const namedInFull = new Set<string>();
  for (const sidecar of sidecars) {
    const claim = (item: string) => `${item}/${extensionOf(sidecar)}`;
    const named = ownersOf(stemOf(sidecar), pictures);
    const owners = [...new Set(named.map(itemOf))];
    const unclaimed = owners.filter((item) => !namedInFull.has(claim(item)));
    for (const item of unclaimed.length > 0 ? unclaimed : owners) {
      pairings.get(item)?.sidecars.push(sidecar);
      if (stemOf(sidecar).length === named[0].length) namedInFull.add(claim(item));
    }
  }
  return pairings;
}

function ownersOf(stem: string, pictures: string[]): string[] {
  for (const spell of [String, foldName]) {
    for (const part of [String, stemOf]) {
      const owners = pictures.filter((picture) => spell(part(picture)) === spell(stem));
      // A drawing beside a picture of its name is that picture's source.
      const painted = owners.filter((owner) => !isDrawing(owner));
      if (owners.length > 0) return painted.length > 0 ? painted : owners;
    }
  }
  return [];
}

/** The items that would read a sidecar of this name. */
export const readersOf = (name: string, family: readonly string[]) =>
  [...pair([...new Set([...family, name])])]
    .filter(([, { sidecars }]) => sidecars.includes(name))
    .map(([item]) => item);

/**
 * The name for a picture's new sidecar: after the given pattern, unless that name is taken, is not a caption's,
 * or would also be read as another picture's.
 */
export function newSidecarName(
  picture: string,
  family: readonly string[],
  like: { extension: string; inFull: boolean },
): string | undefined {
  const taken = new Set(family.map(foldName));
  const stems = like.inFull ? [picture] : [stemOf(picture), picture];
  const extensions = new Set([
    like.extension,
    ...(CAPTION_EXTENSIONS.includes(like.extension) ? CAPTION_EXTENSIONS : []),
  ]);
  const names = stems.flatMap((stem) => [...extensions].map((extension) => stem + extension));
  return names.find((name) => !taken.has(foldName(name)) && readersOf(name, family).join('/') === picture);
}

/** A path, and those that its picture is likely to have if it is a sidecar. */
export function namesBeside(path: string): string[] {
  if (!isSidecarFile(path)) return [path];
  const stem = stemOf(path);
  return [path, stem, ...[...MEDIA_EXTENSIONS].map((extension) => stem + extension)];
}

/** The language in a sidecar's name, unless that is part of its item's name, as with `photo.de.jpg`. */
export function languageOfSidecar(sidecar: string, item: string): string | undefined {
  const stem = stemOf(sidecar);
  const { language } = splitLanguage(stem);
  if (!language || !CAPTION_EXTENSIONS.includes(extensionOf(sidecar))) return undefined;
  return foldName(stem) === foldName(stemOf(item)) ? undefined : language;
}
