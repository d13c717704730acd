/** One list from the collection's next words and the writing model's. */
import { TopK } from '../../math/index';
import { fold, matcherFor, sieveFor } from '../../suggest/matching';
import type { SentenceCorpus } from './corpus';
import type { ModelGuess } from './model-words';

export interface RankedWord {
  key: string;
  spelling: string;
  /** The chance that it comes next, given what is typed. */
  confidence: number;
  /** The same by the writing model alone. */
  seen: number;
}

const LIST_LENGTH = 50;

/** Each side lends this share of its chances to the other, so that neither can rule a word out. */
const LENT = { byModel: 0.0045, byCollection: 0.0006 };
/** The collection lends up to this much for a word that it is sure of, such as a trigger word. It was set by hand. */
const LENT_IF_SURE = 0.3;
const LEAST_FREQUENCY = 0.0003;

/**
 * A word's weight, as a product of its chances by the collection and by the model. Both count how common a word is,
 * so its frequency is divided out. With no captions it is the model's chance. The constants were fitted by maximum
 * likelihood on training captions of Flickr8k and the logos, in collections of 5 to 1,200 pictures.
 */
function mixerFor(coverage: number) {
  const trust = { ours: coverage * (0.2 + 0.36 * coverage), theirs: 1 - coverage * (0.77 - 0.22 * coverage) };
  return (ours: number, theirs: number, frequency: number) =>
    (ours + LENT.byModel * theirs) ** trust.ours *
    (theirs + (LENT.byCollection + LENT_IF_SURE * ours ** 3) * ours) ** trust.theirs *
    (frequency + LEAST_FREQUENCY) ** (-0.21 * coverage);
}

/** The words that fit what is typed, best first. `chances` are the collection's, by id. */
export function rankWords(
  corpus: SentenceCorpus,
  chances: Float64Array,
  guess: ModelGuess | undefined,
  { typed, isQuoted }: { typed: string; isQuoted: boolean },
  hidden: (key: string) => boolean,
): RankedWord[] {
  const [mayFit, weigh] = [sieveFor(typed), typed ? matcherFor(typed) : () => 1];
  const mix = mixerFor(corpus.coverage);
  const found: RankedWord[] = [];
  const best = new TopK(LIST_LENGTH, (a, b) => found[a].key < found[b].key);
  const newWords = new Map(guess?.words);
  let [anyWord, total, totalSeen] = [0, 0, 0];
  const add = (key: string, spelling: string, fit: number, ours: number, seen: number, count: number) => {
    const confidence = fit * (guess ? mix(ours, seen, count && count / corpus.size) : ours);
    total += confidence;
    totalSeen += seen;
    // A word that starts with the very characters typed comes before any looser match.
    const score = fit === 1 ? confidence : -1 / confidence;
    if (confidence > 0 && best.admits(score) && !hidden(key))
      best.offer(found.push({ key, spelling, confidence, seen }) - 1, score);
  };
  for (let id = 0; id < chances.length; id++) {
    const { isWord, key, folded, letters, spelling, count } = corpus.words[id];
    if (!isWord || !(chances[id] > 0)) continue;
    anyWord += chances[id];
    const fit = mayFit(letters) ? weigh(folded) : 0;
    if (fit === 0) continue;
    // Lettering is spelt as the picture has it, and not as another picture did.
    const spelt = (isQuoted && newWords.get(key)?.spelling) || spelling;
    if (guess) newWords.delete(key);
    add(key, spelt, fit, chances[id], (fit === 1 && guess?.chanceOf(key, spelling)) || 0, count);
  }
  for (const [key, { spelling, chance }] of newWords) add(key, spelling, weigh(fold(key)), 0, chance, 0);
  if (guess) anyWord = (corpus.coverage * anyWord + guess.anyWord) / (corpus.coverage + 1);

  return Array.from(best.take().ids, (at) => {
    const { key, spelling, confidence, seen } = found[at];
    return {
      key,
      spelling,
      confidence: (confidence / total) * (typed ? 1 : anyWord),
      seen: typed ? seen && seen / totalSeen : seen,
    };
  });
}
