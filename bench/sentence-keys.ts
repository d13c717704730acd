import { EDGE, SentenceCorpus } from '../src/compose/completion/corpus';
import { kneserNey } from '../src/compose/completion/n-grams';
import { isWord, keyOf, tokensOf } from '../src/compose/completion/tokens';
import type { Preset } from '../src/protocol/engine';
import { type FlickrPicture, layOutFlickr8k, readFlickr8k } from './flickr8k-data';
import { printTable } from './markdown';
import { withSettledEngine } from './trial';

/** The list for a picture, given its sentence up to a word and the characters typed of that word. */
type WordList = (file: string, before: string, typed: string) => Promise<string[]>;

const VISIBLE = 10;

/** A character costs one key, taking the r-th row costs r, and typing a word out costs its length plus one. */
async function keysSaved(pictures: FlickrPicture[], list: WordList): Promise<number> {
  let [spent, typedOut] = [0, 0];
  for (const { file, captions } of pictures) {
    for (const caption of captions) {
      for (const { 0: word, index } of caption.matchAll(/\S+/g)) {
        if (!isWord(word)) continue;
        let cost = word.length + 1;
        typedOut += cost;
        for (let length = 0; length + 1 < cost; length++) {
          const rows = await list(file, caption.slice(0, index), word.slice(0, length));
          const row = rows.slice(0, VISIBLE).map(keyOf).indexOf(keyOf(word));
          if (row >= 0) cost = Math.min(cost, length + row + 1);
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
    return best.map((id) => corpus.words[id].key);
  };
}

/** Prints the share of keys that completion saves on Flickr8k's test sentences, beside plain 4-grams'. */
export async function sentenceKeys(options: { data: string; preset: Preset; limit?: number }): Promise<void> {
  const { data, preset, limit } = options;
  const pictures = readFlickr8k(data);
  const training = pictures.filter(({ split }) => split === 'train');
  const test = pictures.filter(({ split }) => split === 'test').slice(0, limit);
  const times: number[] = [];
  const ours = await withSettledEngine(layOutFlickr8k(pictures), { preset }, (engine) =>
    keysSaved(test, async (file, before, typed) => {
      const start = performance.now();
      const completions = await engine.complete(file, before + typed);
      times.push(performance.now() - start);
      return completions?.items.map(({ term }) => term) ?? [];
    }),
  );
  printTable(
    `Flickr8k: ${training.length} captioned pictures, the sentences of ${test.length} others typed`,
    [
      { heading: 'Method', cell: (row) => row.method },
      { heading: 'Keys saved', cell: (row) => row.saved.toFixed(3), align: 'right' },
    ],
    [
      { method: 'Kneser-Ney 4-grams', saved: await keysSaved(test, fourGrams(training)) },
      { method: `Captionwalk, ${preset}`, saved: ours },
    ],
  );
  const [first] = times;
  times.sort((a, b) => a - b);
  const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * times.length)].toFixed(1));
  console.log(
    `A completion: median ${median} ms, 95th percentile ${slow} ms, the first ${first.toFixed(0)} ms`,
  );
}
