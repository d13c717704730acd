import { normalise } from '../../math/index';
import { Lexicon } from './lexicon';
import type { ListedWord } from './word';

/** Reads `words.tsv`, whose opening comment describes its columns. */
export function parseStarterList(list: string): ListedWord[] {
  return list
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => {
      const [text, kind, commonness, broader, synonyms] = line.split('\t');
      return {
        text,
        kind,
        commonness: Number(commonness),
        broader: broader || undefined,
        synonyms: synonyms ? synonyms.split(', ') : [],
      };
    });
}

/** Joins the list to its meanings, which are a row of signed bytes for each word. */
export function readStarterWords(list: string, meanings: Int8Array): Lexicon {
  const lines = parseStarterList(list);
  const size = meanings.length / lines.length;
  return new Lexicon(
    lines.map((listed, row) => ({
      text: listed.text,
      listed,
      meaning: normalise(Float32Array.from(meanings.subarray(row * size, (row + 1) * size))),
      bias: 0.04,
    })),
  );
}
