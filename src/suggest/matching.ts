import { UNSPACED } from '../captions/text/grammar';

/** How likely someone who wants a term is to have typed this, next to typing its beginning. */
const FROM_START = 1;
const FROM_LATER_WORD = 0.05;
const FROM_INSIDE = 0.002;
const WITH_TYPO = 0.001;

/** With fewer characters, nearly every term is one slip away. */
const SHORTEST_FUZZY = 3;

const WORD_BREAK = /[^\p{L}\p{N}]/u;
const PLAIN = /^[ -Z^`-~]*$/;

/** Text as it is compared while typing: accents, underscores and the backslashes of `\(` make no difference. */
export function fold(text: string): string {
  if (PLAIN.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\\]/g, '')
    .replaceAll('_', ' ')
    .toLowerCase();
}

/** A bit for each character of a folded text. The Latin letters have one each. */
export function lettersOf(text: string): number {
  let letters = 0;
  for (let at = 0; at < text.length; at++) letters |= 1 << (text.charCodeAt(at) & 31);
  return letters;
}

/** A function that rules out most terms by their `lettersOf`: a match lacks at most the one letter that slipped. */
export function sieveFor(typed: string): (letters: number) => boolean {
  const query = fold(typed);
  const wanted = lettersOf(query);
  const fuzzy = query.length >= SHORTEST_FUZZY;
  return (letters) => {
    const lacking = wanted & ~letters;
    return (fuzzy ? lacking & (lacking - 1) : lacking) === 0;
  };
}

/** A function that weighs how well a folded term fits what was typed: 1 for its beginning, 0 for no match. */
export function matcherFor(typed: string): (term: string) => number {
  const query = fold(typed);
  const unspaced = UNSPACED.test(query);
  const fuzzy = query.length >= SHORTEST_FUZZY;
  const startsWord = (term: string, at: number) =>
    at === 0 || term[at - 1] === ' ' || WORD_BREAK.test(term[at - 1]);

  return (term) => {
    const first = term.indexOf(query);
    if (first === 0) return FROM_START;
    for (let at = first; at > 0; at = term.indexOf(query, at + 1)) {
      // The leaf of a hierarchical term is how the user knows it.
      if (term[at - 1] === '|' && !term.includes('|', at)) return FROM_START;
      if (unspaced || startsWord(term, at)) return FROM_LATER_WORD;
    }
    if (!fuzzy) return 0;
    if (first > 0) return FROM_INSIDE;
    for (let at = 0; ; ) {
      if (oneSlipApart(query, term, at)) return at === 0 ? WITH_TYPO : WITH_TYPO * FROM_LATER_WORD;
      at = term.indexOf(' ', at) + 1;
      if (at === 0) return 0;
    }
  };
}

/** Whether `term` goes on from `at` like `query` with one character changed, dropped, added or swapped. */
function oneSlipApart(query: string, term: string, at: number): boolean {
  let same = 0;
  while (same < query.length && query[same] === term[at + same]) same++;
  const restAgrees = (inQuery: number, inTerm: number) => {
    for (let i = same + inQuery, j = at + same + inTerm; i < query.length; i++, j++) {
      if (query[i] !== term[j]) return false;
    }
    return true;
  };
  const swapped = query[same] === term[at + same + 1] && query[same + 1] === term[at + same];
  return restAgrees(1, 1) || restAgrees(1, 0) || restAgrees(0, 1) || (swapped && restAgrees(2, 2));
}
