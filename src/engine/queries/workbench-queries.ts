import { createRequire } from 'node:module';
import { isCaptioned } from '../../collection/collection';
import type { Entry } from '../../collection/entry';
import { parseQuery } from '../../editing/query/index';
import type { SortOrder, Workbench } from '../../protocol/workbench';
import { likenessTo } from '../../suggest/likeness';
import { programPath } from '../child';
import type { Session } from '../session';
import { groupKeywords } from './group-keywords';
import { lookAt } from './item-queries';
import { inNameOrder } from './name-order';

const tokens = (): typeof import('./clip-tokens') => {
  const path = programPath('clip-tokens');
  return createRequire(path)(path);
};

/** Rising, and stable. Each entry is measured once. */
function sortedBy(entries: Entry[], measure: (entry: Entry) => number): Entry[] {
  const measures = Float64Array.from(entries.map(measure));
  // Sorting bare numbers needs no comparisons in script, and each entry then finds its place by bisection.
  const rising = measures.toSorted();
  const ties = new Int32Array(entries.length);
  const sorted = entries.slice();
  entries.forEach((entry, at) => {
    let first = 0;
    for (let end = rising.length; first < end; ) {
      const middle = (first + end) >> 1;
      if (rising[middle] < measures[at]) first = middle + 1;
      else end = middle;
    }
    sorted[first + ties[first]++] = entry;
  });
  return sorted;
}

export function workbenchQueries(session: Session): Workbench {
  const { parts, indexer } = session;
  const { items } = parts;
  const byName = inNameOrder(items.entries);
  const named = (files: string[]) => [
    ...new Set(files.map((file) => items.entries.get(file) ?? items.named(file))),
  ];

  async function measureFor(sort: Exclude<SortOrder, 'name'>): Promise<(entry: Entry) => number> {
    if (sort === 'date') return ({ modified = 0 }) => -modified;
    if (sort === 'keywords') return ({ keywords }) => keywords.length;
    const model = items.named(sort.like);
    await lookAt(session, model);
    const likeness = likenessTo(parts.at(model.file).collection.graph, model.file);
    return ({ file }) => -likeness(file);
  }

  return {
    async list({ paths, where, sort = 'name', reverse } = {}) {
      const matches = where?.trim() ? parseQuery(where) : undefined;
      const measure = sort === 'name' ? undefined : await measureFor(sort);
      const isAll = !paths || paths.some((path) => path === '' || path === '.');
      const chosen = isAll ? undefined : new Set(paths.flatMap((path) => items.at(path)));
      let entries = byName().filter((entry) => (chosen?.has(entry) ?? true) && (!matches || matches(entry)));
      if (measure) entries = sortedBy(entries, measure);
      if (reverse) entries.reverse();
      return {
        files: entries.map(({ file }) => file),
        captioned: entries.filter(isCaptioned).length,
        unreviewed: entries.filter(({ unreviewed }) => unreviewed).length,
      };
    },

    group: async (files, top) => groupKeywords(session, named(files), top),

    markUnreviewed: async (files) => indexer.markUnreviewed(named(files).map(({ file }) => file)),

    relocate: (files, to, unsaved) => indexer.relocate(files, to, unsaved),

    countTokens: async (text) => tokens().countTokens(text),
  };
}
