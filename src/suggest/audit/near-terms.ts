import { withoutLanguage } from '../../captions/language';
import { type ItemGraph, termsOf } from '../item-graph';
import type { Ranking } from '../ranking/ranking';
import { witnessesOf } from './keywords';
import { LONGEST_TERM, TermIndex } from './term-index';
import { slipBetween } from './word-forms';

const FORM_SCORE = 0.75;
const LEAST_SCORE = 0.45;
/** What was meant is at least this many times as common as a slip. */
const SLIP_RARITY = 3;
/** A slip that is made more often than this is a word. */
const MOST_SLIPS = 10;

/** Finds the commoner term that a term probably stands for, without comparing all pairs. */
export class NearTerms {
  private readonly graph: ItemGraph;
  private readonly index: TermIndex;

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
    const slips = around.filter(
      (other) =>
        this.count(other) >= SLIP_RARITY * Math.max(1, count) &&
        !forms.includes(other) &&
        mayHoldSlip(withoutLanguage(other)),
    );
    return [
      ...forms.map((other) => ({ term: other, score: FORM_SCORE, slip: false })),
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
    const node = this.graph.tokenNode('terms', term);
    return node === undefined ? 0 : this.graph.count(node);
  }

  /** One word for another keeps the same company, and seldom stands beside it. */
  private agreement(term: string, other: string, slip: boolean): number {
    const captions = this.captionsWith(term);
    if (captions.filter((terms) => terms.includes(other)).length > captions.length / 2) return 0;
    const company = captions.flat().filter((each) => each !== term);
    if (!slip) return 1;
    const others = new Set(this.captionsWith(other).flat());
    const shared =
      company.length > 0 ? company.filter((each) => others.has(each)).length / company.length : 0.5;
    return 0.55 + 0.45 * shared;
  }

  private captionsWith(term: string): string[][] {
    return witnessesOf(this.graph, term).map((item) => termsOf(this.graph, item));
  }
}

/** Numbered terms differ by a character on purpose, and there may be thousands of them. */
const mayHoldSlip = (term: string) =>
  !/\d\d/.test(term) && /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{3}/u.test(term);
