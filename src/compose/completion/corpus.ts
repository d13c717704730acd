import { fold, lettersOf } from '../../suggest/matching';
import { isCapitalised, isWord, keyOf, tokensOf } from './tokens';

/** The id of the mark that stands before and after each sentence. */
export const EDGE = 0;

/** Word ids between two `EDGE`s. */
export type WordIds = number[];

/** An item's caption. A changed caption is another object. */
export interface Text {
  sentences: string[];
}

interface CorpusWord {
  key: string;
  folded: string;
  letters: number;
  /** False for punctuation. */
  isWord: boolean;
  count: number;
  /** The counted sentences that have it. */
  sentences: Set<WordIds>;
  /** How often each word stands before it. */
  before: Map<number, number>;
  /** How it is written inside a sentence, by majority vote (Boyer and Moore). */
  spelling: string;
  votes: number;
}

/** Sentences indexed by their words, so that n-grams are counted on demand and a change costs only its words. */
export class SentenceCorpus {
  readonly words: CorpusWord[] = [];
  /** How many tokens are counted. */
  size = 0;
  /** Grows whenever the counts change. */
  version = 0;
  private readonly ids = new Map<string, number>();
  private readonly read = new WeakMap<Text, WordIds[]>();
  private readonly counted = new Set<Text>();
  /** Counted sentences that start with a capital, less those that do not. */
  private capitals = 0;
  private singlePairs = 0;

  constructor() {
    this.intern('');
  }

  get capitalises(): boolean {
    return this.capitals > 0;
  }

  /**
   * The share of the counted pairs of words that occur again elsewhere. It is how often the other captions foresee a
   * caption's next word at all (Good, 1953), and so grows with their number and their sameness.
   */
  get coverage(): number {
    return this.size > 0 ? 1 - this.singlePairs / this.size : 0;
  }

  /** How often a word is counted. */
  countOf(token: string): number {
    return this.words[this.idOf(token)]?.count ?? 0;
  }

  /** -1 for a word that no sentence has. */
  idOf(token: string): number {
    return this.ids.get(keyOf(token)) ?? -1;
  }

  /** A text's sentences as word ids. New words get ids, but are not counted. */
  sentencesOf(text: Text): WordIds[] {
    const sentences = this.read.get(text) ?? text.sentences.map((sentence) => this.encode(sentence));
    this.read.set(text, sentences);
    return sentences;
  }

  /** Counts these texts and no others. */
  hold(texts: Set<Text>): void {
    for (const text of this.counted) if (!texts.has(text)) this.count(text, -1);
    for (const text of texts) if (!this.counted.has(text)) this.count(text, 1);
  }

  private count(text: Text, change: 1 | -1): void {
    const action = change > 0 ? 'add' : 'delete';
    this.counted[action](text);
    this.version++;
    for (const sentence of text.sentences) this.capitals += isCapitalised(sentence) ? change : -change;
    for (const sentence of this.sentencesOf(text)) {
      this.size += change * (sentence.length - 1);
      for (let at = 1; at < sentence.length; at++) {
        const word = this.words[sentence[at]];
        word.count += change;
        word.sentences[action](sentence);
        const pairs = (word.before.get(sentence[at - 1]) ?? 0) + change;
        this.singlePairs += Number(pairs === 1) - Number(pairs - change === 1);
        if (pairs > 0) word.before.set(sentence[at - 1], pairs);
        else word.before.delete(sentence[at - 1]);
      }
    }
  }

  private encode(sentence: string): WordIds {
    const ids = tokensOf(sentence).map((token, at) => {
      const id = this.ids.get(token) ?? this.intern(token);
      const word = this.words[id];
      // A first word's capital says nothing, unless it has more of them, as "NASA" has.
      if (at === 0 && !/.\p{Lu}/u.test(token)) return id;
      if (word.votes === 0) word.spelling = token;
      word.votes += word.spelling === token ? 1 : -1;
      return id;
    });
    return [EDGE, ...ids, EDGE];
  }

  private intern(token: string): number {
    const key = keyOf(token);
    const known = this.ids.get(key);
    if (known !== undefined) return known;
    this.ids.set(key, this.words.length);
    const folded = fold(key);
    const word: CorpusWord = {
      key,
      folded,
      letters: lettersOf(folded),
      isWord: isWord(key),
      count: 0,
      sentences: new Set(),
      before: new Map(),
      spelling: key,
      votes: 0,
    };
    return this.words.push(word) - 1;
  }
}
