/** Finds the term of a tag list that is spelled most like one which it lacks. */
import { TopK } from '../../math/index';
import { fold, lettersOf } from '../matching';
import { formOf } from './near-terms';

export interface NearestTerm {
  term: string;
  /** Set where it is near enough to be what was meant. */
  as?: 'slip' | 'form';
}

const LONGEST_TERM = 100;
const COMPARED = 20;
/** Shorter terms are too often one letter from another word. A swap of two letters seldom makes one. */
const SHORTEST = { swap: 4, length: 5, letter: 5, letterOfName: 7 };

type Slip = 'swap' | 'length' | 'letter';

function trigramsOf(term: string): Set<number> {
  const padded = `  ${term} `;
  const trigrams = new Set<number>();
  for (let at = 2; at < padded.length; at++)
    trigrams.add(
      ((padded.charCodeAt(at - 2) << 20) ^ (padded.charCodeAt(at - 1) << 10) ^ padded.charCodeAt(at)) &
        0x3fffffff,
    );
  return trigrams;
}

/** The one slip that makes a term of another, and where it is. */
function slipOf(typed: string, meant: string): { slip: Slip; at: number } | undefined {
  let at = 0;
  while (at < typed.length && typed[at] === meant[at]) at++;
  const agree = (inTyped: number, inMeant: number) => typed.slice(at + inTyped) === meant.slice(at + inMeant);
  if (agree(1, 0) || agree(0, 1)) return { slip: 'length', at };
  if (agree(1, 1)) return { slip: 'letter', at };
  return typed[at] === meant[at + 1] && typed[at + 1] === meant[at] && agree(2, 2)
    ? { slip: 'swap', at }
    : undefined;
}

const wordsOf = (term: string) => term.split(/[^\p{L}\p{N}]+/u);
const digitsOf = (term: string) => term.replace(/\D/g, '');

export class ListedTerms {
  private readonly letters: Int32Array;
  private readonly byTrigram = new Map<number, number[]>();
  private readonly shared: Uint8Array;

  /** Of terms that are as near, the earlier is taken. `isWord` tells real words, which are no slips. */
  constructor(
    private readonly terms: string[],
    private readonly isWord: (word: string) => boolean,
  ) {
    this.letters = Int32Array.from(terms, lettersOf);
    this.shared = new Uint8Array(terms.length);
    terms.forEach((term, id) => {
      if (term.length > LONGEST_TERM) return;
      for (const trigram of trigramsOf(term))
        this.byTrigram.get(trigram)?.push(id) ?? this.byTrigram.set(trigram, [id]);
    });
  }

  /** Undefined if no term has anything in common with it. Names such as Maria and Marta differ on purpose. */
  nearest(term: string, isName = false): NearestTerm | undefined {
    if (term.length > LONGEST_TERM) return undefined;
    const alike = this.alike(term);
    const form = formOf(fold(term));
    const variant =
      isName && !term.includes(' ') && !term.endsWith('s')
        ? undefined
        : alike.find((other) => formOf(fold(other)) === form);
    if (variant) return { term: variant, as: 'form' };
    const around = this.around(term);
    const meant = around.find((other) => this.isSlip(term, other, isName));
    if (meant) return { term: meant, as: 'slip' };
    const [first] = [...(term.length > 2 ? around : []), ...alike];
    return first === undefined ? undefined : { term: first };
  }

  /** By the share of their trigrams that they have in common. */
  private alike(term: string): string[] {
    const { shared, terms } = this;
    const met: number[] = [];
    for (const trigram of trigramsOf(term))
      for (const id of this.byTrigram.get(trigram) ?? []) if (shared[id]++ === 0) met.push(id);
    const best = new TopK(COMPARED, (a, b) => a < b);
    for (const id of met) {
      const score = shared[id] / (term.length + terms[id].length + 2);
      if (best.admits(score)) best.offer(id, score);
      shared[id] = 0;
    }
    return Array.from(best.take().ids, (id) => terms[id]);
  }

  /** Those that are one slip away. Each of the two has at most one letter that the other lacks. */
  private around(term: string): string[] {
    const { letters, terms } = this;
    const own = lettersOf(term);
    const found: string[] = [];
    for (let id = 0; id < letters.length; id++) {
      const lacking = own & ~letters[id];
      const more = letters[id] & ~own;
      if ((lacking & (lacking - 1)) !== 0 || (more & (more - 1)) !== 0) continue;
      if (Math.abs(terms[id].length - term.length) <= 1 && slipOf(term, terms[id])) found.push(terms[id]);
    }
    return found;
  }

  private isSlip(typed: string, meant: string, isName: boolean): boolean {
    const { slip, at } = slipOf(typed, meant) as { slip: Slip; at: number };
    const shortest = isName && slip !== 'swap' ? SHORTEST.letterOfName : SHORTEST[slip];
    if (Math.max(typed.length, meant.length) < shortest || digitsOf(typed) !== digitsOf(meant)) return false;
    // In these scripts, one character is a word.
    if (/[\p{sc=Han}\p{sc=Hangul}]/u.test(typed.charAt(at) + meant.charAt(at))) return false;
    if (at === 0 && slip !== 'swap' && typed.length < SHORTEST.letterOfName) return false;
    const changed = wordsOf(typed).filter((word) => !wordsOf(meant).includes(word));
    return changed.length !== 1 || !(changed[0].length === 1 || this.isWord(changed[0]));
  }
}
