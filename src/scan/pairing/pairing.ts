/** Pairs media files with their sidecars, subtitles and companions. */

import { byLanguage } from '../../captions/language';
import { EXTENSIONS, SIDECAR_EXTENSIONS } from '../../protocol/file-kinds';
import { familiesOf } from './families';
import {
  endsInTrack,
  extensionOf,
  foldName,
  isCameraFormat,
  isDeveloped,
  isDrawing,
  isMedia,
  isPicture,
  isRaw,
  isSidecar,
  isSidecarFile,
  isSubtitles,
  isWorkingFile,
  languageOfSidecar,
  originalOfVersion,
  shotStemOf,
  stemOf,
} from './file-names';
import { isTakeoutName, renamedTakeout } from './takeout';

/**
 * For the names in a directory and the pictures that are leaving it: a function from a picture's old and new
 * name to those of the files that go with it. A sidecar that a remaining picture reads stays.
 */
export function companionNames(names: string[], leaving: string[]) {
  const families = familiesOf(names);
  const gone = new Set(leaving);

  return (picture: string, newName: string): [string, string][] => {
    const pairings = [...pair(families.around(picture))];
    const own = pairings.find(([item, { companions }]) => item === picture || companions.includes(picture));
    if (!own) return [];
    const [item, { sidecars, companions, subtitles = [] }] = own;
    // A renamed original takes its Takeout file from its retouched copy, whose name is the longer.
    const mayKeep = (other: string) => newName === picture || stemOf(other).length <= stemOf(item).length;
    const staying = pairings
      .filter(([other]) => other !== item && !gone.has(other))
      .flatMap(([other, pairing]) => [
        ...pairing.sidecars.filter((name) => mayKeep(other) || !isTakeoutName(name, other)),
        ...(pairing.subtitles ?? []),
      ]);
    const shot = [item, ...companions];
    const [oldStem, newStem] = [stemOf(item), picture === item ? stemOf(newName) : shotStemOf(newName)];

    function renamed(name: string): string {
      if (newName === picture) return name;
      if (isMedia(name)) return newStem + name.slice(oldStem.length);
      if (foldName(name).startsWith(`${foldName(picture)}.`))
        return [newName, ...name.split('.').slice(picture.split('.').length)].join('.');
      const described = shot.find((each) => isTakeoutName(name, each));
      if (described) return renamedTakeout(name, described === picture ? newName : renamed(described));
      const rest = name.slice(oldStem.length);
      const isItsVersion = foldName(originalOfVersion(name) ?? '') === foldName(picture);
      if (!isItsVersion) return newStem + rest;
      const [number] = rest.split('.');
      return `${newStem}${number}${newName.slice(stemOf(newName).length)}.xmp`;
    }

    return [...shot, ...[...sidecars, ...subtitles].filter((name) => !staying.includes(name))]
      .filter((name) => name !== picture)
      .map((name) => [name, renamed(name)]);
  };
}

/** A Live Photo's clip, or a voice memo. */
const CAMERA_RECORDING = /\.(?:mov|mp4|wav)$/i;
const CAMERA_NAME = /^(?:IMG_E?|_MG_|_?DSC[_FN]?|PXL_|P[\dA-C])\d{4}/;

export interface Pairing {
  sidecars: string[];
  /** The other files of the same shot: RAW files, a Live Photo's clip, a camera's voice memo, a painter's PSD. */
  companions: string[];
  subtitles?: string[];
}

/**
 * Each item of a family, with its other files. A sidecar goes to the file that it names in full, or else to those
 * with its stem, as trainers read it. Letter case is overlooked only where nothing matches exactly, and a language
 * only where no file has the whole stem. No sound or clip takes a sidecar away from a picture.
 */
export function pair(family: readonly string[]): Map<string, Pairing> {
  const media = family.filter(isMedia).sort();
  // Nearly every family is one media file and at most its sidecar, and that leaves nothing to decide.
  if (media.length === 1 && family.length <= 2) {
    const sidecars = family.filter((name) => name !== media[0]);
    if (sidecars.every((name) => stemOf(name) === stemOf(media[0]) && isSidecar(name)))
      return new Map([[media[0], { sidecars, companions: [] }]]);
  }
  const pictures = media.filter(isPicture);
  const itemOf = (name: string) => shotOf(name, pictures, family);
  const recordings = media.filter((name) => !isPicture(name) && itemOf(name) === name);
  const pairings = new Map<string, Pairing>();
  for (const name of media) if (itemOf(name) === name) pairings.set(name, { sidecars: [], companions: [] });
  for (const name of media) if (!pairings.has(name)) pairings.get(itemOf(name))?.companions.push(name);

  const sidecars = family
    .filter(isSidecar)
    .map((name) => {
      const stem = stemOf(name);
      const language = languageOfSidecar(name);
      const translated = language !== undefined && ownersOf(stem, media).length === 0;
      return translated ? { name, stem: stemOf(stem), language } : { name, stem, language: '' };
    })
    .sort(byPreference);
  const namedInFull = new Set<string>();
  for (const { name, stem, language } of sidecars) {
    const claim = (item: string) => `${item}/${language}${extensionOf(name)}`;
    let isRead = false;
    for (const candidates of recordings.length > 0 ? [pictures, recordings] : [pictures]) {
      const named = ownersOf(stem, candidates);
      const owners = [...new Set(named.map(itemOf))];
      const unclaimed = owners.filter((item) => !namedInFull.has(claim(item)));
      for (const item of unclaimed.length > 0 || isRead ? unclaimed : owners) {
        pairings.get(item)?.sidecars.push(name);
        if (stem.length === named[0].length) namedInFull.add(claim(item));
      }
      isRead = owners.length > 0;
    }
  }
  for (const { name, stem } of sidecars) {
    for (const item of new Set(furtherOwnersOf(name, stem, media).map(itemOf))) {
      const own = pairings.get(item)?.sidecars;
      if (own && !own.includes(name)) own.push(name);
    }
  }
  for (const name of recordings.length > 0 ? family.filter(isSubtitles).sort() : []) {
    for (const item of subtitledBy(name, recordings)) {
      const pairing = pairings.get(item);
      if (pairing) pairing.subtitles = [...(pairing.subtitles ?? []), name];
    }
  }
  return pairings;
}

