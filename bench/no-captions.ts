import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LabelledPicture } from '../scripts/demo-layout';
import { starterWords } from '../src/engine/starter-words/index';
import { dot } from '../src/math/index';
import { LIKELY } from '../src/protocol/editing';
import { promptFor } from '../src/suggest/new-words/index';
import { accuracy } from '../src/suggest/tuning/metrics';
import { cachedMeanings } from './cached-meanings';
import { BIN_STARTS, calibration } from './calibration';
import { readCorel5k } from './corel5k-data';
import { readFlickr8k } from './flickr8k-data';
import { printTable } from './markdown';
import { meanOf } from './mean';
import { SUGGESTED, type SuggestedCase } from './quality';
import { applySplit, type SetOptions } from './sets';
import { layOutTrial, withSettledEngine } from './trial';

interface Outcome {
  title: string;
  byCosine: number;
  ours: number;
  cases: SuggestedCase[];
}

const KEYWORDS = 5;

/** Keywords for folders that have no captions, beside the same words ranked by their cosines alone. */
export async function noCaptions({ data = '.', split }: SetOptions): Promise<void> {
  const outcomes = [await fromStarterWords(data, split), await fromWordList(data, split)];
  const figure = (heading: string, value: (outcome: Outcome) => number) => ({
    heading,
    cell: (outcome: Outcome) => value(outcome).toFixed(3),
    align: 'right' as const,
  });
  const written = ({ truth, suggestions }: SuggestedCase) =>
    suggestions
      .filter(({ confidence }) => confidence >= LIKELY)
      .map(({ term }) => Number(truth.includes(term)));
  printTable(
    `No captions, ${split} split`,
    [
      { heading: 'Set, metric', cell: ({ title, cases }) => `${title} (${cases.length} pictures)` },
      figure('Cosines alone', ({ byCosine }) => byCosine),
      figure('Captionwalk', ({ ours }) => ours),
      figure(`Right, from ${LIKELY}`, ({ cases }) => meanOf(cases.flatMap(written), Number)),
      figure('Pictures with one', ({ cases }) => meanOf(cases, (one) => Number(written(one).length > 0))),
    ],
    outcomes,
  );
  printTable(
    'Mean confidence → share that the references have (how many)',
    [
      { heading: 'Confidence', cell: (bin) => `${BIN_STARTS[bin]} to ${BIN_STARTS[bin + 1] ?? 1}` },
      ...outcomes.map(({ title, cases }) => ({
        heading: title.split(',')[0],
        cell(bin: number) {
          const { count, said, right } = calibration(cases)[bin];
          return `${said.toFixed(2)} → ${right.toFixed(2)} (${count})`;
        },
      })),
    ],
    [...BIN_STARTS.keys()],
  );
}

async function fromStarterWords(data: string, split: SetOptions['split']): Promise<Outcome> {
  const all = readFlickr8k(data).map(({ captions, ...picture }) => ({ ...picture, keywords: captions }));
  const pictures = applySplit(all, split).filter((picture) => picture.split === 'test');
  const { suggested, byCosine } = await suggestionsFor('flickr8k-no-captions', pictures);
  const supported = (terms: string[], row: number) => {
    const said = new Set(pictures[row].keywords.flatMap(stemsOf));
    return terms.filter((term) => stemsOf(term).every((stem) => said.has(stem)));
  };
  const score = (lists: string[][]) =>
    meanOf(
      lists.map((terms, row) => supported(terms.slice(0, KEYWORDS), row).length / KEYWORDS),
      Number,
    );
  return {
    title: 'Flickr8k, five starter words supported',
    byCosine: score(byCosine),
    ours: score(suggested.map(({ ranked }) => ranked)),
    cases: suggested.map((one, row) => ({ ...one, truth: supported(one.ranked, row) })),
  };
}

async function fromWordList(data: string, split: SetOptions['split']): Promise<Outcome> {
  const all = readCorel5k(data);
  const pictures = applySplit(all, split).filter((one) => one.split === 'test' && one.keywords.length > 0);
  const list = [...new Set(all.flatMap(({ keywords }) => keywords))].sort();
  const { suggested, byCosine } = await suggestionsFor('corel5k-no-captions', pictures, list);
  const cases = suggested.map((one, row) => ({ ...one, truth: pictures[row].keywords }));
  return {
    title: 'Corel5k, accuracy from its word list',
    byCosine: accuracy(cases.map(({ truth }, row) => ({ truth, ranked: byCosine[row] }))),
    ours: accuracy(cases),
    cases,
  };
}

async function suggestionsFor(name: string, pictures: LabelledPicture[], list?: string[]) {
  const trial = layOutTrial({ name, title: name, pictures });
  if (list) writeFileSync(join(trial.folder, 'words.txt'), list.join('\n'));
  const files = pictures.map(({ file }) => file);
  const suggested = await withSettledEngine(trial, { preset: 'default' }, async (engine) => {
    const lists = [];
    for (const file of files) {
      const suggestions = await engine.suggest(file, { top: SUGGESTED });
      lists.push({ suggestions, ranked: suggestions.map(({ term }) => term) });
    }
    return lists;
  });
  const cached = await cachedMeanings(trial.folder, files, list?.map(promptFor) ?? []);
  const words = list?.map((text, row) => ({ text, meaning: cached.words[row] })) ?? starterWords().words;
  const byCosine = cached.pictures.map((picture) =>
    words
      .map(({ text, meaning }) => ({ text, cosine: dot(picture, meaning) }))
      .sort((a, b) => b.cosine - a.cosine)
      .map(({ text }) => text),
  );
  return { suggested, byCosine };
}

const IRREGULAR: Record<string, string> = { men: 'man', women: 'woman', children: 'child' };

/** A text's words, plurals and -ing aside. */
const stemsOf = (text: string) =>
  (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).map((word) =>
    (IRREGULAR[word] ?? word)
      .replace(/ies$/, 'y')
      .replace(/(?<=[^s])s$/, '')
      .replace(/(?<=...)ing$|e$/, '')
      .replace(/(.)\1$/, '$1'),
  );
