import { parentOf } from '../scan/folder-tree';
import { stemOf } from '../scan/pairing/file-names';

/** A hash or random identifier: its letters are no words. */
const OPAQUE = /^(?=.*\d)[\da-f]{6,}$|\d\p{L}+\d+\p{L}/iu;
const NUMBER = /^\d+$/;
const DATE = /\b(\d{4})-(\d\d)-(\d\d)/;
const ONE_PLAIN_PART = /^[a-z\d]+$/i;
const BETWEEN_PARTS = /[^\p{L}\p{M}\p{N}]+/u;
const WORD = /\p{Lu}?[\p{Ll}\p{M}]{2,}|\p{Lu}{2,}(?!\p{Ll})|[\p{Lo}\p{M}]+|(?:19|20)\d{6}/gu;

/** The directory of a file, and the words and the date in its name. */
export function namesOf(file: string): { folder: string[]; words: string[] } {
  const name = stemOf(file.slice(file.lastIndexOf('/') + 1));
  const parts = ONE_PLAIN_PART.test(name)
    ? [name]
    : name.normalize().replace(DATE, '$1$2$3').split(BETWEEN_PARTS);
  const words: string[] = [];
  for (const part of parts) {
    if (OPAQUE.test(part) && !NUMBER.test(part)) continue;
    for (const word of part.match(WORD) ?? []) words.push(word.toLowerCase());
  }
  return { folder: [parentOf(file)], words };
}
