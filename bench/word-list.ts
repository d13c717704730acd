import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { groupBy } from '../src/captions/grouping';
import { openEngine } from '../src/engine/index';
import { fetchModel } from '../src/engine/model';
import { starterWords } from '../src/engine/starter-words/index';
import { seededRandom, shuffled, spread } from '../src/math/index';
import type { Engine } from '../src/protocol/engine';
import { formOf } from '../src/suggest/audit/near-terms';
import { type FlickrPicture, readFlickr8k } from './flickr8k-data';
import { printTable } from './markdown';
import { meanOf } from './mean';
import { Stopwatch } from './stopwatch';

const PICTURES = 40;
const SUGGESTIONS = 5;

const wordsIn = (text: string) => text.toLowerCase().match(/[a-z]{3,}/g) ?? [];

/** The words of the captions, hidden among random pairs of them. It has no counts, which would give them away. */
function generatedList(pictures: FlickrPicture[], count: number): string[] {
  const random = seededRandom(1);
  const words = [...new Set(pictures.flatMap(({ captions }) => captions.flatMap(wordsIn)))];
  const any = () => words[Math.floor(random() * words.length)];
  const list = new Set(words.slice(0, count));
  while (list.size < count) list.add(`${any()} ${any()}`);
  const all = [...list];
  return Array.from(shuffled(Int32Array.from(all.keys())), (at) => all[at]);
}

async function suggestionsFor(engine: Engine, pictures: FlickrPicture[]) {
  const all = [];
  for (const { file, captions } of pictures) {
    const said = new Set(captions.flatMap(wordsIn).map(formOf));
    for (const { term, confidence } of await engine.suggest(file, { top: SUGGESTIONS }))
      all.push({
        confidence,
        isShipped: starterWords().find(term) !== undefined,
        isSupported: wordsIn(term).every((word) => said.has(formOf(word))),
      });
  }
  return all;
}

/** How soon a long word list serves, in a folder of Flickr8k's training pictures that is already indexed. */
export async function wordList({ data, count }: { data: string; count: number }): Promise<void> {
  await fetchModel('dinov2-small');
  await fetchModel('siglip2-base');
  const training = readFlickr8k(data).filter(({ split }) => split === 'train');
  const pictures = spread(training, PICTURES);
  const [folder, store] = ['list', 'store'].map((name) =>
    mkdtempSync(join(tmpdir(), `captionwalk-${name}-`)),
  );
  const seconds: [string, number][] = [];
  async function opened(job: (engine: Engine, note: (what: string) => void) => Promise<unknown>) {
    const started = performance.now();
    const engine = openEngine({ folder, store });
    await job(engine, (what) => seconds.push([what, (performance.now() - started) / 1000])).finally(
      engine.close,
    );
  }

  try {
    for (const { file, path } of pictures) copyFileSync(path, join(folder, file));
    await opened((engine) => engine.settled());
    writeFileSync(join(folder, 'words.txt'), generatedList(training, count).join('\n'));
    const [{ file }] = pictures;
    await opened(async (engine, note) => {
      await engine.complete(file, 'do');
      note('Completion by prefix');
      while ((await engine.suggest(file)).length === 0) await setTimeout(20);
      note('Suggestions from shipped meanings');
      await engine.settled();
      note('Shortlist embedded');
    });
    await opened(async (engine, note) => {
      await engine.settled();
      note('The same, on reopening');
      const stopwatch = new Stopwatch();
      const keys = pictures.flatMap(({ file }) => ['', 'b', 'bo', 'boa'].map((text) => ({ file, text })));
      await stopwatch.each('complete', keys, ({ file, text }) => engine.complete(file, text));
      stopwatch.print('Milliseconds');
      const found = await suggestionsFor(engine, pictures);
      printTable(
        `The first ${SUGGESTIONS} suggestions for ${PICTURES} pictures`,
        [
          { heading: 'Meaning', cell: ([kind]: [string, typeof found]) => kind },
          { heading: 'Suggestions', cell: ([, some]) => some.length },
          { heading: 'Confidence', cell: ([, some]) => meanOf(some, (one) => one.confidence).toFixed(2) },
          {
            heading: 'Supported',
            cell: ([, some]) => meanOf(some, (one) => Number(one.isSupported)).toFixed(2),
          },
        ],
        [...groupBy(found, ({ isShipped }) => (isShipped ? 'shipped' : 'embedded'))],
      );
    });
  } finally {
    for (const directory of [folder, store]) rmSync(directory, { recursive: true, force: true });
  }
  printTable(
    `A list of ${count.toLocaleString('en')} words`,
    [
      { heading: 'From opening to', cell: ([what]: (typeof seconds)[0]) => what },
      { heading: 'Seconds', align: 'right', cell: ([, time]) => time.toFixed(1) },
    ],
    seconds,
  );
}
