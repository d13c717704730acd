/** A written caption's sentences, and the names, numbers and quotations in them, which are what is most often false. */
import { ABBREVIATION, ENDS_IN_STOP, ROLES } from '../../captions/text/grammar';
import { isUnfinished } from '../../captions/text/prose-faults';
import { keysOf, wordsOf } from '../picture/words';

export interface Specific {
  text: string;
  start: number;
  end: number;
  isQuoted: boolean;
}

const QUOTATION = /["“„«「][^"“”»」]*(?:["“”»」]|$)|(?<![\p{L}\p{N}])['‘]\S[^'’]*['’](?![\p{L}\p{N}])/gu;
const STOP = /[.!?]+["”')]*(?=\s|$)|[。！？]/gu;
/** Longer than any abbreviation, with the space before it. */
const ABBREVIATION_REACH = 12;
/** Capitals and digits that name nothing. */
const COMMON = /^(?:I|[23]-?D|TV|[TV]-\p{L}+|\p{Lu}-shaped)$/u;

export const isInQuotation = (text: string) => (text.match(/["“”]/g)?.length ?? 0) % 2 === 1;

export const maskQuotations = (text: string) => text.replace(QUOTATION, '"…"');

export const endsSentence = (text: string) =>
  ENDS_IN_STOP.test(text) && !isInQuotation(text) && !ABBREVIATION.test(text.slice(-ABBREVIATION_REACH));

/** Each with the space before it, so that they join to the text. */
export function sentencesIn(text: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const { index, 0: stop } of text.matchAll(STOP)) {
    const end = index + stop.length;
    const sentence = text.slice(start, end);
    const isAfterNumber =
      /[\d\p{Lu}]\.$/u.test(sentence) && /^ (?:The|It|An?|There|They) /.test(text.slice(end));
    if (!endsSentence(sentence) && !(isAfterNumber && !isInQuotation(sentence))) continue;
    sentences.push(sentence);
    start = end;
  }
  return text.slice(start).trim() ? [...sentences, text.slice(start)] : sentences;
}

/** The quotations, numbers and names of one sentence. Where all nouns have capitals, names cannot be told. */
export function specificsIn(sentence: string, capitalsAreNames = true): Specific[] {
  const quoted = Array.from(sentence.matchAll(QUOTATION), ({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
    isQuoted: true,
  }));
  const named = wordsOf(sentence).flatMap(({ key, start, end }, at) => {
    const text = sentence.slice(start, end);
    const opens = at === 0 || (ROLES.has(key) && /[,:] $/.test(sentence.slice(0, start)));
    const isName = /.\p{Lu}/u.test(text) || (capitalsAreNames && !opens && /^\p{Lu}/u.test(text));
    const isInside = quoted.some((quotation) => start >= quotation.start && start < quotation.end);
    return (isName || /\p{N}/u.test(text)) && !isInside && !COMMON.test(text)
      ? { text, start, end, isQuoted: false }
      : [];
  });
  return [...quoted, ...named].sort((a, b) => a.start - b.start);
}

const OPENS_CLAUSE =
  /,| (?:with|that|which|and|while|where|featuring|reading|saying|called|named|labell?ed|titled|in front of|next to|in|on|at|for|from|near|by|under|above|below|behind|beside|against|during|wearing|holding) /g;
const FEWEST_WORDS = 3;
/** A sentence that is cut after one of these has lost its point. */
const LEFT_HANGING =
  /\b(?:is|are|has|have|says?|reads?|saying|reading|called|named|labell?ed|titled|written|printed|displayed|placed|located|positioned|words?|(?:the|a) text|there is.{0,12})$/i;

/** The sentence up to the clause that has this place in it, without a stop. Undefined if that is no sentence. */
export function cutBefore(sentence: string, place: number): string | undefined {
  const cuts = [...sentence.slice(0, place + 1).matchAll(OPENS_CLAUSE)].map(({ index }) =>
    sentence.slice(0, index),
  );
  return cuts.findLast((cut) => {
    const keys = keysOf(cut);
    const isOnlyAPlace = ROLES.get(keys[0]) === 'link' && !/\b(?:is|are)\b/.test(cut);
    const hangs = isUnfinished(cut) || LEFT_HANGING.test(cut) || isInQuotation(cut) || isOnlyAPlace;
    return keys.length >= FEWEST_WORDS && !hangs;
  });
}
