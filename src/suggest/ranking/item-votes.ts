import { LRUCache } from 'lru-cache';
import { tally } from '../../captions/grouping';
import type { Node } from '../../graph/index';
import { dot, dotEach, spread, TopK } from '../../math/index';
import type { Meanings } from '../../protocol/meanings';
import { type ItemGraph, rarityOf, sensesOf, vote, type WeightedNodes } from '../item-graph';
import { type Cooccurrence, Cooccurrences } from './cooccurrences';
import { type EmbeddingTable, tabulate } from './embedding-table';
import { ItemEmbeddings } from './embeddings';
import { centreMeanings, type MeaningSpace, type Projector, projectorOf } from './meaning-space';
import type { Method } from './method';
import { linksByText, type Neighbourhood, proportions, weighNeighbours } from './neighbours';
import type { TermList, TermScores } from './term-list';
import { PicturePriors } from './term-priors';

/** An estimate of each term's probability by votes, with the rest of the weight left to its frequency. */
export interface ItemsEstimate {
  votes: TermScores;
  rest: number;
}

/** The same, by the items that share a token with the item. */
export interface TokensEstimate {
  parts: { cooccurrence: Cooccurrence; weight: number }[];
  rest: number;
}

/** The evidence that does not change while the user types. See `TermEvidence` for the estimates. */
export interface ItemEvidence extends Neighbourhood {
  neighbours: ItemsEstimate;
  folder: TokensEstimate;
  nameWords: TokensEstimate;
  similarTexts: ItemsEstimate;
  /** The ids of the terms whose words are in its name, and in its text. */
  inName: Set<number>;
  inText: Set<number>;
  nearest: number;
  /** Absent until the item has a meaning. */
  priors?: PicturePriors;
}

/** So many items take part in the joint vote. They are sought among the neighbours and the rarest keywords' items. */
const JOINT_ITEMS = 40;
const JOINT_TERMS = 3;
/** Chosen on Corel5k's training items and the demo's. */
const JOINT_BY_COSINE = 5;
const JOINT_BY_KEYWORD = 0.8;

/** So many items show which senses most have. */
const JUDGED_ITEMS = 100;

/** Enough for the item in front of the user, those fetched ahead, and a group's sample. */
const CACHED_ITEMS = 32;

/** Gathers the votes of other items for an item's terms, in one state of the graph. Its own caption is hidden. */
export class ItemVotes {
  readonly cooccurrences: Cooccurrences;
  /** One for each combination of senses. An item is compared with others by the senses that it has itself. */
  private readonly embeddings = new Map<string, ItemEmbeddings>();
  private space?: MeaningSpace;
  private readonly usual = new Map<number, number>();
  /** By id, the rarity of each keyword given, and all zeros between uses. */
  private rarities = new Float64Array(0);
  private readonly cache = new LRUCache<Node, ItemEvidence>({
    max: CACHED_ITEMS,
    memoMethod: (item) => this.gather(item),
  });

  constructor(
    private readonly graph: ItemGraph,
    private readonly method: Method,
    private readonly list: TermList,
    private readonly counts: Int32Array,
  ) {
    this.cooccurrences = new Cooccurrences(graph, list);
  }

  evidenceOf(item: Node): ItemEvidence {
    return this.cache.memo(item);
  }

  /** The votes of the items that are near an item and also have the keywords given. */
  joint(item: Node, given: Node[]): TermScores {
    const { graph, list } = this;
    const embeddings = this.embeddingsFor(item);
    const known = this.evidenceOf(item).cosines;
    const rarity = [...new Set(given)].map((term) => [term, rarityOf(graph, term)] as const);
    const rarest = rarity.toSorted((a, b) => b[1] - a[1]).slice(0, JOINT_TERMS);
    const holders = rarest.flatMap(([term]) => spread(this.cooccurrences.itemsOf(term), JOINT_ITEMS));
    const added = [...new Set(holders)].filter((other) => other !== item && !known.has(other));
    const own = embeddings.of(item);
    const others = [...known.keys(), ...added];
    const cosines = [...known.values(), ...dotEach(own, embeddings.ofEach(added))];

    const idByNode = list.idsByNode();
    if (this.rarities.length < list.terms.length) this.rarities = new Float64Array(list.terms.length);
    const { rarities } = this;
    for (const [term, value] of rarity) rarities[idByNode[term]] = value;
    const agreeing = new TopK(JOINT_ITEMS);
    for (let at = 0; at < others.length; at++) {
      let shared = 0;
      const terms = graph.viewOf(others[at], 'terms');
      for (let i = 0; i < terms.length; i++) shared += rarities[idByNode[terms[i]]];
      agreeing.offer(
        at,
        JOINT_BY_COSINE * cosines[at] + (JOINT_BY_KEYWORD * shared) / Math.sqrt(given.length),
      );
    }
    for (const term of given) rarities[idByNode[term]] = 0;
    const { ids, scores } = agreeing.take();
    const weights = proportions(Array.from(scores, (score) => Math.exp(score - scores[0])));
    return this.walk(
      item,
      Array.from(ids, (at, i) => [others[at], weights[i]]),
    );
  }

