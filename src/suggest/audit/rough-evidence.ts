/** What an item's linked neighbours, and the captions that share its tokens, say of a term. Its own caption is hidden. */
import { memoised } from '../../captions/grouping';
import type { Node } from '../../graph/index';
import { mean, sum, TopK } from '../../math/index';
import { type ItemGraph, rarityOf, sampleItemsWith, sensesOf } from '../item-graph';
import { sigmoid } from '../ranking/logistic';
import { alongLinks } from '../ranking/neighbours';
import type { Ranking } from '../ranking/ranking';

/** The links of so many neighbours are followed where all have captions, and so many captioned ones vote. */
const SEARCH = { width: 6, widest: 48, count: 40 };
/** A token's companions are counted in so many captions, and the commonest are kept. */
const COMPANIONS = { captions: 100, kept: 96 };
/** How fast a neighbour's weight falls with its cosine, and grows with the rarity of the terms that it shares. */
const SHARPNESS = { near: 12, wide: 3, joint: 5 };
const BY_KEYWORD = 0.8;
/** So many of a term's pictures give its usual cosine. */
const HOLDERS = 8;
/** A term with less than this share of any vote is not thought of as lacking. */
const LEAST_SHARE = 0.2;

/** The shares that are summed for each term. */
const [NEAR, WIDE, JOINT, BY_TERMS, BY_ONE_TERM, BY_NAMES, SHARES] = [0, 1, 2, 3, 4, 5, 6];

/** The terms that most often come with a token, each with its count among some of the token's captioned `items`. */
interface Companions {
  items: Set<Node>;
  ids: Int32Array;
  counts: Float64Array;
}

export interface ItemSketch {
  /** The terms that are not given, and that a fair share of some vote is for. */
  lacking: string[];
  /** Numbers from which the ranker's log-odds can be estimated. A term that is given does not count for itself. */
  featuresOf(term: string): number[];
}

export class RoughEvidence {
  private readonly graph: ItemGraph;
  private readonly idsIn: (item: Node) => number[];
  private readonly shares: Float32Array;
  private readonly rarities: Float32Array;
  private readonly tallies: Int32Array;
  private readonly isReached: Uint8Array;
  private reached: number[] = [];

  private readonly companionsOf = memoised((token: Node): Companions => {
    const { tallies } = this;
    const items = sampleItemsWith(this.graph, token, COMPANIONS.captions);
    const met: number[] = [];
    for (const item of items) for (const id of this.idsIn(item)) if (tallies[id]++ === 0) met.push(id);
    const commonest = new TopK(Math.min(COMPANIONS.kept, met.length));
    for (const id of met) {
      commonest.offer(id, tallies[id]);
      tallies[id] = 0;
    }
    const { ids, scores } = commonest.take();
    return { items: new Set(items), ids, counts: scores };
  });

  /** A term's cosine with the pictures that have it. NaN where it, or they, have no meaning. */
  private readonly usualCosineOf = memoised((term: string) => {
    const { graph, method } = this.ranking;
    const meaning = method.meanings?.ofTerm(term);
    if (!meaning || !method.meanings) return Number.NaN;
    const holders = sampleItemsWith(graph, graph.tokenNode('terms', term), HOLDERS);
    const files = holders.map((item) => graph.label(item));
    return mean(method.meanings.itemCosines(meaning, files).filter(Number.isFinite)) || Number.NaN;
  });

  constructor(private readonly ranking: Ranking) {
    const { graph, list, terms } = ranking;
    this.graph = graph;
    // An item's terms are read again by each of its neighbours.
    const known = new Array<number[] | undefined>(graph.size);
    this.idsIn = (item) => (known[item] ??= list.idsIn(item));
    this.shares = new Float32Array(terms.length * SHARES);
    this.rarities = new Float32Array(terms.length);
    this.tallies = new Int32Array(terms.length);
    this.isReached = new Uint8Array(terms.length);
  }

