/** The default ranker: it gathers the evidence on each term, and a logistic model weighs that by `features.ts`. */
import { languageOfTerm, withoutLanguage } from '../../captions/language';
import type { Node } from '../../graph/index';
import { rarityOf } from '../across/holders';
import type { Cooccurrence } from './cooccurrence';
import { featuresWithout, type TermEvidence, type TranslationEvidence } from './features';
import type { PartShares } from './item-evidence';
import { sigmoid } from './logistic';
import type { Ranker, Scorer } from './method';
import type { Ranking } from './ranking';
import { ShareTable } from './share-table';

export const learnedRanker: Ranker = {
  calibrated: true,
  termWeight: rarityOf,
  scorerFor: (ranking) => new LearnedScorer(ranking),
};

/** The evidence for one item and the keywords given. It holds until the scorer is asked again. */
interface QueryEvidence {
  /** Whether any keyword given is one that other captions have. */
  hasKeywords: boolean;
  of(index: number, frequency: number): TermEvidence;
}

const COLUMNS = { neighbours: 0, folder: 1, nameWords: 2, similarTexts: 3, cooccurrence: 4, joint: 5 };

/** Nearly all terms of a large vocabulary have fewer items than this, and so share their count with others. */
const SHARED_COUNTS = 512;

const hasWordsOf = (words: Set<string>, term: string) =>
  words.has(term) || (term.includes(' ') && term.split(' ').every((word) => words.has(word)));

export class LearnedScorer implements Scorer {
  readonly features;
  private table?: ShareTable;

  constructor(private readonly ranking: Ranking) {
    this.features = featuresWithout(ranking.method.unusedFeatures);
  }

  score(frequencies: Float64Array, item: Node, given: string[]): void {
    const scoreOf = this.scoreEach(item, given);
    const captions = this.ranking.captionsBeside(item);
    // The score of a term that got no vote depends on its count alone, so it is worked out once for each count.
    const byCount = new Float64Array(SHARED_COUNTS);
    for (let index = 0; index < frequencies.length; index++) {
      const frequency = frequencies[index];
      if (frequency === 0) continue;
      const count = (frequency * captions + 0.5) | 0;
      const isShared = count < SHARED_COUNTS && !this.table?.has(index);
      frequencies[index] = (isShared ? byCount[count] : 0) || scoreOf(index, frequency);
      if (isShared) byCount[count] = frequencies[index];
    }
  }

  scoreEach(item: Node, given: string[]): (index: number, frequency: number) => number {
    const { features } = this;
    const { fit } = this.ranking.method;
    const evidence = this.gather(item, given);
    const weights = evidence.hasKeywords ? fit.withKeywords : fit.withoutKeywords;
    return (index, frequency) => {
      const term = evidence.of(index, frequency);
      let sum = 0;
      for (let i = 0; i < features.length; i++) sum += weights[i] * features[i].value(term);
      return sigmoid(sum);
    };
  }

  neighbourhood(item: Node) {
    return this.ranking.walks.evidenceOf(item);
  }

  evidence(item: Node) {
    return this.neighbourhood(item).links;
  }

  gather(item: Node, keywords: string[]): QueryEvidence {
    const { walks, terms } = this.ranking;
    const { neighbours, folder, nameWords, similarTexts, name, text, named } = walks.evidenceOf(item);
    const given = keywords
      .map((keyword) => ({ keyword, cooccurrence: walks.cooccurrences.of('terms', keyword, item) }))
      .filter(({ cooccurrence }) => cooccurrence.items > 0);

    this.table ??= new ShareTable(terms.length, Object.keys(COLUMNS).length);
    const { table } = this;
    const enter = (column: number, estimate: PartShares) => {
      for (const { votes, weight } of estimate.parts) table.add(column, votes, weight);
    };
    table.clear();
    enter(COLUMNS.neighbours, neighbours);
    enter(COLUMNS.folder, folder);
    enter(COLUMNS.nameWords, nameWords);
    enter(COLUMNS.similarTexts, similarTexts);
    for (const index of named) table.reach(index);
    for (const { cooccurrence } of given) table.add(COLUMNS.cooccurrence, cooccurrence, 1 / given.length);
    const known = given.map(({ keyword }) => keyword);
    if (known.length > 0) table.add(COLUMNS.joint, walks.joint(item, known));

    const translationOf = translationEvidence(this.ranking, given);
    const isAmong = (words: Set<string>, index: number) =>
      words.size > 0 && table.has(index) && hasWordsOf(words, withoutLanguage(terms[index]));
    return {
      hasKeywords: given.length > 0,
      of: (index, frequency) => ({
        frequency,
        neighbours: Math.min(1, table.get(index, COLUMNS.neighbours) + neighbours.rest * frequency),
        folder: table.get(index, COLUMNS.folder) + folder.rest * frequency,
        nameWords: table.get(index, COLUMNS.nameWords) + nameWords.rest * frequency,
        similarTexts: table.get(index, COLUMNS.similarTexts) + similarTexts.rest * frequency,
        inName: isAmong(name, index),
        inText: isAmong(text, index),
        cooccurrence: table.get(index, COLUMNS.cooccurrence),
        joint: table.get(index, COLUMNS.joint),
        translation: translationOf(index, frequency),
      }),
    };
  }
}

const NO_TRANSLATION: TranslationEvidence = { cooccurrence: 0, dice: 0, sameSpelling: false };

/**
 * A term translates a single keyword, so the best keyword counts, whereas those of its own language are averaged.
 * Only a term that shares a caption with a keyword has any such evidence.
 */
function translationEvidence(
  { graph, list: { terms, languages } }: Ranking,
  given: { keyword: string; cooccurrence: Cooccurrence }[],
): (index: number, frequency: number) => TranslationEvidence {
  if (languages.size < 2) return () => NO_TRANSLATION;
  const captions = graph.holders('terms');
  const sources = given.map(({ keyword, cooccurrence: { items, places, values } }) => {
    const node = graph.tokenNode('terms', keyword);
    const shares = new Map(places.map((index, i) => [index, (values[i] * items) / (items + 1)]));
    const count = node === undefined ? 0 : graph.count(node);
    return { word: withoutLanguage(keyword), language: languageOfTerm(keyword), shares, count };
  });
  return (index, frequency) => {
    const [word, language] = [withoutLanguage(terms[index]), languageOfTerm(terms[index])];
    const best = { ...NO_TRANSLATION };
    for (const source of sources) {
      const share = source.language !== language && source.shares.get(index);
      if (!share) continue;
      best.cooccurrence = Math.max(best.cooccurrence, share);
      best.dice = Math.max(best.dice, (2 * share * source.count) / (source.count + frequency * captions));
      best.sameSpelling ||= source.word === word;
    }
    return best;
  };
}
