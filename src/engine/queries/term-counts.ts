import { bareTerm } from '../../captions/language';
import type { Entry } from '../../collection/entry';
import type { Node } from '../../graph/index';
import type { GroupKeywords } from '../../protocol/workbench';
import type { Part } from '../part';
import type { Session } from '../session';

interface Tally {
  term: string;
  count: number;
  /** The entry that counted last. */
  last: number;
}

/** How many of the entries have each term, the commonest first. Languages that share a word count as one. */
export function countTerms(parts: Session['parts'], entries: Entry[]): GroupKeywords['keywords'] {
  const had = new Map<string, Tally>();
  /** Finds the tallies of one collection's terms, each of which is looked up once. */
  function talliesOf(part: Part) {
    const { graph, vocabulary } = part.collection;
    const { hasLanguages } = vocabulary;
    const known = new Map<string | Node, Tally>();
    function add(key: string | Node, term: string, keyword: string): Tally {
      const spelling = part.count(term) > 0 ? vocabulary.spelling(term) : keyword;
      const tally = had.get(bareTerm(term)) ?? { term: spelling, count: 0, last: -1 };
      had.set(bareTerm(term), tally);
      known.set(key, tally);
      return tally;
    }
    return ({ file, keywords, sentences, paths, unreviewed }: Entry): Tally[] => {
      // The graph has just the terms of most entries' keywords, and its nodes are found sooner than spellings are.
      const item = hasLanguages || unreviewed || sentences.length > 0 ? undefined : graph.objectNode(file);
      if (item !== undefined)
        return graph
          .valuesOf(item, 'terms')
          .map((node) => known.get(node) ?? add(node, graph.label(node), graph.label(node)));
      return keywords.map((keyword, at) => {
        const spelling = paths?.[at] ?? keyword;
        return known.get(spelling) ?? add(spelling, vocabulary.termOf(spelling), keyword);
      });
    };
  }
  const finders = new Map(parts.all.map((part) => [part, talliesOf(part)]));
  const [only] = finders.size === 1 ? finders.values() : [];
  entries.forEach((entry, index) => {
    for (const tally of (only ?? finders.get(parts.at(entry.file)))?.(entry) ?? []) {
      if (tally.last !== index) tally.count++;
      tally.last = index;
    }
  });
  return [...had.values()].map(({ term, count }) => ({ term, count })).sort((a, b) => b.count - a.count);
}