  /** It holds until another is asked for. */
  sketch(item: Node, given: string[]): ItemSketch {
    const { graph, ranking, shares, rarities } = this;
    const { counts, terms, method } = ranking;
    for (const id of this.reached) {
      shares.fill(0, id * SHARES, (id + 1) * SHARES);
      rarities[id] = this.isReached[id] = 0;
    }
    this.reached = [];

    const own = new Set(this.idsIn(item));
    const tokens = given.flatMap((term) => graph.tokenNode('terms', term) ?? []);
    const idByNode = ranking.list.idsByNode();
    const givenIds = new Set(tokens.map((token) => idByNode[token]));
    for (const token of tokens) {
      const id = idByNode[token];
      this.add(id, JOINT, 0);
      rarities[id] = (BY_KEYWORD * rarityOf(graph, token)) / Math.sqrt(tokens.length);
      this.addCompanions(item, own, token, BY_TERMS, id);
    }
    const words = graph.valuesOf(item, 'words');
    const names = [...graph.valuesOf(item, 'folder'), ...words];
    for (const token of names) this.addCompanions(item, own, token, BY_NAMES);
    const named = new Set([...words, ...graph.valuesOf(item, 'text')].map((word) => graph.label(word)));
    for (const word of named) if (ranking.idOf(word) >= 0) this.add(ranking.idOf(word), BY_NAMES, 1);
    const nearest = this.addVotes(item);

    const picture = method.meanings?.ofItem(graph.label(item));
    const captions = ranking.captionsBeside(item);
    const shareOf = (id: number, column: number) => shares[id * SHARES + column];
    const isLikely = (id: number) =>
      Math.max(
        shareOf(id, NEAR),
        shareOf(id, JOINT),
        shareOf(id, BY_TERMS) / Math.max(1, tokens.length),
        shareOf(id, BY_NAMES) / Math.max(1, names.length),
      ) >= LEAST_SHARE;
    return {
      lacking: this.reached.filter((id) => !givenIds.has(id) && isLikely(id)).map((id) => terms[id]),
      featuresOf: (term) => {
        const id = ranking.idOf(term);
        const count = Math.max(0.5, counts[id] - Number(own.has(id)));
        const frequency = count / captions;
        const others = Math.max(1, tokens.length - Number(givenIds.has(id)));
        const [near, wide] = [shareOf(id, NEAR), shareOf(id, WIDE)];
        // The items with a given term were raised for sharing it, which is taken back.
        const unraised = shareOf(id, JOINT) * Math.exp(-rarities[id]);
        const joint = unraised / Math.max(1e-6, unraised + 1 - shareOf(id, JOINT));
        const cooccurrence = shareOf(id, BY_TERMS) / others;
        const usual = picture ? this.usualCosineOf(term) : Number.NaN;
        const cosine = picture && usual ? method.meanings?.termCosines(picture, [term])[0] : undefined;
        const trust = cosine === undefined ? 0 : sigmoid(100 * (usual - 0.05));
        const fit = cosine === undefined ? 0 : 25 * (cosine - usual);
        return [
          1,
          nearest,
          Math.log(frequency),
          Math.log(frequency) * (1 - wide) ** 4,
          frequency,
          1 / count,
          near,
          near * nearest,
          Math.log(near + 0.02),
          Math.log(1.05 - near),
          wide,
          Math.log(wide + 0.02),
          joint,
          Math.log(joint + 0.005),
          cooccurrence,
          Math.log(cooccurrence + 0.01),
          shareOf(id, BY_ONE_TERM),
          Math.log((shareOf(id, BY_NAMES) / Math.max(1, names.length) + 0.01) / (frequency + 0.01)),
          Number(named.has(term)),
          trust,
          trust * fit,
          trust * Math.max(0, fit),
          trust * 25 * (cosine ?? 0),
        ];
      },
    };
  }

  private add(id: number, column: number, share: number): void {
    if (this.isReached[id] === 0) this.reached.push(id);
    this.isReached[id] = 1;
    this.shares[id * SHARES + column] += share;
  }

  private addCompanions(item: Node, own: Set<number>, token: Node, column: number, except?: number): void {
    const { items, ids, counts } = this.companionsOf(token);
    const isCounted = items.has(item);
    const others = items.size - Number(isCounted);
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at];
      const count = counts[at] - Number(isCounted && own.has(id));
      if (count === 0 || id === except) continue;
      this.add(id, column, count / others);
      const best = id * SHARES + BY_ONE_TERM;
      if (column === BY_TERMS) this.shares[best] = Math.max(this.shares[best], count / (others + 1));
    }
  }

  /** Gives the cosine of the nearest captioned item. */
  private addVotes(item: Node): number {
    const { rarities } = this;
    const neighbours = [...this.neighboursOf(item)];
    const nearest = Math.max(0, ...neighbours.map(([, cosine]) => cosine));
    const captions = neighbours.map(([other]) => this.idsIn(other));
    const shared = captions.map((ids) => ids.reduce((total, id) => total + rarities[id], 0));
    const [near, wide, joint] = [SHARPNESS.near, SHARPNESS.wide, SHARPNESS.joint].map((sharpness, column) => {
      const weights = neighbours.map(([, cosine], at) =>
        Math.exp(sharpness * cosine + (column === JOINT ? shared[at] : 0)),
      );
      const total = sum(weights);
      return weights.map((weight) => weight / total);
    });
    const { shares } = this;
    captions.forEach((ids, at) => {
      for (const id of ids) {
        this.add(id, NEAR, near[at]);
        shares[id * SHARES + WIDE] += wide[at];
        shares[id * SHARES + JOINT] += joint[at];
      }
    });
    return nearest;
  }

  /** Captioned items, each with its cosine. */
  private neighboursOf(item: Node): Map<Node, number> {
    const { graph } = this;
    const neighbours = new Map<Node, number>();
    const isWanted = (value: Node) =>
      graph.ownerOf(value) !== item && graph.has(graph.ownerOf(value), 'terms');
    for (const sense of sensesOf(graph, item)) {
      const sparseness = Math.max(1, graph.holders(sense) / graph.holders('terms'));
      const search = { ...SEARCH, width: Math.min(SEARCH.widest, Math.round(SEARCH.width * sparseness)) };
      for (const value of graph.valuesOf(item, sense))
        for (const other of alongLinks(graph, value, graph.vector(value), search, isWanted)) {
          const owner = graph.ownerOf(other);
          neighbours.set(owner, Math.max(neighbours.get(owner) ?? -1, graph.similarity(value, other)));
        }
    }
    return neighbours;
  }
}