type Sidecar = { name: string; stem: string; language: string };

function byPreference(a: Sidecar, b: Sidecar): number {
  const [first, second] = [a, b].map(({ name }) => SIDECAR_EXTENSIONS.indexOf(extensionOf(name)));
  const areTexts = Math.max(first, second) < EXTENSIONS.text.length;
  return (
    (areTexts && byLanguage(a.language, b.language)) ||
    first - second ||
    b.stem.length - a.stem.length ||
    (a.name < b.name ? -1 : 1)
  );
}

/** The item that a media file is part of: itself, the picture that a camera made along with it, or its export. */
function shotOf(name: string, pictures: string[], family: readonly string[]): string {
  if (isPicture(name) && !isRaw(name) && !isWorkingFile(name)) return name;
  const namesakes = pictures.filter((other) => foldName(stemOf(other)) === foldName(shotStemOf(name)));
  const developed = namesakes.find(isDeveloped);
  if (isRaw(name)) return developed ?? name;
  const isExport = (other: string) => !isRaw(other) && !isWorkingFile(other) && !isDrawing(other);
  const photo =
    developed ?? (isPicture(name) ? namesakes.find(isExport) : undefined) ?? namesakes.find(isRaw);
  const isFromCamera =
    CAMERA_RECORDING.test(name) && (CAMERA_NAME.test(name) || namesakes.some(isCameraFormat));
  if (!photo || !(isPicture(name) || isFromCamera)) return name;
  // With a caption or subtitles of its own, someone has made it an item.
  const ownName = shotStemOf(name) === stemOf(name) ? name : stemOf(name);
  const isItsOwn = (other: string) =>
    isSubtitles(other)
      ? !isPicture(name) && subtitledBy(other, [name]).length > 0
      : isSidecarFile(other) && foldName(other).startsWith(`${foldName(ownName)}.`);
  return family.some(isItsOwn) ? name : photo;
}

function subtitledBy(name: string, recordings: string[]): string[] {
  for (let stem = stemOf(name); ; stem = stemOf(stem)) {
    const owners = ownersOf(stem, recordings);
    if (owners.length > 0 || !endsInTrack(stem)) return owners;
  }
}

function ownersOf(stem: string, pictures: string[]): string[] {
  for (const spell of [String, foldName]) {
    for (const part of [String, stemOf]) {
      const owners = pictures.filter((picture) => spell(part(picture)) === spell(stem));
      // A drawing or a working file beside a picture of its name is that picture's source.
      const painted = owners.filter((owner) => !isDrawing(owner) && !isWorkingFile(owner));
      if (owners.length > 0) return painted.length > 0 ? painted : owners;
    }
  }
  return [];
}

/** Those whose sidecar it is by darktable's or Google Takeout's way of naming. */
function furtherOwnersOf(sidecar: string, stem: string, media: string[]): string[] {
  const original = originalOfVersion(sidecar);
  if (original) return ownersOf(stem, media).length > 0 ? [] : ownersOf(original, media);
  const named = media.filter((name) => isTakeoutName(sidecar, name));
  return named.some(isPicture) ? named.filter(isPicture) : named;
}

/** The items that would read a sidecar of this name. */
export const readersOf = (name: string, family: readonly string[]) =>
  [...pair([...new Set([...family, name])])]
    .filter(([, { sidecars }]) => sidecars.includes(name))
    .map(([item]) => item);

/** How a sidecar is named: `a.txt`, in full `a.jpg.txt`, and with a language's suffix `a.de.txt`. */
export interface Naming {
  extension: string;
  inFull: boolean;
  suffix?: string;
}

/**
 * The name for an item's new sidecar: after the given pattern, unless that name is taken, is not a caption's,
 * or would also be read as another item's. A picture's name does not depend on the sounds and clips beside it.
 */
export function newSidecarName(item: string, family: readonly string[], like: Naming): string | undefined {
  const taken = new Set(family.map(foldName));
  const stems = like.inFull ? [item] : [stemOf(item), item];
  const extensions = new Set([
    like.extension,
    ...(EXTENSIONS.text.includes(like.extension) ? EXTENSIONS.text : []),
  ]);
  const suffix = like.suffix ? `.${like.suffix}` : '';
  const names = stems.flatMap((stem) => [...extensions].map((extension) => stem + suffix + extension));
  const rivals = (name: string) =>
    readersOf(name, family).filter((reader) => isPicture(reader) || !isPicture(item));
  return names.find((name) => !taken.has(foldName(name)) && rivals(name).join('/') === item);
}
