import { spread } from '../../suggest/item-graph';
import { sum } from './sum';

/** The collection's captions, and the text of its documents. */
export interface ArticleCorpus {
  captions: string[];
  texts: string[];
}

/** The id of what stands between two sentences. */
export const STOP = 0;
/** Of captions, and again of texts. A caption takes one pass over the corpus, so this bounds its time. */
const MOST_CHARACTERS = 5_000_000;
const FORM = /[\p{L}\p{M}\p{N}]+(?:[-'’.][\p{L}\p{M}\p{N}]+)*|[.!?,;:()]|\n\s*\n/gu;
const ENDING = /^[.!?\n]/;

export interface ReadCorpus {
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
