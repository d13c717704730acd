import { LRUCache } from 'lru-cache';
import { tally } from '../../captions/grouping';
import { qualified } from '../../captions/language';
import type { Node } from '../../graph/index';
import { dot, spread } from '../../math/index';
import type { Meanings } from '../../protocol/meanings';
import { type ItemGraph, rarityOf, sampleItemsWith, sensesOf, vote, type WeightedNodes } from '../item-graph';
import { ItemEmbeddings } from './embeddings';
import { centreMeanings, type MeaningSpace, type Projector, projectorOf } from './meaning-space';
import type { Method } from './method';
import { linksByText, type Neighbourhood, proportions, weighNeighbours } from './neighbours';
import type { TermList, TermScores } from './term-list';
import { PicturePriors } from './term-priors';

/** A larger sample of a token's items would cost time and change little. */
const SAMPLE = 400;
const MOST_CACHED = 1000;

/** The share of a token's captioned `items` that has each term. */
export interface Cooccurrence extends TermScores {
  items: number;
}

/** Counts the terms of the captioned items that have a token, in one state of the graph. */
class Cooccurrences {
  private readonly cache = new LRUCache<string, { items: Node[]; ids: number[]; counts: number[] }>({
    max: MOST_CACHED,
  });

  constructor(
    private readonly graph: ItemGraph,
    private readonly list: TermList,
  ) {}

  of(attribute: string, token: string, except: Node): Cooccurrence {
    const { items, ids, counts } = this.counts(attribute, token);
    const own = items.includes(except) ? this.list.idsIn(except) : [];
    const cooccurrence: Cooccurrence = { items: items.length - Math.sign(own.length), ids: [], values: [] };
    for (let i = 0; i < ids.length; i++) {
      const others = counts[i] - Number(own.includes(ids[i]));
      if (others === 0) continue;
      cooccurrence.ids.push(ids[i]);
      cooccurrence.values.push(others / cooccurrence.items);
    }
    return cooccurrence;
  }

  /** A fixed sample of the items that have a term. */
  itemsOf(term: string): Node[] {
    return this.counts('terms', term).items;
  }

  private counts(attribute: string, token: string) {
    const key = `${attribute} ${token}`;
    const known = this.cache.get(key);
    if (known) return known;
    const items = sampleItemsWith(this.graph, this.graph.tokenNode(attribute, token), SAMPLE);
    const counts = tally(items.flatMap((item) => this.list.idsIn(item)));
    const counted = { items, ids: [...counts.keys()], counts: [...counts.values()] };
    this.cache.set(key, counted);
    return counted;
  }
}

/** An estimate of each term's probability: weighted votes, with the rest of the weight left to its frequency. */
export interface TermEstimate {
  parts: { votes: TermScores; weight: number }[];
  rest: number;
}

/** The evidence that does not change while the user types. See `TermEvidence` for the estimates. */
interface ItemEvidence extends Neighbourhood {
  neighbours: TermEstimate;
  folder: TermEstimate;
  nameWords: TermEstimate;
  similarTexts: TermEstimate;
  /** The words of its name, and of its text. */
  name: Set<string>;
  text: Set<string>;
  /** The ids of the terms that are among those words. */
  named: number[];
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

/** Enough for the item in front of the user, those fetched ahead, and a group's sample. */
const CACHED_ITEMS = 32;

/** Gathers the votes of other items for an item's terms, in one state of the graph. Its own caption is hidden. */
export class ItemVotes {
  readonly cooccurrences: Cooccurrences;
  /** One for each combination of senses. An item is compared with others by the senses that it has itself. */
  private readonly embeddings = new Map<string, ItemEmbeddings>();
  private space?: MeaningSpace;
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
  joint(item: Node, given: string[]): TermScores {
    const { graph } = this;
    const embeddings = this.embeddingsFor(item);
    const rarity = new Map<Node, number>();
    for (const term of given) {
      const node = graph.tokenNode('terms', term);
      if (node !== undefined) rarity.set(node, rarityOf(graph, node));
    }
    const cosines = new Map(this.evidenceOf(item).cosines);
    const rarest = [...rarity].sort((a, b) => b[1] - a[1]).slice(0, JOINT_TERMS);
    for (const [node] of rarest) {
      const others = spread(this.cooccurrences.itemsOf(graph.label(node)), JOINT_ITEMS).filter(
        (other) => other !== item && !cosines.has(other),
      );
      for (const [at, vector] of embeddings.ofEach(others).entries())
        cosines.set(others[at], dot(embeddings.of(item), vector));
    }
    const agreeing = [...cosines]
      .map(([other, cosine]) => {
        const shared = graph.valuesOf(other, 'terms').reduce((sum, term) => sum + (rarity.get(term) ?? 0), 0);
        return {
          other,
          score: JOINT_BY_COSINE * cosine + (JOINT_BY_KEYWORD * shared) / Math.sqrt(given.length),
        };
      })
      .sort((a, b) => b.score - a.score)
      .slice(0, JOINT_ITEMS);
    const weights = proportions(agreeing.map(({ score }) => Math.exp(score - agreeing[0].score)));
    const seeds: WeightedNodes = agreeing.map(({ other }, i) => [other, weights[i]]);
    return this.walk(item, seeds);
  }

