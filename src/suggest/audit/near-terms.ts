import { memoised } from '../../captions/grouping';
import { languageOfTerm, qualified, withoutLanguage } from '../../captions/language';
import { countOf, type ItemGraph, termsOf } from '../item-graph';
import { lettersOf } from '../matching';
import type { Ranking } from '../ranking/ranking';
import type { TermList } from '../ranking/term-list';
import { referenceItemsOf } from './keywords';

/** Words whose plural is another thing. */
const NO_PLURALS = new Set(
  'arms blues boxers braces briefs glasses goods heels irons jeans news pants shades shorts spectacles tights trunks woods'.split(
    ' ',
  ),
);

/** British spellings, and what makes them American. */
const BRITISH: [RegExp, string][] = [
  [/^grey/, 'gray'],
  [/(?<=\w{3})our(?=$|s$|ed$|ful$|ing$|ite$)/, 'or'],
  [/(?<=\w{2}[tb])re(?=s?$)/, 'er'],
  [/(?<=\w{4})is(?=e$|ed$|ing$|ation$)/, 'iz'],
  [/^jewellery$/, 'jewelry'],
  [/^moustache/, 'mustache'],
  [/^pyjama/, 'pajama'],
];

export function singular(word: string): string {
  if (word.length < 4 || NO_PLURALS.has(word)) return word;
  return word
    .replace(/(?<=..[^aeiou])ies$/, 'y')
    .replace(/(?<=ss|x|ch|sh)es$/, '')
    .replace(/(?<=[a-z][^siu])s$/, '');
}

/** What is the same in a term's singular and plural, British and American spelling, spacing and accents. */
export const formOf = (term: string) => spelledPlainly(term, singular);

function spelledPlainly(term: string, inflect = (word: string) => word): string {
  const words = term
    .normalize('NFD')
    .replace(/(?<=[a-z]{2})\p{M}/gu, '')
    .split(/(?<=\p{L})[ -](?=\p{L})/u);
  return words
    .map((word) => inflect(BRITISH.reduce((spelt, [from, to]) => spelt.replace(from, to), word)))
    .join('');
}

/**
 * From 0 to 1: how much `typed` looks like a slip for `meant`. Short words, first letters and last letters
 * tell real words apart too often: cat and car, hair and chair, plan and plant.
 */
function slipBetween(typed: string, meant: string): number {
  const [typedWords, meantWords] = [typed.split(' '), meant.split(' ')];
  const differing = typedWords.flatMap((word, at) =>
    word === meantWords[at] ? [] : [[word, meantWords[at]]],
  );
  if (typedWords.length !== meantWords.length || differing.length !== 1) return 0;
  const [[a, b]] = differing;
  if (!/^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+$/u.test(a + b) || a[0] !== b[0]) return 0;
  let at = 0;
  while (a[at] === b[at]) at++;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (a.length !== b.length) {
    if (long.slice(at + 1) !== short.slice(at)) return 0;
    if (long[at] === long[at - 1]) return long.length >= 5 || at === short.length ? 0.85 : 0;
    if (at === short.length) return long.length >= 7 && !long.endsWith('s') ? 0.5 : 0;
    return long.length >= 6 ? 0.7 : long.length === 5 ? 0.5 : 0;
  }
  if (a.slice(at + 1) === b.slice(at + 1)) return a.length >= 7 ? 0.65 : a.length === 6 ? 0.5 : 0;
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
  return swapped && a.length >= 4 ? 0.85 : 0;
}

const LONGEST_TERM = 60;

/** Terms meet only within a language: "Elefant" is no slip for "elephant". */
const formKey = (term: string) => qualified(formOf(withoutLanguage(term)), languageOfTerm(term));
const shapeKey = (term: string, length: number) => qualified(`${term[0]}${length}`, languageOfTerm(term));

const indexes = new WeakMap<TermList, TermIndex>();

function append<Value>(index: Map<string, Value[]>, key: string, value: Value): void {
  index.get(key)?.push(value) ?? index.set(key, [value]);
}

/** Finds the terms of a list that are spelled like one. It grows with the list, so some of them may have gone. */
class TermIndex {
  private readonly byForm = new Map<string, string[]>();
  private readonly byShape = new Map<string, { term: string; letters: number }[]>();
  private indexed = 0;

