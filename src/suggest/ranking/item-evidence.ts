import { LRUCache } from 'lru-cache';
import { qualified } from '../../captions/language';
import type { Node } from '../../graph/index';
import { dot, spread } from '../../math/index';
import { type ItemGraph, vote, type WeightedNodes } from '../item-graph';
import { sensesOf } from '../senses';
import { linksByText } from './by-text';
import { Cooccurrences } from './cooccurrence';
import { learnLinks, type Neighbourhood, shares } from './learned-links';
import type { Method } from './method';
import type { TermShares } from './share-table';
import type { TermList } from './term-list';
import { Views } from './views';

/** An estimate of each term's probability: weighted votes, with the rest of the weight left to its frequency. */
export interface PartShares {
  parts: { votes: TermShares; weight: number }[];
  rest: number;
}

/** The evidence that does not change while the user types. See `TermEvidence` for the estimates. */
interface ItemEvidence extends Neighbourhood {
  neighbours: PartShares;
  folder: PartShares;
  nameWords: PartShares;
  similarTexts: PartShares;
  /** The words of its name, and of its text. */
  name: Set<string>;
  text: Set<string>;
  /** The places of the terms that are among those words. */
  named: number[];
}

/** So many items take part in the joint vote. They are sought among the neighbours and the rarest keywords' items. */
const JOINT_ITEMS = 40;
const JOINT_TERMS = 3;
/** Chosen on Corel5k's training items and the demo's. */
const JOINT_BY_COSINE = 5;
const JOINT_BY_KEYWORD = 0.8;

/** The item in front of the user, those fetched ahead, and a group's sample. */
const KEPT_ITEMS = 32;

/** The walks from an item, in one state of the graph. Its own caption is hidden from them. */
export class ItemWalks {
  readonly cooccurrences: Cooccurrences;
  /** By their senses. An item is compared with others by the senses that it has itself. */
  private readonly views = new Map<string, Views>();
  private readonly cache = new LRUCache<Node, ItemEvidence>({
    max: KEPT_ITEMS,
    memoMethod: (item) => this.gather(item),
  });

  constructor(
    private readonly graph: ItemGraph,
    private readonly method: Method,
    private readonly list: TermList,
  ) {
    this.cooccurrences = new Cooccurrences(graph, list);
  }

  evidenceOf(item: Node): ItemEvidence {
    return this.cache.memo(item);
  }

  /** The votes of the items that are near an item and also have the keywords given. */
  joint(item: Node, given: string[]): TermShares {
    const { graph } = this;
    const views = this.viewsFor(item);
    const rarity = new Map<Node, number>();
    for (const term of given) {
      const node = graph.tokenNode('terms', term);
      if (node !== undefined) rarity.set(node, Math.log((graph.holders('terms') + 1) / graph.count(node)));
    }
    const cosines = new Map(this.evidenceOf(item).cosines);
    const rarest = [...rarity].sort((a, b) => b[1] - a[1]).slice(0, JOINT_TERMS);
    for (const [node] of rarest) {
      for (const other of spread(this.cooccurrences.itemsOf(graph.label(node)), JOINT_ITEMS)) {
        if (other === item || cosines.has(other)) continue;
        cosines.set(other, dot(views.of(item), views.of(other)));
      }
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
    const weights = shares(agreeing.map(({ score }) => Math.exp(score - agreeing[0].score)));
    return this.walk(
      item,
      agreeing.map(({ other }, i) => [other, weights[i]]),
    );
  }

  private gather(item: Node): ItemEvidence {
    const { graph, method, list } = this;
    graph.linkObject(item);
    const { cosines, links } = learnLinks(graph, this.viewsFor(item), method, item);
    const labels = (attribute: string) => graph.valuesOf(item, attribute).map((token) => graph.label(token));
    const [name, text] = [labels('words'), labels('text')];
    return {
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
        .map((node) => list.placeAt(node)),
    };
  }

  private viewsFor(item: Node): Views {
    const { graph, method } = this;
    const senses = sensesOf(graph, item);
    const views =
      this.views.get(senses.join()) ?? new Views(graph, senses, method.spreads, method.fit.kernel);
    this.views.set(senses.join(), views);
    return views;
  }

  private walk(item: Node, seeds: WeightedNodes): TermShares {
    const { graph, method, list } = this;
    return graph.without(item, 'terms', () => list.sharesIn(vote(graph, seeds, method.restart)));
  }

  private byItems(links: WeightedNodes, item: Node): PartShares {
    return {
      parts: links.length > 0 ? [{ votes: this.walk(item, links), weight: 1 }] : [],
      rest: 1 - links.reduce((sum, [, weight]) => sum + weight, 0),
    };
  }

  /** A token that every item has, such as the one folder of a flat set, says nothing. */
  private byTokens(attribute: string, tokens: string[], item: Node): PartShares {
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
