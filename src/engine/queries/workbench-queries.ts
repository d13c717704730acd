import { isCaptioned } from '../../captions/caption';
import type { Entry } from '../../captions/entry';
import { LARGE } from '../../collection/snapshot';
import { spread } from '../../math/index';
import type { GroupKeywords, SortOrder, Workbench } from '../../protocol/workbench';
import { likenessTo } from '../../suggest/evidence';
import { suggestionsForAll } from '../new-words/group-offers';
import { clipTokens } from '../process/programs';
import type { Queries, QueryContext } from '../query-context';
import { readText, scoresByFile } from '../search/text-scores';
import { indexNow } from './item-queries';
import { inNameOrder } from './name-order';
import { countTerms } from './term-queries';
import { whereTest } from './where';

/** Each costs a walk, so a larger group is judged by this many of its items. */
const MOST_ASKED = 12;
/** In a large collection a walk takes twice as long. */
const MOST_ASKED_IN_LARGE = 5;

async function groupKeywords(context: QueryContext, entries: Entry[], top: number): Promise<GroupKeywords> {
  const { collections } = context;
  const keywords = countTerms(collections, entries);
  const asked = spread(entries, collections.items.entries.size > LARGE ? MOST_ASKED_IN_LARGE : MOST_ASKED);
  return { keywords, suggestions: await suggestionsForAll(context, asked, top) };
}

/** Rising, and stable. Sorting plain numbers needs no comparisons in script, and each then finds its rank by bisection. */
function sortedBy(places: Int32Array, measures: Float64Array): Int32Array {
  const rising = new Float64Array(places).map((place) => measures[place]).sort();
  const ties = new Int32Array(places.length);
  const sorted = new Int32Array(places.length);
  for (const place of places) {
    let first = 0;
    for (let end = rising.length; first < end; ) {
      const middle = (first + end) >> 1;
      if (rising[middle] < measures[place]) first = middle + 1;
      else end = middle;
    }
    sorted[first + ties[first]++] = place;
  }
  return sorted;
}

export function workbenchQueries(context: QueryContext): Queries<Workbench> {
  const { collections, indexer } = context;
  const { items } = collections;
  const byName = inNameOrder();
  const named = (files: string[]) => [
    ...new Set(files.map((file) => items.entries.get(file) ?? items.named(file))),
  ];

  async function measureFor(
    sort: Exclude<SortOrder, 'name'>,
    signal?: AbortSignal,
  ): Promise<(entry: Entry) => number> {
    if (sort === 'date') return ({ modified = 0 }) => -modified;
    if (sort === 'keywords') return ({ keywords }) => keywords.length;
    if ('text' in sort) {
      const scores = scoresByFile((await readText(context, sort.text, signal))());
      return ({ file }) => -(scores.get(file) ?? -Infinity);
    }
    const model = items.named(sort.like);
    await indexNow(context, model);
    const likeness = likenessTo(collections.at(model.file).collection.graph, model.file);
    return ({ file }) => -likeness(file);
  }

  return {
    async list({ paths, where, sort = 'name', reverse } = {}) {
      const matches = whereTest(context, where);
      const measure = sort === 'name' ? undefined : await measureFor(sort, this.signal);
      const isAll = !paths || paths.some((path) => path === '' || path === '.');
      const chosen = isAll ? undefined : new Set(paths.flatMap((path) => items.at(path)));
      const files = [...items.entries.keys()];
      const [listed, measures] = [new Uint8Array(files.length), new Float64Array(files.length)];
      const counts = { captioned: 0, unreviewed: 0 };
      // Entries are looked at in the order in which they lie in memory, which takes a third of the time.
      [...items.entries.values()].forEach((entry, place) => {
        if (chosen?.has(entry) === false || (matches && !matches(entry))) return;
        listed[place] = 1;
        if (measure) measures[place] = measure(entry);
        if (isCaptioned(entry)) counts.captioned++;
        if (entry.unreviewed) counts.unreviewed++;
      });
      const inOrder = byName(files).filter((place) => listed[place] === 1);
      const places = measure ? sortedBy(inOrder, measures) : inOrder;
      return { files: [...(reverse ? places.reverse() : places)].map((place) => files[place]), ...counts };
    },

    group: async (files, top) => groupKeywords(context, named(files), top),

    markUnreviewed: async (files) => indexer.markUnreviewed(named(files).map(({ file }) => file)),

    relocate: (...request) => indexer.relocate(...request),

    countTokens: async (text) => clipTokens().countTokens(text),
  };
}