  static of(list: TermList): TermIndex {
    const index = indexes.get(list) ?? new TermIndex();
    indexes.set(list, index);
    for (const term of list.terms.slice(index.indexed)) {
      if (term.length > LONGEST_TERM) continue;
      append(index.byForm, formKey(term), term);
      append(index.byShape, shapeKey(term, term.length), { term, letters: lettersOf(term) });
    }
    index.indexed = list.terms.length;
    return index;
  }

  formsOf(term: string): string[] {
    return this.byForm.get(formKey(term)) ?? [];
  }

  /** Those that may be one slip away: they begin alike, and each has at most one letter that the other lacks. */
  around(term: string): string[] {
    const own = lettersOf(term);
    const isFew = (bits: number) => (bits & (bits - 1)) === 0;
    return [-1, 0, 1].flatMap((more) =>
      (this.byShape.get(shapeKey(term, term.length + more)) ?? [])
        .filter(({ letters }) => isFew(own & ~letters) && isFew(letters & ~own))
        .map((other) => other.term),
    );
  }
}

const FORM_SCORE = 0.75;
/** A plural may be meant, so it is reported only where it is as rare as a slip, and after most slips. */
const PLURAL_SCORE = 0.5;
const LEAST_SCORE = 0.45;
/** What was meant is at least this many times as common as a slip. */
const SLIP_RARITY = 3;
/** A slip that is made more often than this is a word. */
const MOST_SLIPS = 10;

/** Finds the commoner term that a term probably stands for, without comparing all pairs. */
export class NearTerms {
  private readonly graph: ItemGraph;
  private readonly index: TermIndex;
  private readonly captionsWith = memoised((term: string) =>
    referenceItemsOf(this.graph, term).map((item) => termsOf(this.graph, item)),
  );

  constructor({ graph, list }: Ranking) {
    this.graph = graph;
    this.index = TermIndex.of(list);
  }

  /** The likeliest first. */
  of(term: string): { term: string; score: number; slip: boolean }[] {
    if (term.length > LONGEST_TERM) return [];
    const count = this.count(term);
    const forms = this.index
      .formsOf(term)
      .filter(
        (other) => this.count(other) > count || (count > 0 && this.count(other) === count && other < term),
      );
    const around = count <= MOST_SLIPS && mayHoldSlip(withoutLanguage(term)) ? this.index.around(term) : [];
    const isRareBeside = (other: string) =>
      count <= MOST_SLIPS && this.count(other) >= SLIP_RARITY * Math.max(1, count);
    const formScore = (other: string) =>
      spelledPlainly(other) === spelledPlainly(term) ? FORM_SCORE : isRareBeside(other) ? PLURAL_SCORE : 0;
    const slips = around.filter(
      (other) => isRareBeside(other) && !forms.includes(other) && mayHoldSlip(withoutLanguage(other)),
    );
    return [
      ...forms.map((other) => ({ term: other, score: formScore(other), slip: false })),
      ...slips.map((other) => ({
        term: other,
        score: slipBetween(withoutLanguage(term), withoutLanguage(other)),
        slip: true,
      })),
    ]
      .filter(({ score }) => score > 0)
      .map((near) => ({ ...near, score: near.score * this.agreement(term, near.term, near.slip) }))
      .filter(({ score }) => score >= LEAST_SCORE)
      .sort(
        (a, b) => b.score - a.score || this.count(b.term) - this.count(a.term) || (a.term < b.term ? -1 : 1),
      );
  }

  private count(term: string): number {
    return countOf(this.graph, term);
  }

  /** A variant of a term co-occurs with the same terms as it does, and seldom with the term itself. */
  private agreement(term: string, other: string, slip: boolean): number {
    const captions = this.captionsWith(term);
    if (captions.filter((terms) => terms.includes(other)).length > captions.length / 2) return 0;
    if (!slip) return 1;
    const cooccurring = captions.flat().filter((each) => each !== term);
    const others = new Set(this.captionsWith(other).flat());
    const shared =
      cooccurring.length > 0
        ? cooccurring.filter((each) => others.has(each)).length / cooccurring.length
        : 0.5;
    return 0.55 + 0.45 * shared;
  }
}

/** Numbered terms differ by a character on purpose, and there may be thousands of them. */
const mayHoldSlip = (term: string) =>
  !/\d\d/.test(term) && /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{3}/u.test(term);
