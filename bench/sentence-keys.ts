import { EDGE, SentenceCorpus } from '../src/compose/completion/corpus';
import { kneserNey } from '../src/compose/completion/n-grams';
import { keyOf, tokensOf } from '../src/compose/completion/tokens';
import { fetchModel } from '../src/engine/model';
import { presetOf } from '../src/engine/presets';
import type { Preset } from '../src/protocol/engine';
import { type FlickrPicture, layOutFlickr8k, readFlickr8k } from './flickr8k-data';
import { readLogos } from './logos-data';
import { printTable } from './markdown';
import { applySplit, type SetOptions, sample } from './sets';
import { Stopwatch } from './stopwatch';
import { withSettledEngine } from './trial';

/**
 * The list for a picture, given its caption up to a word and the characters typed of that word. A row replaces the
 * text from `start` on.
 */
type WordList = (file: string, before: string, typed: string) => Promise<{ start: number; rows: string[] }>;

const SETS = { flickr8k: readFlickr8k, logos: readLogos };
const VISIBLE = 10;
/** What stands between spaces, less the punctuation around it. */
const WORD = /[\p{L}\p{N}](?:\S*[\p{L}\p{N}])?/gu;

/**
 * A character costs one key, taking the r-th row costs r, and typing a word out costs its length plus one. A row of
 * several words, as keywords are, pays for all of them.
 */
async function keysSaved(pictures: FlickrPicture[], list: WordList): Promise<number> {
  let [spent, typedOut] = [0, 0];
  for (const { file, captions } of pictures) {
    for (const caption of captions) {
      const words = [...caption.matchAll(WORD)];
      const ends = new Set(words.map(({ 0: word, index }) => index + word.length));
      let written = 0;
      for (const { 0: word, index } of words) {
        let cost = word.length + 1;
        typedOut += cost;
        if (index < written) continue;
        for (let length = 0; length + 1 < cost; length++) {
          const { start, rows } = await list(file, caption.slice(0, index), word.slice(0, length));
          const row = rows.slice(0, VISIBLE).findIndex((text) => {
            const end = start + text.length;
            return end > index && ends.has(end) && keyOf(caption.slice(start, end)) === keyOf(text);
          });
          if (row >= 0 && length + row + 1 < cost)
            [cost, written] = [length + row + 1, start + rows[row].length];
        }
        spent += cost;
      }
    }
  }
  return 1 - spent / typedOut;
}

/** Interpolated Kneser-Ney 4-grams of the training sentences, which know nothing of the picture. */
function fourGrams(training: FlickrPicture[]): WordList {
  const corpus = new SentenceCorpus();
  corpus.hold(new Set(training.map(({ captions }) => ({ sentences: captions }))));
  let last: { before: string; chances: Float64Array } | undefined;
  return async (_, before, typed) => {
    if (last?.before !== before) {
      const history = [EDGE, ...tokensOf(before).map((token) => corpus.idOf(token))];
      last = { before, chances: kneserNey(corpus, history) };
    }
    const { chances } = last;
    const prefix = keyOf(typed);
    const best: number[] = [];
    corpus.words.forEach(({ key, isWord }, id) => {
      if (!isWord || !key.startsWith(prefix) || chances[id] <= chances[best[VISIBLE - 1]]) return;
      best.splice(best.findLastIndex((other) => chances[other] >= chances[id]) + 1, 0, id);
    });
    return { start: before.length, rows: best.map((id) => corpus.words[id].key) };
  };
}

/** Prints the share of keys that completion saves on a set's held-out captions, with and without the writing model. */
export async function sentenceKeys(
  name: keyof typeof SETS,
  { data = '.', split, preset, limit, captions }: SetOptions & { preset: Preset; captions: boolean },
): Promise<void> {
  const pictures = applySplit(SETS[name](data), split);
  const training = captions ? pictures.filter((picture) => picture.split === 'train') : [];
  const test = sample(
    pictures.filter((picture) => picture.split === 'test'),
    limit ?? pictures.length,
    'limit',
  );
  const { writingModel } = presetOf({ preset });
  if (writingModel) await fetchModel(writingModel);

  const rows = [{ method: 'Kneser-Ney 4-grams', saved: await keysSaved(test, fourGrams(training)) }];
  const watch = new Stopwatch();
  const trial = layOutFlickr8k(captions ? pictures : test, `${name}-keys-${split}${captions ? '' : '-bare'}`);
  await withSettledEngine(trial, { preset }, async (engine) => {
    // The model does not run until a call waits for it, so the first pass is the collection's alone.
    for (const waitFor of writingModel ? (['nothing', 'list'] as const) : (['nothing'] as const)) {
      const seen = new Set<string>();
      const saved = await keysSaved(test, async (file, before, typed) => {
        const call =
          waitFor === 'nothing'
            ? 'Without the model'
            : seen.has(file)
              ? 'Next words after a key'
              : "A picture's first key";
        seen.add(file);
        const found = await watch.time([call], () =>
          engine.complete(file, before + typed, undefined, { waitFor }),
        );
        if (found?.pending === waitFor) throw new Error(`The writing model did not serve for ${file}.`);
        return { start: found?.start ?? 0, rows: found?.items.map(({ term }) => term) ?? [] };
      });
      rows.push({
        method: `Captionwalk, ${waitFor === 'list' ? 'with' : 'without'} the writing model`,
        saved,
      });
    }
  });
  printTable(
    `${name}, ${split} split, ${preset}: ${training.length} captioned pictures, the captions of ${test.length} others typed`,
    [
      { heading: 'Method', cell: (row) => row.method },
      { heading: 'Keys saved', cell: (row) => row.saved.toFixed(3), align: 'right' },
    ],
    rows,
  );
  watch.print("Milliseconds. The processor time leaves out the model's own process");
}
