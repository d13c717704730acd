/** All that is known of an item, and asked of its caption, before a word is written. */
import { sentenceTerms } from '../../captions/text/sentence-terms';
import type { WritingWishes } from '../../protocol/sentences';
import { keysOf, phrasesOf } from '../picture/words';
import type { CollectionWords } from './collection-words';
import type { HouseStyle } from './house-style';

export interface WritingTask {
  /** What the built-in model is asked. It follows only short, plain instructions. */
  instruction: string;
  /** What a caption server is asked, if that is more. */
  serverInstruction?: string;
  /** Ways to begin the built-in model's answer, such as "A map of". It takes those that the picture bears out. */
  openings?: string[];
  /** Whether a name or number, or the start of one, may be written outside quotation marks. */
  mayName?(word: string): boolean;
}

export interface Brief {
  top: number;
  style: HouseStyle;
  length: CaptionLength;
  /** The user's own. */
  instruction?: string;
  task?: WritingTask;
  /** The code of the language to write in, or '' if its files name none. */
  language: string;
  /** The beginning that the user has typed, without the lead. */
  typed: string;
  /** The item's own keywords. */
  keywords: string[];
  /** Keywords that it probably has, likeliest first. */
  likely: string[];
  words?: CollectionWords;
  /** Whether a word, in lower case, is known to be true of the item, and so needs no check. */
  isKnown(key: string): boolean;
  /** Whether a word or phrase is never to be written. */
  isUnwanted(phrase: string): boolean;
}

export interface CaptionLength {
  words: number;
  isParagraph: boolean;
}

const WORDS = { plain: 12, short: 12, long: 70, most: 300 };
/** More words than this take several sentences. */
const LONGEST_SENTENCE = 30;

/** The user's wish comes before the collection's habit. */
export function lengthFor(wish: WritingWishes['length'], style: HouseStyle): CaptionLength {
  const usual = Math.min(WORDS.most, style.words ?? WORDS.plain);
  if (wish === 'short') return { words: usual > LONGEST_SENTENCE ? WORDS.short : usual, isParagraph: false };
  if (wish === 'long') return { words: Math.max(usual, WORDS.long), isParagraph: true };
  if (wish === undefined) return { words: usual, isParagraph: style.isParagraph || usual > LONGEST_SENTENCE };
  if (!(wish >= 1 && wish <= WORDS.most))
    throw new Error(`A caption's length is short, long, or a number of words from 1 to ${WORDS.most}.`);
  return { words: wish, isParagraph: wish > LONGEST_SENTENCE };
}

export const saysUnwanted = (text: string, { isUnwanted }: Pick<Brief, 'isUnwanted'>) =>
  [...sentenceTerms(text), ...phrasesOf(text)].some(isUnwanted);

export const isAllKnown = (text: string, { isKnown }: Pick<Brief, 'isKnown'>) => keysOf(text).every(isKnown);
