/** The default ranker: it gathers the evidence on each term, and a logistic model weighs that by `features.ts`. */
import { languageOfTerm, withoutLanguage } from '../../captions/language';
import type { Node } from '../../graph/index';
import { countOf, rarityOf } from '../item-graph';
import { featuresWithout, type TermEvidence, type TranslationEvidence } from './features';
import type { Cooccurrence, TermEstimate } from './item-votes';
import { sigmoid } from './logistic';
import type { Ranker, Scorer } from './method';
import type { Ranking } from './ranking';
import type { TermScores } from './term-list';
import { NO_PRIOR } from './term-priors';

/** A row for each term and a column for each estimate. Clearing it costs only the rows that were used. */
class ScoreTable {
  private readonly reached: number[] = [];
  private readonly marks: Uint8Array;
  private readonly cells: Float64Array;

  constructor(
    terms: number,
    private readonly columns: number,
  ) {
    this.marks = new Uint8Array(terms);
    this.cells = new Float64Array(terms * columns);
  }

  has(id: number): boolean {
    return this.marks[id] === 1;
  }

  get(id: number, column: number): number {
    return this.cells[id * this.columns + column];
  }

  reach(id: number): void {
    if (this.marks[id] === 0) this.reached.push(id);
    this.marks[id] = 1;
  }

  add(column: number, { ids, values }: TermScores, scale = 1): void {
    for (let i = 0; i < ids.length; i++) {
      this.reach(ids[i]);
      this.cells[ids[i] * this.columns + column] += scale * values[i];
    }
  }

  clear(): void {
    for (const id of this.reached.splice(0)) {
      this.marks[id] = 0;
      for (let column = 0; column < this.columns; column++) this.cells[id * this.columns + column] = 0;
    }
  }
}

export const learnedRanker: Ranker = {
  calibrated: true,
  termWeight: rarityOf,
  scorerFor: (ranking) => new LearnedScorer(ranking),
};

const COLUMNS = { neighbours: 0, folder: 1, nameWords: 2, similarTexts: 3, cooccurrence: 4, joint: 5 };

/** Nearly all terms of a large vocabulary have fewer items than this, and so share their count with others. */
const SHARED_COUNTS = 512;

const hasWordsOf = (words: Set<string>, term: string) =>
  words.has(term) || (term.includes(' ') && term.split(' ').every((word) => words.has(word)));

export class LearnedScorer implements Scorer {
  readonly features;
  private table?: ScoreTable;

  constructor(private readonly ranking: Ranking) {
    this.features = featuresWithout(ranking.method.unusedFeatures);
  }

  score(frequencies: Float64Array, item: Node, given: string[]): void {
    const scoreOf = this.scoreEach(item, given);
    const captions = this.ranking.captionsBeside(item);
    // The score of a term that got no vote depends on its count alone, so it is worked out once for each count.
    const byCount = new Float64Array(SHARED_COUNTS);
    for (let id = 0; id < frequencies.length; id++) {
      const frequency = frequencies[id];
      if (frequency === 0) continue;
      const count = (frequency * captions + 0.5) | 0;
      const isShared = count < SHARED_COUNTS && !this.table?.has(id);
      frequencies[id] = (isShared ? byCount[count] : 0) || scoreOf(id, frequency);
      if (isShared) byCount[count] = frequencies[id];
    }
  }

  scoreEach(item: Node, given: string[]): (id: number, frequency: number) => number {
    const { fit } = this.ranking.method;
    const evidence = this.gather(item, given);
    const weights = evidence.hasKeywords ? fit.withKeywords : fit.withoutKeywords;
    const used = this.features
      .map(({ value, source }, i) => ({ value, source, weight: weights[i] }))
      .filter(({ source, weight }) => weight !== 0 && (!source || evidence.has[source]));
    const priors = used.some(({ source }) => source === 'meaning')
      ? this.neighbourhood(item).priors
      : undefined;
    return (id, frequency) => {
      const term = evidence.of(id, frequency);
      let sum = 0;
      for (const { weight, value } of used) sum += weight * value(term);
      return sigmoid(priors ? priors.raised(id, sum, term.captions) : sum);
    };
  }

