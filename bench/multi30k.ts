import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openEngine } from '../src/engine/index';
import { openRecords } from '../src/engine/records/index';
import { printTable } from './markdown';
import { meanOf } from './mean';

interface Options {
  data: string;
  split: 'test' | 'validation';
}

interface Pair {
  en: string;
  de: string;
}

/** The German words for an English one, best first. */
type Translate = (word: string) => Promise<string[]>;

/** The test words are in this many sentences or more. The rarer ones are for choosing things. */
const FREQUENT = 5;
const TOP = 5;

/** How often the first German answer for an English word is in the dictionary, beside Dice co-occurrence. */
export async function multi30k({ data, split }: Options): Promise<void> {
  const lines = (name: string) =>
    readFileSync(join(data, 'multi30k', name), 'utf8')
      .trimEnd()
      .split('\n');
  const german = lines('sentences.de.txt');
  const pairs = lines('sentences.en.txt').map((en, line) => ({ en, de: german[line] }));
  const sentences = { en: sentencesByWord(pairs, 'en'), de: sentencesByWord(pairs, 'de') };

  const dictionary = new Map<string, string[]>();
  for (const [en, de] of lines('dictionary.en-de.txt').map((line) => line.split(/\s+/))) {
    const count = sentences.en.get(en)?.length ?? 0;
    if (count > 0 && count >= FREQUENT === (split === 'test') && sentences.de.has(de))
      dictionary.set(en, [...(dictionary.get(en) ?? []), de]);
  }

  const rows: { name: string; ranks: number[]; milliseconds: number }[] = [];
  async function measure(name: string, translate: Translate) {
    const ranks: number[] = [];
    const start = performance.now();
    for (const [word, right] of dictionary)
      ranks.push((await translate(word)).findIndex((answer) => right.includes(answer)));
    rows.push({ name, ranks, milliseconds: (performance.now() - start) / ranks.length });
  }

  const scratch = mkdtempSync(join(tmpdir(), 'captionwalk-multi30k-'));
  try {
    await measure('Dice', dice(sentences));
    await asDocuments(scratch, pairs, (translate) => measure('A folder of documents', translate));
    await measure('A file of records', await asRecords(scratch, pairs));
  } finally {
    rmSync(scratch, { recursive: true });
  }

  const share = (top: number) => (row: (typeof rows)[number]) =>
    meanOf(row.ranks, (rank) => Number(rank >= 0 && rank < top)).toFixed(3);
  printTable(
    `Multi30k, ${split} split, ${dictionary.size} words`,
    [
      { heading: 'English to German', cell: ({ name }) => name },
      { heading: 'First is right', cell: share(1), align: 'right' },
      { heading: `One of ${TOP}`, cell: share(TOP), align: 'right' },
      { heading: 'Mean ms', cell: ({ milliseconds }) => milliseconds.toFixed(1), align: 'right' },
    ],
    rows,
  );
}

/** The sentences come with their words and punctuation set apart by spaces. */
const wordsOf = (sentence: string) => new Set(sentence.split(' '));

function sentencesByWord(pairs: Pair[], language: keyof Pair): Map<string, Pair[]> {
  const byWord = new Map<string, Pair[]>();
  for (const pair of pairs) {
    for (const word of wordsOf(pair[language])) {
      const known = byWord.get(word) ?? [];
      known.push(pair);
      byWord.set(word, known);
    }
  }
  return byWord;
}

function dice({ en, de }: Record<keyof Pair, Map<string, Pair[]>>): Translate {
  return async (word) => {
    const own = en.get(word) ?? [];
    return [...sentencesByWord(own, 'de')]
      .map(([other, both]) => ({ other, score: both.length / (own.length + (de.get(other)?.length ?? 0)) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, TOP)
      .map(({ other }) => other);
  };
}

async function asDocuments(scratch: string, pairs: Pair[], use: (translate: Translate) => Promise<void>) {
  const folder = join(scratch, 'documents');
  mkdirSync(folder);
  for (const [line, pair] of pairs.entries()) {
    for (const [language, sentence] of Object.entries(pair))
      writeFileSync(join(folder, `${line}.${language}.txt`), `${sentence}\n`);
  }
  // Words are known from the scan, with no vectors.
  const engine = openEngine({ folder, store: join(scratch, 'store'), preset: 'offline', captionsOnly: true });
  try {
    await engine.settled();
    await use(async (term) => {
      // A stop word is not in the graph, which counts as a miss.
      if ((await engine.lookUp([term], '0.en.txt'))[0].language !== 'en') return [];
      const found = await engine.goesWith({ attribute: 'en', term }, 'de', { top: TOP });
      return found.flatMap(({ term }) => term ?? []);
    });
  } finally {
    await engine.close();
  }
}

async function asRecords(scratch: string, pairs: Pair[]): Promise<Translate> {
  const file = join(scratch, 'pairs.jsonl');
  writeFileSync(file, pairs.map((pair) => `${JSON.stringify(pair)}\n`).join(''));
  const records = await openRecords(file);
  const known = new Set(records.terms('en').map(({ term }) => term));
  return async (word) =>
    known.has(word) ? records.related(word, { from: 'en', to: 'de', top: TOP }).map(({ term }) => term) : [];
}
