import type { NextWord } from '../completion/adapted-language-model';
import { EDGE, type SentenceCorpus } from '../completion/corpus';
import { isWord, keyOf, tokensOf } from '../completion/tokens';

/** What a word that the collection never used is worth. It bounds how hard the collection can steer. */
const UNSEEN = 0.0005;
/** With this many words to learn from, the collection steers half as hard as it ever does. */
const HALF_TRUSTED = 1500;

/** The collection's language model, as it scores the pieces of words that the writing model deals in. */
export class CollectionWords {
  /** From 0 to 1. A few captions say little about the next one's words. */
  readonly trust: number;

  constructor(
    private readonly corpus: SentenceCorpus,
    private readonly next: NextWord,
  ) {
    this.trust = corpus.size / (corpus.size + HALF_TRUSTED);
  }

  /** The log probability that a sentence so far grows into a longer one, whose last word may be unfinished. */
  ofStep(sentence: string, longer: string): number {
    const [before, after] = [tokensOf(sentence), tokensOf(longer)];
    const from = Math.max(0, before.length - 1);
    return this.ofTokens(after, from) - this.ofTokens(before, from);
  }

  private ofTokens(tokens: string[], from: number): number {
    const { corpus } = this;
    const ids = [EDGE, ...tokens.map((token) => corpus.idOf(token))];
    let total = 0;
    for (let at = from; at < tokens.length; at++) {
      const probabilities = this.next(ids.slice(0, at + 1));
      let probability = 0;
      if (at === tokens.length - 1 && isWord(tokens[at])) {
        const beginning = keyOf(tokens[at]);
        for (let id = 0; id < probabilities.length; id++)
          if (corpus.words[id].key.startsWith(beginning)) probability += probabilities[id];
      } else probability = probabilities[ids[at + 1]] ?? 0;
      total += Math.log(probability + UNSEEN);
    }
    return total;
  }
}
