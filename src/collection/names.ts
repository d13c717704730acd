import { posix } from 'node:path';
import { stemOf } from './pairing';
import { parentOf } from './tree';

/** A hash or random identifier: its letters are no words. */
const OPAQUE = /^(?=.*\d)[\da-f]{6,}$|\d\p{L}+\d+\p{L}/iu;
const WORD = /\p{Lu}?[\p{Ll}\p{M}]{2,}|\p{Lu}{2,}(?!\p{Ll})|[\p{Lo}\p{M}]+|(?:19|20)\d{6}/gu;

/** The directory of a file, and the words and the date in its name. */
export function namesOf(file: string): { folder: string[]; words: string[] } {
  const words = stemOf(posix.basename(file))
    .normalize()
    .replace(/\b(\d{4})-(\d\d)-(\d\d)/, '$1$2$3')
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter((part) => /^\d+$/.test(part) || !OPAQUE.test(part))
    .flatMap((part) => part.match(WORD) ?? []);
  return { folder: [parentOf(file)], words: words.map((word) => word.toLowerCase()) };
}
