import { languageOfTerm, withoutLanguage } from '../../captions/language';
import type { Node } from '../../graph/index';
import { addShares, type Cooccurrence } from './cooccurrences';
import type { TermEvidence, TranslationEvidence } from './features';
import type { ItemEvidence, ItemsEstimate, TokensEstimate } from './item-votes';
import type { Ranking } from './ranking';
import type { TermScores } from './term-list';
import { NO_PRIOR } from './term-priors';

interface GivenKeyword {
  node: Node;
  cooccurrence: Cooccurrence;
}

const NO_TRANSLATION: TranslationEvidence = { cooccurrence: 0, dice: 0, sameSpelling: false };

function enter(column: Float64Array, { ids, values }: TermScores): void {
  column.fill(0);
  for (let i = 0; i < ids.length; i++) column[ids[i]] = values[i];
}

/**
 * The evidence on each term, for one item and its keywords at a time. A column has an estimate's votes, by id.
 * One more keyword costs only its own votes.
 */
export class EvidenceTable {
  private item = -1;
  private evidence!: ItemEvidence;
  private given: GivenKeyword[] = [];
  private translationOf?: (id: number, frequency: number) => TranslationEvidence;
  private readonly voted: Uint8Array;
  private readonly neighbours: Float64Array;
  private readonly folder: Float64Array;
  private readonly nameWords: Float64Array;
  private readonly similarTexts: Float64Array;
  /** The sum over the keywords given. */
  private readonly cooccurrence: Float64Array;
  private readonly joint: Float64Array;
  /** One object serves every term, since making thousands would slow each keystroke. */
  private readonly term = {} as TermEvidence;

  constructor(private readonly ranking: Ranking) {
    const column = () => new Float64Array(ranking.counts.length);
    [this.neighbours, this.folder, this.nameWords] = [column(), column(), column()];
    [this.similarTexts, this.cooccurrence, this.joint] = [column(), column(), column()];
    this.voted = new Uint8Array(ranking.counts.length);
  }

  /** Whether any keyword given is one that other captions have. */
  get hasKeywords(): boolean {
    return this.given.length > 0;
  }

  fill(item: Node, keywords: string[]): void {
    const { graph, votes, list } = this.ranking;
    const isOther = item !== this.item;
    if (isOther) this.fillFor(item);
    const own = graph.valuesOf(item, 'terms');
    const nodes = keywords
      .flatMap((keyword) => graph.tokenNode('terms', keyword) ?? [])
      .filter((node) => graph.count(node) > 1 || !own.includes(node));
    const goesOn = !isOther && this.given.every(({ node }, at) => node === nodes[at]);
    if (goesOn && nodes.length === this.given.length) return;
    if (!goesOn) {
      this.given = [];
      this.cooccurrence.fill(0);
    }
    for (const node of nodes.slice(this.given.length)) {
      const cooccurrence = votes.cooccurrences.of(node, item);
      addShares(this.cooccurrence, cooccurrence, 1);
      this.given.push({ node, cooccurrence });
    }
    enter(this.joint, nodes.length > 0 ? votes.joint(item, nodes) : { ids: [], values: [] });
    this.translationOf = list.languages.size > 1 ? translationEvidence(this.ranking, this.given) : undefined;
  }

  /** Otherwise all that the item says of the term follows from its frequency. */
  hasVotesByItem(id: number): boolean {
    return this.voted[id] === 1;
  }

  hasVotesByKeywords(id: number): boolean {
    return this.cooccurrence[id] !== 0 || this.joint[id] !== 0;
  }

  /** All the evidence on a term. The object holds until the next is asked for. */
  readonly of = (id: number, frequency: number): TermEvidence => {
    this.byItem(id, frequency);
    return this.byKeywords(id, frequency);
  };

  /** Only the part that `logOddsByItem` reads. */
  byItem(id: number, frequency: number): TermEvidence {
    const { term, evidence } = this;
    term.frequency = frequency;
    term.neighbours = Math.min(1, this.neighbours[id] + evidence.neighbours.rest * frequency);
    term.folder = this.folder[id] + evidence.folder.rest * frequency;
    term.nameWords = this.nameWords[id] + evidence.nameWords.rest * frequency;
    term.similarTexts = this.similarTexts[id] + evidence.similarTexts.rest * frequency;
    term.inName = evidence.inName.size > 0 && evidence.inName.has(id);
    term.inText = evidence.inText.size > 0 && evidence.inText.has(id);
    term.prior = evidence.priors?.of(id) ?? NO_PRIOR;
    return term;
  }

  /** Only the part that `logOddsByKeywords` reads. */
  byKeywords(id: number, frequency: number): TermEvidence {
    const { term } = this;
    term.cooccurrence = this.cooccurrence[id] / (this.given.length || 1);
    term.joint = this.joint[id];
    term.translation = this.translationOf?.(id, frequency) ?? NO_TRANSLATION;
    return term;
  }

  private fillFor(item: Node): void {
    const { ranking, voted, term } = this;
    const evidence = ranking.votes.evidenceOf(item);
    [this.item, this.evidence] = [item, evidence];
    const mark = (ids: ArrayLike<number>) => {
      for (let i = 0; i < ids.length; i++) voted[ids[i]] = 1;
    };
    const byItems = (column: Float64Array, { votes }: ItemsEstimate) => {
      enter(column, votes);
      mark(votes.ids);
    };
    const byTokens = (column: Float64Array, { parts }: TokensEstimate) => {
      column.fill(0);
      for (const { cooccurrence, weight } of parts) {
        addShares(column, cooccurrence, weight);
        mark(cooccurrence.ids);
      }
    };
    voted.fill(0);
    byItems(this.neighbours, evidence.neighbours);
    byTokens(this.folder, evidence.folder);
    byTokens(this.nameWords, evidence.nameWords);
    byItems(this.similarTexts, evidence.similarTexts);
    mark([...evidence.inName, ...evidence.inText]);
    mark(evidence.priors?.ids ?? []);
    term.captions = ranking.captionsBeside(item) - 1;
    term.novelty = ranking.noveltyBeside(item);
    term.nearest = evidence.nearest;
    term.unexplained = evidence.neighbours.rest;
  }
}

/**
 * A term translates a single keyword, so the best keyword counts, whereas those of its own language are averaged.
 * Only a term that shares a caption with a keyword has any such evidence.
 */
function translationEvidence({ graph, terms }: Ranking, given: GivenKeyword[]) {
  const captions = graph.holders('terms');
  const sources = given.map(({ node, cooccurrence: { items, ids, counts } }) => {
    const shares = new Map(Array.from(ids, (id, i) => [id, counts[i] / (items + 1)]));
    const keyword = graph.label(node);
    return {
      word: withoutLanguage(keyword),
      language: languageOfTerm(keyword),
      shares,
      count: graph.count(node),
    };
  });
  return (id: number, frequency: number): TranslationEvidence => {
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