  /** Gives the meanings by which an item is compared with others. Absent if it is compared without. */
  projectorFor(item: Node): Projector | undefined {
    const { meanings, comparesLooksAlone } = this.method;
    if (comparesLooksAlone || !meanings?.ofItem(this.graph.label(item))) return undefined;
    const space = this.spaceOf(meanings);
    return space.isComplete ? projectorOf(this.graph, meanings, space) : undefined;
  }

  private gather(item: Node): ItemEvidence {
    const { graph, method, list } = this;
    graph.linkObject(item);
    const { cosines, links } = weighNeighbours(graph, this.embeddingsFor(item), method, item);
    const labels = (attribute: string) => graph.valuesOf(item, attribute).map((token) => graph.label(token));
    const [name, text] = [labels('words'), labels('text')];
    const { meanings, commonnessOf, lexicon } = method;
    const bySenses = this.embeddingsFor(item, false);
    const picture = meanings?.ofItem(graph.label(item));
    return {
      priors:
        meanings &&
        picture &&
        new PicturePriors(
          { graph, list, counts: this.counts, meanings, commonnessOf, lexicon },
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
      folder: this.byTokens('folder', labels('folder'), item),
      nameWords: this.byTokens('words', name, item),
      similarTexts: this.byItems(linksByText(graph, item), item),
      name: new Set(name),
      text: new Set(text),
      named: [...list.languages]
        .flatMap((language) => [...name, ...text].map((word) => qualified(word, language)))
        .flatMap((term) => graph.tokenNode('terms', term) ?? [])
        .map((node) => list.idAt(node)),
    };
  }

  private embeddingsFor(item: Node, withMeanings = true): ItemEmbeddings {
    const { graph, method } = this;
    const senses = sensesOf(graph, item);
    const meaningsOf = withMeanings ? this.projectorFor(item) : undefined;
    const key = [...senses, meaningsOf !== undefined].join();
    const embeddings =
      this.embeddings.get(key) ??
      new ItemEmbeddings(graph, senses, method.spreads, method.fit.kernel, meaningsOf);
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

  private byItems(links: WeightedNodes, item: Node): TermEstimate {
    return {
      parts: links.length > 0 ? [{ votes: this.walk(item, links), weight: 1 }] : [],
      rest: 1 - links.reduce((sum, [, weight]) => sum + weight, 0),
    };
  }

  /** A token that every item has, such as the one folder of a flat set, says nothing. */
  private byTokens(attribute: string, tokens: string[], item: Node): TermEstimate {
    const { graph } = this;
    const parts = tokens
      .filter((token) => graph.count(graph.tokenNode(attribute, token) ?? item) !== graph.holders(attribute))
      .map((token) => this.cooccurrences.of(attribute, token, item))
      .map((votes) => ({ votes, weight: votes.items / (votes.items + 1) }));
    const total = parts.reduce((sum, { weight }) => sum + weight, 0);
    const scale = Math.max(1, total);
    return {
      parts: parts.map((part) => ({ ...part, weight: part.weight / scale })),
      rest: 1 - total / scale,
    };
  }
}