  /** Gives the meanings by which an item is compared with others. Absent if it is compared without. */
  projectorFor(item: Node): Projector | undefined {
    const { meanings, comparesLooksAlone } = this.method;
    if (comparesLooksAlone || !meanings?.ofItem(this.graph.label(item))) return undefined;
    const space = this.spaceOf(meanings);
    return space.isComplete ? projectorOf(this.graph, meanings, space) : undefined;
  }

  /** The embeddings by which most of the items are compared. */
  tableOf(items: Node[]): EmbeddingTable {
    const [[embeddings]] = [
      ...tally(spread(items, JUDGED_ITEMS).map((item) => this.embeddingsFor(item))),
    ].sort((a, b) => b[1] - a[1]);
    const alike = items.filter((item) => this.embeddingsFor(item) === embeddings);
    return tabulate(this.graph, embeddings, alike);
  }

  private gather(item: Node): ItemEvidence {
    const { graph, method, list } = this;
    graph.linkObject(item);
    const { cosines, links } = weighNeighbours(graph, this.embeddingsFor(item), method, item);
    const labels = (attribute: string) => graph.valuesOf(item, attribute).map((token) => graph.label(token));
    const { meanings, commonnessOf, lexicon } = method;
    const bySenses = this.embeddingsFor(item, false);
    const picture = meanings?.ofItem(graph.label(item));
    return {
      priors:
        meanings &&
        picture &&
        new PicturePriors(
          { graph, list, counts: this.counts, usual: this.usual, meanings, commonnessOf, lexicon },
          this.spaceOf(meanings),
          picture,
          {
            item,
            links,
            cosines,
          },
        ),
      nearest: links.length > 0 ? dot(bySenses.of(item), bySenses.of(links[0][0])) : 0,
      cosines,
      links,
      neighbours: this.byItems(links, item),
      folder: this.byTokens('folder', item),
      nameWords: this.byTokens('words', item),
      similarTexts: this.byItems(linksByText(graph, item), item),
      inName: list.madeOf(labels('words')),
      inText: list.madeOf(labels('text')),
    };
  }

  private embeddingsFor(item: Node, withMeanings = true): ItemEmbeddings {
    const { graph, method } = this;
    const senses = sensesOf(graph, item);
    const meaningsOf = withMeanings ? this.projectorFor(item) : undefined;
    const key = [...senses, meaningsOf !== undefined].join();
    const embeddings =
      this.embeddings.get(key) ??
      new ItemEmbeddings(graph, senses, method.spreads, method.fit.kernel, meaningsOf, method.fit.embeddings);
    this.embeddings.set(key, embeddings);
    return embeddings;
  }

  private spaceOf(meanings: Meanings): MeaningSpace {
    this.space ??= this.method.fit.meaningSpace ?? centreMeanings(this.graph, meanings);
    return this.space;
  }

  private walk(item: Node, seeds: WeightedNodes): TermScores {
    const { graph, method, list } = this;
    return graph.without(item, 'terms', () => list.scoresIn(vote(graph, seeds, method.restart)));
  }

  private byItems(links: WeightedNodes, item: Node): ItemsEstimate {
    return {
      votes: links.length > 0 ? this.walk(item, links) : { ids: [], values: [] },
      rest: 1 - links.reduce((sum, [, weight]) => sum + weight, 0),
    };
  }

  /** A token that every item has, such as the one folder of a flat set, says nothing. */
  private byTokens(attribute: string, item: Node): TokensEstimate {
    const { graph } = this;
    const parts = graph
      .valuesOf(item, attribute)
      .filter((token) => graph.count(token) !== graph.holders(attribute))
      .map((token) => this.cooccurrences.of(token, item))
      .map((cooccurrence) => ({ cooccurrence, weight: cooccurrence.items / (cooccurrence.items + 1) }));
    const total = parts.reduce((sum, { weight }) => sum + weight, 0);
    const scale = Math.max(1, total);
    return {
      parts: parts.map((part) => ({ ...part, weight: part.weight / scale })),
      rest: 1 - total / scale,
    };
  }
}
