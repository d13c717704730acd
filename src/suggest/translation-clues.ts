import { bareTerm, languageOfTerm } from '../captions/language';
import type { Node } from '../graph/index';
import type { Companions } from './companions';
import type { ItemGraph } from './item-graph';

type Clue = (term: string, frequency: number) => number[];

const NONE = [0, 0, 0];

/**
 * What the keywords given in other languages say of a term: its chance beside one of them, its Dice coefficient
 * with one, and whether one is spelled the same. A translation answers to a single keyword, so the best counts,
 * where keywords of one language are averaged.
 */
export class TranslationClues {
  private readonly hasLanguages: boolean;

  constructor(
    private readonly graph: ItemGraph,
    private readonly companions: Companions,
  ) {
    this.hasLanguages = [...graph.tokens('terms')].some((node) => languageOfTerm(graph.label(node)));
  }

  /** Only terms that share a caption with a keyword have any. */
  given(item: Node, keywords: string[]): Clue {
    if (!this.hasLanguages) return () => NONE;
    const { graph, companions } = this;
    const captions = graph.holders('terms');
    const sources = keywords.map((keyword) => {
      const node = graph.tokenNode('terms', keyword);
      const shares = new Map<string, number>();
      companions.add(shares, companions.of('terms', keyword), item, (items) => items / (items + 1));
      const count = node === undefined ? 0 : graph.count(node);
      return { word: bareTerm(keyword), language: languageOfTerm(keyword), shares, count };
    });
    return (term, frequency) => {
      const [word, language] = [bareTerm(term), languageOfTerm(term)];
      let [chance, dice, same] = NONE;
      for (const source of sources) {
        const share = source.language !== language && source.shares.get(term);
        if (!share) continue;
        chance = Math.max(chance, share);
        dice = Math.max(dice, (2 * share * source.count) / (source.count + frequency * captions));
        if (source.word === word) same = 1;
      }
      return [chance, dice, same];
    };
  }
}
