import { ABBREVIATION, GRAMMAR_BY_LANGUAGE, UNSPACED } from '../../captions/text/grammar';

const TOKEN = /[\p{L}\p{N}\p{M}'’_-]+|\S/gu;
const LETTER = /[\p{L}\p{N}]/u;
const STOP = /[.!?]+["”)]*\s+|[。！？]\s*/gu;
/** Every segment carries a copy of the segmenter's input, so long runs go in by the chunk. */
const CHUNK = /.{1,200}/gu;
/** Longer than any abbreviation, with the space before it. */
const ABBREVIATION_REACH = 12;
/** English prose has at least this share of small words, once it is past its first few tokens. */
const [SMALL_WORDS, FEW_TOKENS] = [0.15, 8];
let segmenter: Intl.Segmenter | undefined;

export const ENGLISH_GRAMMAR = GRAMMAR_BY_LANGUAGE.get('eng') ?? [];

export const isWord = (token: string) => LETTER.test(token);
export const keyOf = (token: string) => token.toLowerCase().normalize().replaceAll('’', "'");
export const isCapitalised = (text: string) => /^\p{Lu}/u.test(text);
export const capitalised = (word: string) => word.replace(/^./u, (letter) => letter.toUpperCase());

/** Words and punctuation marks, as they are written. */
export function tokensOf(text: string): string[] {
  const runs = text.match(TOKEN) ?? [];
  if (!UNSPACED.test(text)) return runs;
  return runs
    .flatMap((run) => run.match(CHUNK) ?? [])
    .flatMap((chunk) => {
      segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
      return UNSPACED.test(chunk) ? Array.from(segmenter.segment(chunk), ({ segment }) => segment) : [chunk];
    });
}

/** Whether a quotation, such as a picture's lettering, is open at the end of a text. */
export const endsInQuotation = (text: string) => /(?:(?:^|[\s(:])"|“)[^"“”]*$/.test(text);

/** Whether nothing speaks against a text of `size` tokens being English. `count` is of one word in it. */
export function isEnglish(count: (word: string) => number, size: number): boolean {
  const total = (words: string[]) => words.reduce((sum, word) => sum + count(word), 0);
  const english = total(ENGLISH_GRAMMAR);
  const least = SMALL_WORDS * (size - FEW_TOKENS);
  return english >= least && [...GRAMMAR_BY_LANGUAGE.values()].every((words) => total(words) <= english);
}

export function lastSentenceOf(text: string): string {
  const stop = [...text.matchAll(STOP)].findLast(
    ({ index }) => !ABBREVIATION.test(text.slice(Math.max(0, index - ABBREVIATION_REACH), index + 1)),
  );
  return text.slice(stop ? stop.index + stop[0].length : 0).trimStart();
}
