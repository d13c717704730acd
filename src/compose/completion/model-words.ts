import { LRUCache } from 'lru-cache';
import type { PictureModel } from '../writing/writers';
import { keyOf } from './tokens';
import { WordPieces } from './word-pieces';

/** What the writing model expects at one place in a sentence. */
export interface ModelGuess {
  /** The whole words that begin with what is typed, by key, each in its likeliest spelling. */
  words: Map<string, { spelling: string; chance: number }>;
  /** The chance of any word, also of one whose later tokens were not asked for. */
  chanceOf(key: string, spelling: string): number;
  /** The chance that a word comes next, and not punctuation or the end. */
  anyWord: number;
  /** The answers whose next tokens have yet to be fetched. Until then, the guess is rough. */
  needs: number[][];
}

/** The tokens of a word so far. */
interface PartialWord {
  tokens: number[];
  spelling: string;
  key: string;
  chance: number;
  /** Set once the model has said what follows. `chance` is then that of the word ending here. */
  isClosed?: boolean;
}

/** The search for whole words follows this many branches at once, this many times. */
const BRANCHES = 4;
const ROUNDS = 3;
/** The shares of all that fits from which a branch is followed: a piece that may be no word, and one that is. */
const UNSURE_SHARE = 0.03;
const WHOLE_SHARE = 0.3;
/** The least log probabilities that count. A typed beginning rules out most tokens, and so rarer ones matter. */
const FLOOR = { untyped: -11, typed: -18, later: -7 };
/** A piece is a word if at least this share of what follows it ends the word. */
const ENDING_SHARE = 0.05;
/** The chance of a longer word's remaining tokens, after a piece that is a word itself and after one that is none. */
const REST = { whole: 0.03, unsure: 0.3 };
const NO_SPACE_AFTER = /(?:[([“‘/]| ")$/;
/** Enough for a list and its ghost text. Each takes 200 kB. */
const CACHED_ANSWERS = 128;

/** By the size of the vocabulary, since reading one takes a while and each item has a model of its own. */
export type Vocabularies = Map<number, WordPieces>;

/** The writing model's next words for one picture and instruction. Only `fetch` runs the model. */
export class ModelWords {
  private readonly answers = new LRUCache<string, Float32Array>({ max: CACHED_ANSWERS });

  constructor(
    private readonly model: PictureModel,
    private readonly instruction: string,
    private readonly vocabularies: Vocabularies = new Map(),
  ) {}

  async fetch(needs: number[][], signal?: AbortSignal): Promise<void> {
    const missing = needs.filter((answer) => !this.answers.has(answer.join()));
    if (missing.length === 0) return;
    const rows = await this.model.next(this.instruction, missing, signal);
    for (const [at, answer] of missing.entries()) this.answers.set(answer.join(), rows[at]);
  }

  /**
   * The words after `written` that begin with `typed`, or what must be fetched first. `isKnown` tells the
   * collection's words. Once nothing is needed, the guess is the same whatever else is cached.
   */
  guess(written: string, typed: string, isKnown: (key: string) => boolean): ModelGuess | number[][] {
    const { model } = this;
    // The model never saw a space before a comma, or two in a row.
    const text = ` ${written}`.replace(/\s+/g, ' ').replace(/ (?=[,.;:!?](?: |$))/g, '');
    const space = NO_SPACE_AFTER.test(text) ? '' : ' ';
    const start = model.encode(text.trimEnd());
    const first = this.answers.get(start.join());
    if (!first) return [start];
    const vocabulary = this.vocabularies.get(first.length) ?? new WordPieces(model, first.length);
    this.vocabularies.set(first.length, vocabulary);

    const wanted = keyOf(typed);
    const stems = vocabulary.stemsOf(space + typed);
    const branches: PartialWord[] = [];
    /** Adds the pieces that can follow a branch, and gives the chance of all pieces, whether they fit or not. */
    const grow = (from: PartialWord, next: Float32Array, opens: boolean, floor: number) => {
      let all = 0;
      for (let token = 0; token < next.length; token++) {
        const piece = next[token] > floor ? vocabulary.pieces[token] : undefined;
        if (piece?.opens !== opens) continue;
        const [key, chance] = [from.key + piece.key, Math.exp(next[token])];
        all += chance;
        if (!key.startsWith(wanted) && !stems.includes(key)) continue;
        const spelling = from.spelling + piece.spelling;
        branches.push({ tokens: [...from.tokens, token], spelling, key, chance: from.chance * chance });
      }
      return all;
    };
    const root = { tokens: [], spelling: '', key: '', chance: 1 };
    const anyWord = grow(root, first, space !== '', typed ? FLOOR.typed : FLOOR.untyped);

    const looksWhole = (key: string) => isKnown(key) || vocabulary.looksWhole(key);
    const fits = ({ key }: PartialWord) => key.startsWith(wanted);
    let needs: number[][] = [];
    for (let round = 0; round < ROUNDS + stems.length && needs.length === 0; round++) {
      const total = branches.reduce((sum, branch) => sum + (fits(branch) ? branch.chance : 0), 0);
      const followed = branches
        .filter((branch) => {
          if (branch.isClosed || branch.chance < UNSURE_SHARE * total) return false;
          if (!fits(branch) || !looksWhole(branch.key)) return true;
          return !isKnown(branch.key) && branch.chance >= WHOLE_SHARE * total;
        })
        .sort((a, b) => b.chance - a.chance)
        .slice(0, BRANCHES);
      if (followed.length === 0) break;
      const answers = followed.map(({ tokens }) => [...start, ...tokens]);
      needs = answers.filter((answer) => !this.answers.has(answer.join()));
      followed.forEach((branch, at) => {
        const next = this.answers.get(answers[at].join());
        if (!next) return;
        const ending = 1 - grow(branch, next, false, fits(branch) ? FLOOR.later : FLOOR.typed);
        branch.chance *= ending < ENDING_SHARE ? 0 : ending;
        branch.isClosed = true;
      });
    }

    const words: ModelGuess['words'] = new Map();
    const [ended, open] = [new Map<string, number>(), new Map<string, number>()];
    for (const branch of branches.sort((a, b) => b.chance - a.chance)) {
      const { key, spelling, chance, isClosed } = branch;
      const sums = isClosed ? ended : open;
      sums.set(key, (sums.get(key) ?? 0) + chance);
      const isWord = isClosed ? chance > 0 && /^\p{L}(?:.*[\p{L}\p{N}\p{M}])?$/u.test(key) : looksWhole(key);
      if (!isWord || !fits(branch)) continue;
      const word = words.get(key) ?? { spelling, chance: 0 };
      words.set(key, word);
      word.chance += chance;
    }
    const chanceOf = (key: string, spelling: string) =>
      vocabulary
        .stemsOf(space + spelling)
        .reduce(
          (sum, stem) => sum + (open.get(stem) ?? 0) * (looksWhole(stem) ? REST.whole : REST.unsure),
          (ended.get(key) ?? 0) + (open.get(key) ?? 0),
        );
    return { words, chanceOf, anyWord, needs };
  }
}
