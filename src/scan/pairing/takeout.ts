/** How Google Takeout names the JSON file that holds a picture's description. */

import { extensionOf, foldName, isMedia, stemOf, uneditedName } from './file-names';

const SUFFIX = '.supplemental-metadata';
/** Takeout cuts a name off after this many characters, and then adds any number and `.json`. */
export const LONGEST_STEM = 46;
const NUMBER = /\(\d+\)$/;

/** The second `a.jpg` of an album is `a(1).jpg`, but its description is in `a.jpg(1).json`. */
function numbered(stem: string): [string, string] {
  const [number = ''] = NUMBER.exec(stem) ?? [];
  return [stem.slice(0, stem.length - number.length), number];
}

/** Whether a JSON file has a name that Takeout gives to that of this picture, or of its original. */
export function isTakeoutName(json: string, picture: string): boolean {
  if (extensionOf(json) !== '.json') return false;
  const [stem, number] = numbered(foldName(stemOf(json)));
  const original = foldName(uneditedName(picture));
  const names = [foldName(picture), original].flatMap((name) => {
    const [own, ownNumber] = numbered(stemOf(name));
    if (!number) return [name];
    return number === ownNumber ? [own + extensionOf(name)] : [];
  });
  return names.some(
    (name) =>
      stem === name ||
      // A picture that was uploaded with no extension gains one, and its JSON file does not.
      stem === stemOf(name) + SUFFIX ||
      ((stem.length > name.length || stem.length === LONGEST_STEM) && (name + SUFFIX).startsWith(stem)) ||
      (stem.length === LONGEST_STEM && (stemOf(name) + SUFFIX).startsWith(stem)),
  );
}

/** The name of the picture that a JSON file is named for, as far as that has not been cut off. */
export function pictureNamedIn(json: string): string {
  const [stem, number] = numbered(stemOf(json));
  const dot = stem.lastIndexOf('.');
  const name = dot > 0 && SUFFIX.startsWith(foldName(stem.slice(dot))) ? stem.slice(0, dot) : stem;
  return isMedia(name) ? stemOf(name) + number + extensionOf(name) : `${name}${number}.jpg`;
}

/** What a picture's name and that of its JSON file still share when the latter was cut off. */
export const cutName = (name: string) => foldName(name + SUFFIX).slice(0, LONGEST_STEM);

export const renamedTakeout = (json: string, picture: string) =>
  `${picture}${json.includes('.supp') ? SUFFIX : ''}.json`;
