import { languageOfTerm, withoutLanguage } from '../../captions/language';
import type { ItemGraph } from '../item-graph';
import type { Cooccurrence } from './cooccurrence';
import type { TermList } from './term-list';

const NONE = [0, 0, 0];

/**
 * What the keywords given in other languages say of a term: its chance beside one of them, its Dice coefficient
 * with one, and whether one is spelled the same. A translation answers to a single keyword, so the best counts,
 * where keywords of one language are averaged. Only terms that share a caption with a keyword have any.
 */
export function translationClues(
  graph: ItemGraph,
  { terms, languages }: TermList,
  given: { keyword: string; company: Cooccurrence }[],
): (place: number, frequency: number) => number[] {
  if (languages.size < 2) return () => NONE;
  const captions = graph.holders('terms');
  const sources = given.map(({ keyword, company: { items, places, values } }) => {
    const node = graph.tokenNode('terms', keyword);
    const shares = new Map(places.map((place, i) => [place, (values[i] * items) / (items + 1)]));
    const count = node === undefined ? 0 : graph.count(node);
    return { word: withoutLanguage(keyword), language: languageOfTerm(keyword), shares, count };
  });
  return (place, frequency) => {
    const [word, language] = [withoutLanguage(terms[place]), languageOfTerm(terms[place])];
    let [chance, dice, same] = NONE;
    for (const source of sources) {
      const share = source.language !== language && source.shares.get(place);
      if (!share) continue;
      chance = Math.max(chance, share);
      dice = Math.max(dice, (2 * share * source.count) / (source.count + frequency * captions));
      if (source.word === word) same = 1;
    }
    return [chance, dice, same];
  };
}
