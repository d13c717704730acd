import { normalise } from '../../math/index';
import { Lexicon } from './lexicon';
import type { ListedWord } from './word';

const split = (cell?: string) => (cell ? cell.split(', ') : []);

/** Reads `words.tsv`, whose opening comment describes its columns. */
export function parseStarterList(list: string): ListedWord[] {
  const rows = list
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.split('\t'));
  const words = rows.map(
    ([text, kind, commonness, , synonyms, gloss]): ListedWord => ({
      text,
      kind,
      commonness: Number(commonness),
      implies: [],
      synonyms: split(synonyms),
      gloss,
    }),
  );
  const rowOf = new Map(words.map(({ text }, row) => [text, row]));
  const impliedBy = (row: number): ListedWord[] =>
    split(rows[row][3]).flatMap((text) => {
      const other = rowOf.get(text);
      if (other === undefined)
        throw new Error(`"${words[row].text}" implies "${text}", which is not listed.`);
      return [words[other], ...impliedBy(other)];
    });
  words.forEach((word, row) => {
    word.implies = [...new Set(impliedBy(row))];
  });
  return words;
}

/** Joins the list to its meanings, which are a row of signed bytes for each word. */
export function readStarterWords(list: string, bytes: Int8Array): Lexicon {
  const lines = parseStarterList(list);
  const size = bytes.length / lines.length;
  const meanings = new Float32Array(bytes);
  return new Lexicon(
    lines.map((listed, row) => ({
      text: listed.text,
      listed,
      commonness: listed.commonness,
      meaning: normalise(meanings.subarray(row * size, (row + 1) * size)),
    })),
  );
}