  neighbourhood(item: Node) {
    return this.ranking.votes.evidenceOf(item);
  }

  evidence(item: Node) {
    return this.neighbourhood(item).links;
  }

  /** The evidence for one item and the keywords given. It holds until the scorer is asked again. */
  gather(item: Node, keywords: string[]) {
    const { votes, terms } = this.ranking;
    const { neighbours, folder, nameWords, similarTexts, name, text, named, priors, nearest } =
      votes.evidenceOf(item);
    const given = keywords
      .map((keyword) => ({ keyword, cooccurrence: votes.cooccurrences.of('terms', keyword, item) }))
      .filter(({ cooccurrence }) => cooccurrence.items > 0);

    this.table ??= new ScoreTable(terms.length, Object.keys(COLUMNS).length);
    const { table } = this;
    const enter = (column: number, estimate: TermEstimate) => {
      for (const part of estimate.parts) table.add(column, part.votes, part.weight);
    };
    table.clear();
    enter(COLUMNS.neighbours, neighbours);
    enter(COLUMNS.folder, folder);
    enter(COLUMNS.nameWords, nameWords);
    enter(COLUMNS.similarTexts, similarTexts);
    for (const id of named) table.reach(id);
    for (const id of priors?.byTerm.keys() ?? []) table.reach(id);
    for (const { cooccurrence } of given) table.add(COLUMNS.cooccurrence, cooccurrence, 1 / given.length);
    const known = given.map(({ keyword }) => keyword);
    if (known.length > 0) table.add(COLUMNS.joint, votes.joint(item, known));

    const translationOf = translationEvidence(this.ranking, given);
    const isAmong = (words: Set<string>, id: number) =>
      words.size > 0 && table.has(id) && hasWordsOf(words, withoutLanguage(terms[id]));
    // One object serves every term, since making thousands would slow each keystroke.
    const term = {
      captions: this.ranking.captionsBeside(item) - 1,
      novelty: this.ranking.noveltyBeside(item),
      nearest,
      unexplained: neighbours.rest,
    } as TermEvidence;
    return {
      /** Whether any keyword given is one that other captions have. */
      hasKeywords: given.length > 0,
      has: {
        name: name.size > 0,
        text: text.size > 0,
        languages: this.ranking.list.languages.size > 1,
        meaning: priors !== undefined,
      },
      of(id: number, frequency: number) {
        term.frequency = frequency;
        term.neighbours = Math.min(1, table.get(id, COLUMNS.neighbours) + neighbours.rest * frequency);
        term.folder = table.get(id, COLUMNS.folder) + folder.rest * frequency;
        term.nameWords = table.get(id, COLUMNS.nameWords) + nameWords.rest * frequency;
        term.similarTexts = table.get(id, COLUMNS.similarTexts) + similarTexts.rest * frequency;
        term.inName = isAmong(name, id);
        term.inText = isAmong(text, id);
        term.cooccurrence = table.get(id, COLUMNS.cooccurrence);
        term.joint = table.get(id, COLUMNS.joint);
        term.translation = translationOf(id, frequency);
        term.prior = priors?.byTerm.get(id) ?? NO_PRIOR;
        return term;
      },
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
): (id: number, frequency: number) => TranslationEvidence {
  if (languages.size < 2) return () => NO_TRANSLATION;
  const captions = graph.holders('terms');
  const sources = given.map(({ keyword, cooccurrence: { items, ids, values } }) => {
    const shares = new Map(ids.map((id, i) => [id, (values[i] * items) / (items + 1)]));
    const count = countOf(graph, keyword);
    return { word: withoutLanguage(keyword), language: languageOfTerm(keyword), shares, count };
  });
  return (id, frequency) => {
    const [word, language] = [withoutLanguage(terms[id]), languageOfTerm(terms[id])];
    const best = { ...NO_TRANSLATION };
    for (const source of sources) {
      const share = source.language !== language && source.shares.get(id);
      if (!share) continue;
      best.cooccurrence = Math.max(best.cooccurrence, share);
      best.dice = Math.max(best.dice, (2 * share * source.count) / (source.count + frequency * captions));
      best.sameSpelling ||= source.word === word;
    }
    return best;
  };
}
