/** The default ranker: it gathers the evidence on each term, and a logistic model weighs that by `features.ts`. */
import type { Node } from '../../graph/index';
import { rarityOf } from '../item-graph';
import { EvidenceTable } from './evidence-table';
import { featuresWithout, logOddsByItem, logOddsByKeywords, PRIOR_FEATURES, weightsOf } from './features';
import { sigmoid } from './logistic';
import type { Ranker, Scorer } from './method';
import type { Ranking } from './ranking';

export const learnedRanker: Ranker = {
  calibrated: true,
  termWeight: rarityOf,
  scorerFor: (ranking) => new LearnedScorer(ranking),
};

/** Nearly all terms of a large vocabulary have fewer items than this, and so share their count with others. */
const SHARED_COUNTS = 512;

export class LearnedScorer implements Scorer {
  readonly features;
  private table?: EvidenceTable;
  /** Without keywords, and with. Each keeps its last item's `logOddsByItem`, by id and by count, or NaN. */
  private models?: ReturnType<LearnedScorer['modelOf']>[];

  constructor(private readonly ranking: Ranking) {
    this.features = featuresWithout(ranking.method.unusedFeatures);
  }

  score(frequencies: Float64Array, item: Node, given: string[]): void {
    const scoreOf = this.scoreEach(item, given);
    const table = this.gather(item, given);
    const captions = this.ranking.captionsBeside(item);
    // The score of a term that got no vote depends on its count alone, so it is worked out once for each count.
    const byCount = new Float64Array(SHARED_COUNTS);
    for (let id = 0; id < frequencies.length; id++) {
      const frequency = frequencies[id];
      if (frequency === 0) continue;
      const count = (frequency * captions + 0.5) | 0;
      const isShared = count < SHARED_COUNTS && !table.hasVotesByItem(id) && !table.hasVotesByKeywords(id);
      frequencies[id] = (isShared ? byCount[count] : 0) || scoreOf(id, frequency);
      if (isShared) byCount[count] = frequencies[id];
    }
  }

  scoreEach(item: Node, given: string[]): (id: number, frequency: number) => number {
    const table = this.gather(item, given);
    const { fit } = this.ranking.method;
    this.models ??= [fit.withoutKeywords, fit.withKeywords].map((weights) => this.modelOf(weights));
    const model = this.models[Number(table.hasKeywords)];
    const { weights, byItem } = model;
    if (model.item !== item) byItem.fill(Number.NaN);
    model.item = item;
    const priors = model.readsPriors ? this.neighbourhood(item).priors : undefined;
    const captions = this.ranking.captionsBeside(item);
    const firstCount = byItem.length - SHARED_COUNTS;
    return (id, frequency) => {
      const count = (frequency * captions + 0.5) | 0;
      const at = count < SHARED_COUNTS && !table.hasVotesByItem(id) ? firstCount + count : id;
      if (Number.isNaN(byItem[at])) byItem[at] = logOddsByItem(weights, table.byItem(id, frequency));
      let sum = byItem[at];
      if (table.hasVotesByKeywords(id)) sum += logOddsByKeywords(weights, table.byKeywords(id, frequency));
      return sigmoid(priors ? priors.raised(id, sum, captions - 1) : sum);
    };
  }

  neighbourhood(item: Node) {
    return this.ranking.votes.evidenceOf(item);
  }

  evidence(item: Node) {
    return this.neighbourhood(item).links;
  }

  /** The evidence for one item and the keywords given. It holds until the scorer is asked again. */
  gather(item: Node, keywords: string[]): EvidenceTable {
    this.table ??= new EvidenceTable(this.ranking);
    this.table.fill(item, keywords);
    return this.table;
  }

  private modelOf(values: number[]) {
    const weights = weightsOf(
      this.features.map(({ name }) => name),
      values,
    );
    return {
      weights,
      readsPriors: PRIOR_FEATURES.some((name) => weights[name] !== 0),
      item: -1,
      byItem: new Float64Array(this.ranking.counts.length + SHARED_COUNTS),
    };
  }
}
