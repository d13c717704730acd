/** Tells a caption that a model's token limit ended from one that merely has no full stop. */

import { ENDS_IN_STOP, MODIFIER, ROLES } from '../../../captions/text/grammar';
import { endsInSmallWord } from '../../../captions/text/prose-faults';
import { sentenceWords } from '../../../captions/text/sentence-terms';
import { sentencesIn } from '../../../compose/writing/clauses';
import { splitKeywords } from '../../../protocol/wording';

/** People leave the last stop off a short caption, and no model's limit is as low as this. */
const FEWEST_WORDS = 20;
const SHORTEST_SENTENCE = 4;
const LONGEST_KEYWORD = 3;
const LETTER_A = /\b(?:letter|lowercase|vitamin|plan|type|grade|class|size) a$/i;

export interface CaptionCut {
  /** Where what is whole ends. */
  at: number;
  /** Whether the last words show the cut. Otherwise only the lack of a stop does. */
  isPlain: boolean;
}

function isList(tail: string): boolean {
  const pieces = splitKeywords(tail);
  const words = sentenceWords(tail);
  if (pieces.length > 2 && words.length <= LONGEST_KEYWORD * pieces.length) return true;
  if (/^\p{Lu}\p{Ll}*\b/u.test(tail)) return false;
  return !words.some((word) => ROLES.get(word) === 'verb');
}

const dangles = (text: string) => endsInSmallWord(text) && !LETTER_A.test(text);

/** A lone sentence is whole up to the small words at its end. */
function cutInSentence(body: string): CaptionCut | undefined {
  const last = splitKeywords(body).at(-1) ?? '';
  if (!dangles(body) || sentenceWords(body).length <= SHORTEST_SENTENCE) return undefined;
  // "Looking at" and "to play with" can end a keyword or a sentence.
  if (!/\s(?:an?|the|and|its|their)$/.test(body)) {
    if (sentenceWords(last).length <= SHORTEST_SENTENCE || /\bto \w+ \w+$/.test(last)) return undefined;
  }
  const words = [...body.matchAll(/[^\s,]+/g)];
  const whole = words.findLast((word) => !ROLES.has(word[0]) && !dangles(` ${word[0]}`));
  return whole && { at: whole.index + whole[0].length, isPlain: true };
}

/** A sentence goes on after a stop that it only quotes: `It reads "Made in the U.S." in white`. */
function lastSentenceAt(body: string): number {
  let at = body.length;
  for (const sentence of sentencesIn(body.replace(/[\r\n]/g, ' ')).reverse()) {
    at -= sentence.length;
    if (!/["”]/.test(body[at - 1] ?? '') || !ROLES.has(sentence.trim().split(' ')[0])) break;
  }
  return at;
}

export function cutIn(text: string): CaptionCut | undefined {
  const body = text.trimEnd();
  if (body === '' || ENDS_IN_STOP.test(body)) return undefined;
  const at = lastSentenceAt(body);
  const tail = body.slice(at).trim();
  // Lines that end with no stop are captions of their own, or keywords.
  const lastLine = Math.max(body.lastIndexOf('\n'), body.lastIndexOf('\r')) + 1;
  if (/[\r\n]/.test(tail)) {
    const cut = cutIn(body.slice(lastLine));
    return cut && { ...cut, at: lastLine + cut.at };
  }
  if (sentenceWords(body.slice(0, at)).length < SHORTEST_SENTENCE) return cutInSentence(body);
  const isInQuotation = (tail.match(/["“”]/g) ?? []).length % 2 === 1;
  if (isList(tail) && !isInQuotation) return cutInSentence(body);
  const [article, adjective = ''] = sentenceWords(tail).slice(-2);
  const lacksNoun = ROLES.get(article) === 'indefinite' && MODIFIER.test(adjective.replace(/ing$/, ''));
  if (isInQuotation || lacksNoun || dangles(tail) || /[,;:]$/.test(tail)) return { at, isPlain: true };
  const isClosed = /["”)\]}>]$/.test(tail);
  return isClosed || sentenceWords(body).length < FEWEST_WORDS ? undefined : { at, isPlain: false };
}

/** The text up to a place, with its last line end. */
export const endedAt = (text: string, at: number) => text.slice(0, at) + (/\r?\n$/.exec(text)?.[0] ?? '');
