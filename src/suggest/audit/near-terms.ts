import { bareTerm, languageOfTerm, qualified } from '../../captions/language';
import { type ItemGraph, termsOf } from '../item-graph';
import { witnessesOf } from './keywords';
import { formOf, shortenings, slipBetween } from './word-forms';

const FORM_SCORE = 0.75;
const LEAST_SCORE = 0.45;
/** What was meant is at least this many times as common as a slip. */
const SLIP_RARITY = 3;
/** A slip that is made more often than this is a word. */
const MOST_SLIPS = 10;
const LONGEST_TERM = 60;

/** Terms meet only within a language: "Elefant" is no slip for "elephant". */
const formKey = (term: string) => qualified(formOf(bareTerm(term)), languageOfTerm(term));
const shortKeys = (term: string) =>
  shortenings(bareTerm(term)).map((key) => qualified(key, languageOfTerm(term)));

/** Finds the commoner term that a term probably stands for, without comparing all pairs. */
export class NearTerms {
  private readonly byForm = new Map<string, string[]>();
  private readonly byShortening = new Map<string, string[]>();

  constructor(private readonly graph: ItemGraph) {
    const file = (index: Map<string, string[]>, key: string, term: string) =>
      index.get(key)?.push(term) ?? index.set(key, [term]);
    for (const node of graph.tokens('terms')) {
      const term = graph.label(node);
      if (term.length > LONGEST_TERM) continue;
      file(this.byForm, formKey(term), term);
      if (graph.count(node) >= SLIP_RARITY && mayHoldSlip(bareTerm(term)))
        for (const key of shortKeys(term)) file(this.byShortening, key, term);
    }
  }

  /** The likeliest first. */
  of(term: string): { term: string; score: number; slip: boolean }[] {
    if (term.length > LONGEST_TERM) return [];
    const count = this.count(term);
    const forms = (this.byForm.get(formKey(term)) ?? []).filter(
      (other) => this.count(other) > count || (this.count(other) === count && other < term),
    );
    const keys = count <= MOST_SLIPS && mayHoldSlip(bareTerm(term)) ? shortKeys(term) : [];
    const slips = [...new Set(keys.flatMap((key) => this.byShortening.get(key) ?? []))].filter(
      (other) => !forms.includes(other) && this.count(other) >= SLIP_RARITY * count,
    );
    return [
      ...forms.map((other) => ({ term: other, score: FORM_SCORE, slip: false })),
      ...slips.map((other) => ({
        term: other,
        score: slipBetween(bareTerm(term), bareTerm(other)),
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
    const { graph } = this;
    return witnessesOf({ graph }, term).flatMap((file) => {
      const item = graph.objectNode(file);
      return item === undefined ? [] : [termsOf(graph, item)];
    });
  }
}

/** Numbered terms differ by a character on purpose, and there may be thousands of them. */
const mayHoldSlip = (term: string) =>
  !/\d\d/.test(term) && /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{3}/u.test(term);
