import { spread, sum } from '../../math/index';

/** The collection's captions, and the text of its documents. */
export interface ArticleCorpus {
  captions: string[];
  texts: string[];
}

/** The id of what stands between two sentences. */
export const STOP = 0;
/** The limit for the captions, and for the texts. It bounds the one pass over the corpus that a caption takes. */
const MOST_CHARACTERS = 5_000_000;
const FORM = /[\p{L}\p{M}\p{N}]+(?:[-'’.][\p{L}\p{M}\p{N}]+)*|[.!?,;:()]|\n\s*\n/gu;
const ENDING = /^[.!?\n]/;

interface ReadCorpus {
  ids: Map<string, number>;
  stream: Int32Array;
  frequencies: Int32Array;
  /** The captions' mean length in words, if there are any. */
  captionLength?: number;
}

/** The words and punctuation of a text, in lower case, with '.' for every end of a sentence. */
export function formsOf(text: string): string[] {
  return (text.toLowerCase().match(FORM) ?? []).map((form) => (ENDING.test(form) ? '.' : form));
}

/** The texts as ids, with a stop before and after each sentence. `idOf` must give `STOP` for '.'. */
export function encode(texts: string[], idOf: (form: string) => number): Int32Array {
  const stream = [STOP];
  for (const text of texts) {
    for (const id of [...formsOf(text).map(idOf), STOP])
      if (id !== STOP || stream.at(-1) !== STOP) stream.push(id);
  }
  return Int32Array.from(stream);
}

/** A form's id, which is the next after `first` and those in `ids` if it has none yet. */
export function intern(ids: Map<string, number>, form: string, first = 0): number {
  const id = ids.get(form) ?? first + ids.size;
  ids.set(form, id);
  return id;
}

const read = new WeakMap<ArticleCorpus, ReadCorpus>();

export function readCorpus(corpus: ArticleCorpus): ReadCorpus {
  const known = read.get(corpus);
  if (known) return known;
  const ids = new Map([['.', STOP]]);
  const captions = bounded(corpus.captions);
  const stream = encode([...captions, ...bounded(corpus.texts)], (form) => intern(ids, form));
  const frequencies = new Int32Array(ids.size);
  for (const id of stream) frequencies[id]++;
  const lengths = captions.map((caption) => caption.split(/\s+/).length);
  const captionLength = lengths.length > 0 ? sum(lengths) / lengths.length : undefined;
  const result = { ids, stream, frequencies, captionLength };
  read.set(corpus, result);
  return result;
}

function bounded(texts: string[]): string[] {
  const different = [...new Set(texts)].filter(Boolean).map((text) => text.slice(0, MOST_CHARACTERS));
  const characters = sum(different.map((text) => text.length));
  return spread(different, Math.ceil((different.length * MOST_CHARACTERS) / characters) || 0);
}

/** The paper's weight of the document against the corpus. */
const ADAPTATION = 0.5;
/** The Dirichlet prior: how many occurrences the next lower order counts for. It is not tuned. */
const PRIOR = 5;
/** Words at most this far apart in a sentence are taken to be in bordering phrases. */
const REACH = 4;
/** The attachment of phrases whose words never border. */
const LEAST_ATTACHMENT = 1e-4;

/** Words are given by their place in the list of forms that the model was made for. */
export interface LanguageModel {
  /** log P(c | a, b), adapted to the document. */
  logProbability(a: number, b: number, c: number): number;
  follows(a: number, b: number): boolean;
  logAttachment(left: number[], right: number[]): number;
}

/**
 * Trigrams and attachments in the corpus and the document, counted only among `forms`, which start with '.'.
 * Adaptation is Kneser's: P'(w | h) = α(w) P(w | h) / z(h), where α(w) = (P(w | document) / P(w))^½.
 */
export function languageModel(corpus: ReadCorpus, document: string[], forms: string[]): LanguageModel {
  const unseen = new Map<string, number>();
  const idOf = (form: string) => corpus.ids.get(form) ?? intern(unseen, form, corpus.ids.size);
  const own = encode(document, idOf);
  const ids = forms.map(idOf);
  const inDocument = new Float64Array(corpus.ids.size + unseen.size);
  for (const id of own) inDocument[id]++;
  const total = corpus.stream.length + own.length + inDocument.length;
  const unigrams = inDocument.map((times, id) => (times + (corpus.frequencies[id] ?? 0) + 1) / total);
  // The document's own distribution is mixed evenly with the corpus's, so that no word is impossible.
  const scales = unigrams.map((p, id) => ((inDocument[id] / own.length + p) / 2 / p) ** ADAPTATION);
  const meanScale = sum(unigrams.map((p, id) => p * scales[id]));

  const size = forms.length;
  const { singles, pairs, triples, scaledAfterSingle, scaledAfterPair, borders } = countAmong(
    ids,
    [corpus.stream, own],
    scales,
  );
  const smoothed = (seen: number, lower: number, history: number) =>
    (seen + PRIOR * lower) / (history + PRIOR);
  return {
    logProbability(a, b, c) {
      let p = smoothed(pairs[b * size + c], unigrams[ids[c]], singles[b]);
      let z = smoothed(scaledAfterSingle[b], meanScale, singles[b]);
      const history = a * size + b;
      if (b !== STOP) {
        p = smoothed(triples.get(history * size + c) ?? 0, p, pairs[history]);
        z = smoothed(scaledAfterPair[history], z, pairs[history]);
      }
      return Math.log((scales[ids[c]] * p) / z);
    },
    follows: (a, b) => pairs[a * size + b] > 0,
    logAttachment(left, right) {
      // The mean of ½ (f(a, b) / f(a, ·) + f(a, b) / f(·, b)), where a word borders about REACH others a side.
      let all = 0;
      for (const a of left)
        for (const b of right) all += borders[a * size + b] * (1 / (singles[a] + 1) + 1 / (singles[b] + 1));
      return Math.log(LEAST_ATTACHMENT + all / (2 * REACH * left.length * right.length));
    },
  };
}

function countAmong(ids: number[], streams: Int32Array[], scales: Float64Array) {
  const size = ids.length;
  const places = new Int32Array(scales.length).fill(-1);
  for (const [place, id] of ids.entries()) places[id] = place;
  const singles = new Int32Array(size);
  const pairs = new Int32Array(size * size);
  const triples = new Map<number, number>();
  const scaledAfterSingle = new Float64Array(size);
  const scaledAfterPair = new Float64Array(size * size);
  const borders = new Int32Array(size * size);
  for (const stream of streams) {
    for (let at = 0; at < stream.length - 1; at++) {
      const a = places[stream[at]];
      if (a < 0) continue;
      singles[a]++;
      scaledAfterSingle[a] += scales[stream[at + 1]];
      for (let next = at + 1; next <= at + REACH && stream[next] !== STOP; next++) {
        if (places[stream[next]] >= 0) borders[a * size + places[stream[next]]]++;
      }
      const b = places[stream[at + 1]];
      if (b < 0) continue;
      const pair = a * size + b;
      pairs[pair]++;
      if (b === STOP) continue;
      scaledAfterPair[pair] += scales[stream[at + 2]];
      const c = places[stream[at + 2]];
      if (c >= 0) triples.set(pair * size + c, (triples.get(pair * size + c) ?? 0) + 1);
    }
  }
  return { singles, pairs, triples, scaledAfterSingle, scaledAfterPair, borders };
}
