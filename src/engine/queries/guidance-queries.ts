import { isCaptioned } from '../../captions/caption';
import { byFile, type Entry, spellingsOf } from '../../captions/entry';
import { withoutLanguage } from '../../captions/language';
import { spread } from '../../math/index';
import type { Suggestion } from '../../protocol/engine';
import type { Guidance, Lesson } from '../../protocol/guidance';
import { isWithin } from '../../scan/scope';
import { candidatesFor } from '../../suggest/candidates';
import { groupBySenses, hasVectorIn } from '../../suggest/item-graph';
import { chooseNext } from '../../suggest/next';
import type { CollectionIndex } from '../collection-index';
import { fetchWord } from '../new-words/by-meaning';
import { candidatesByMeaning } from '../new-words/candidates';
import { suggestionsForAll } from '../new-words/group-offers';
import { candidatesForPerson, isNamedIn, personNamed } from '../people';
import type { QueryContext } from '../query-context';

/** A group is named after so many of its items. */
const NAMED_BY = 4;
const NAMES = 3;
const LEAST_FOR_NAME = 0.15;

/** The graph's nodes for those of the entries that have been looked at. */
function seenAmong({ collection: { graph } }: CollectionIndex, entries: Entry[]) {
  return entries.flatMap(({ file }) => graph.objectNode(file) ?? []).filter(hasVectorIn(graph));
}

const isOwnBelow = ({ file, source }: Entry, directory: string) => !source && isWithin(file, directory);

export function guidanceQueries(context: QueryContext): Guidance {
  const { collections } = context;

  function dismissing(index: CollectionIndex, term: string): Entry[] {
    const keys = new Set<string | undefined>();
    for (const [key, terms] of context.preferences.dismissals)
      if (terms.includes(withoutLanguage(term))) keys.add(key);
    if (keys.size === 0) return [];
    return [...index.collection.entries.values()]
      .filter(({ file, content }) => keys.has(file) || keys.has(content))
      .sort(byFile);
  }

  async function namesFor(group: string[]): Promise<Suggestion[]> {
    const seen = group.filter((file) => context.meanings.ofItem(file));
    const asked = spread(seen, NAMED_BY).flatMap((file) => collections.items.entries.get(file) ?? []);
    const names = await suggestionsForAll(context, asked, NAMES);
    return names.filter(({ confidence }) => confidence >= LEAST_FOR_NAME);
  }

  return {
    async candidates(spelling, { kind, top, within = '', skip = [] }) {
      const skipped = new Set(skip);
      const word = kind === 'lacking' ? await fetchWord(context, spelling) : undefined;
      const found = collections.all.flatMap((index) => {
        const { graph, entries } = index.collection;
        const term = index.termOf(spelling);
        const node = graph.tokenNode('terms', term);
        const person = personNamed(index, spelling);
        if (node === undefined && !word && !person) return [];
        const refused = seenAmong(index, dismissing(index, term));
        const [dismissed, holders] = [
          new Set(refused),
          new Set(node === undefined ? [] : graph.objectsOf(node)),
        ];
        const eligible = (item: number) => {
          const entry = entries.get(graph.label(item));
          if (!entry || !isOwnBelow(entry, within) || dismissed.has(item) || skipped.has(entry.file))
            return false;
          // A keyword that awaits review is in the caption, though not in the graph.
          const has = holders.has(item) || (entry.unreviewed !== undefined && spellingsOf(entry).has(term));
          return kind === 'doubtful' ? has && !isNamedIn(entry, spelling) : !has;
        };
        const query = { kind, top, refused, eligible };
        if (word && !person) return candidatesByMeaning(context, index, word, { ...query, term: node });
        const learned =
          node === undefined ? [] : candidatesFor(graph, index.ranking.method, { ...query, term: node });
        if (!person || kind === 'doubtful') return learned;
        const open = [...graph.objects()]
          .filter(eligible)
          .flatMap((item) => entries.get(graph.label(item)) ?? []);
        return candidatesForPerson(index, spelling, open, learned);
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
      const lessons = (await Promise.all(choices))
        .flat()
        .sort((a, b) => b.worth - a.worth)
        .slice(0, top);
      const named: Lesson[] = [];
      for (const { file, group } of lessons) {
        const names = await namesFor(group);
        named.push({ file, group, ...(names.length > 0 && { names }) });
      }
      return named;
    },
  };
}
