/** Which items have the words of a text in their captions, their own text or their names. */
import { memoised } from '../../captions/grouping';
import { termOf } from '../../captions/index';
import { withoutLanguage } from '../../captions/language';
import { sentenceTerms, sentenceWords } from '../../captions/text/sentence-terms';
import type { Collection } from '../../collection/collection';
import type { Node } from '../../graph/index';
import { formOf } from '../../suggest/audit/near-terms';
import { derived } from '../derived';

/** How much a word counts in each attribute. A document or a film's subtitles use many words in passing. */
const STRENGTHS = { terms: 1, words: 1, folder: 1, text: 0.6 };

/** A text of stop words alone, as many titles are, keeps them, and one with no letters, such as `^_^`, is one word. */
export function wordsIn(text: string): string[] {
  const spaced = text.replace(/[_-]/g, ' ');
  const words = [sentenceTerms(spaced), sentenceWords(spaced)].find(({ length }) => length > 0);
  return [...new Set((words ?? [termOf(text)]).map(formOf))];
}

/** A token's stop words stay, since "Will" and "May" are also names. */
const tokenWordsOf = derived((_: Collection['graph']) =>
  memoised((token: string) => {
    const words = sentenceWords(withoutLanguage(token).replace(/[_-]/g, ' '));
    return (words.length > 0 ? words : [withoutLanguage(token)]).map(formOf);
  }),
);

/** For each word, how much it counts in each item that has it. */
function strengthsOf({ graph, entries }: Collection, words: string[]): Map<string, Map<Node, number>> {
  const strengths = new Map(words.map((word) => [word, new Map<Node, number>()]));
  const wordsOf = tokenWordsOf(graph);
  function count(token: string, strength: number, holders: () => Node[]): void {
    for (const word of wordsOf(token)) {
      const byItem = strengths.get(word);
      if (byItem) for (const item of holders()) byItem.set(item, Math.max(byItem.get(item) ?? 0, strength));
    }
  }
  for (const [attribute, strength] of Object.entries(STRENGTHS))
    for (const token of graph.tokens(attribute))
      count(graph.label(token), strength, () => graph.objectsOf(token));

  // The graph lacks the keywords that await review, and the numbers in file names.
  const nodeOf = (file: string) => [graph.objectNode(file) ?? []].flat();
  const numbered = [...strengths].filter(([word]) => /\d/.test(word));
  for (const { file, unreviewed } of entries.values()) {
    if (unreviewed) for (const term of unreviewed) count(term, STRENGTHS.terms, () => nodeOf(file));
    for (const [word, byItem] of numbered)
      if (
        file.toLowerCase().includes(word) &&
        file
          .toLowerCase()
          .split(/[^\p{L}\p{N}]/u)
          .includes(word)
      )
        for (const item of nodeOf(file)) byItem.set(item, STRENGTHS.words);
  }
  return strengths;
}

/**
 * By node, the share of the words that each item has, from 0 to 1, and the part of it that is for `names`. Words are
 * weighted by their inverse document frequency, so that a rare one outweighs one that half of the captions have.
 */
export function wordShares(collection: Collection, words: string[], names: string[]) {
  const weighted = [...strengthsOf(collection, words)].map(([word, strengths]) => ({
    word,
    strengths,
    weight: Math.log(1 + (collection.entries.size + 1) / (strengths.size + 1)),
  }));
  const total = weighted.reduce((sum, { weight }) => sum + weight, 0);
  const [all, ofNames] = [new Float32Array(collection.graph.size), new Float32Array(collection.graph.size)];
  for (const { word, strengths, weight } of weighted) {
    for (const shares of names.includes(word) ? [all, ofNames] : [all])
      for (const [item, strength] of strengths) shares[item] += (strength * weight) / total;
  }
  return { all, ofNames };
}
