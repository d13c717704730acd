import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Lexicon, readStarterWords } from '../../suggest/new-words/index';
import { programPath } from '../process/programs';

export const starterFile = (name: string) => join(programPath('worker'), '../../media/starter-words', name);

let lexicon: Lexicon | undefined;

/** The words that we ship, read when they are first wanted. */
export function starterWords(): Lexicon {
  lexicon ??= readStarterWords(
    readFileSync(starterFile('words.tsv'), 'utf8'),
    new Int8Array(readFileSync(starterFile('meanings.bin'))),
  );
  return lexicon;
}
