import { isCaptioned } from '../../captions/caption';
import { byFile, type Entry, spellingsOf } from '../../captions/entry';
import { withoutLanguage } from '../../captions/language';
import type { Guidance } from '../../protocol/guidance';
import { isWithin } from '../../scan/scope';
import { candidatesFor } from '../../suggest/candidates';
import { groupBySenses, hasVectorIn } from '../../suggest/item-graph';
import { chooseNext } from '../../suggest/next';
import type { CollectionIndex } from '../collection-index';
import type { QueryContext } from '../query-context';

/** The graph's nodes for those of the entries that have been looked at. */
function seenAmong({ collection: { graph } }: CollectionIndex, entries: Entry[]) {
  return entries.flatMap(({ file }) => graph.objectNode(file) ?? []).filter(hasVectorIn(graph));
}

const isOwnBelow = ({ file, source }: Entry, directory: string) => !source && isWithin(file, directory);

export function guidanceQueries(context: QueryContext): Guidance {
  const { collections } = context;

  function dismissing(index: CollectionIndex, term: string): Entry[] {
    const isDismissed = (key = '') =>
      context.preferences.dismissals.get(key)?.includes(withoutLanguage(term));
    return [...index.collection.entries.values()]
      .filter(({ file, content }) => isDismissed(file) || isDismissed(content))
      .sort(byFile);
  }

  return {
    async candidates(spelling, { kind, top, within = '', skip = [] }) {
      const skipped = new Set(skip);
      const found = collections.all.flatMap((index) => {
        const { graph, entries } = index.collection;
        const term = index.termOf(spelling);
        const node = graph.tokenNode('terms', term);
        if (node === undefined) return [];
        const refused = seenAmong(index, dismissing(index, term));
        const [dismissed, holders] = [new Set(refused), new Set(graph.objectsOf(node))];
        const eligible = (item: number) => {
          const entry = entries.get(graph.label(item));
          if (!entry || !isOwnBelow(entry, within) || dismissed.has(item) || skipped.has(entry.file))
            return false;
          // A keyword that awaits review is in the caption, though not in the graph.
          const has = holders.has(item) || (entry.unreviewed !== undefined && spellingsOf(entry).has(term));
          return has === (kind === 'doubtful');
        };
        return candidatesFor(graph, index.ranking.method, { term: node, kind, top, refused, eligible });
      });
      const sign = kind === 'lacking' ? 1 : -1;
      return found.sort((a, b) => sign * (b.confidence - a.confidence)).slice(0, top);
    },

    async next(top, within = '') {
      const choices = collections.all.flatMap((index) => {
        const { graph, spreads } = index.collection;
        const entries = index.collection.sorted();
        const open = seenAmong(
          index,
          entries.filter((entry) => isOwnBelow(entry, within) && !isCaptioned(entry)),
        );
        const captioned = seenAmong(index, entries).filter((item) => graph.has(item, 'terms'));
        return groupBySenses(graph, open).map(({ senses, items }) =>
          chooseNext(
            graph,
            spreads,
            { senses, uncaptioned: items, captioned: captioned.filter(hasVectorIn(graph, senses)) },
            top,
          ),
        );
      });
      return (await Promise.all(choices))
        .flat()
        .sort((a, b) => b.worth - a.worth)
        .slice(0, top)
        .map(({ file, group }) => ({ file, group }));
    },
  };
}
