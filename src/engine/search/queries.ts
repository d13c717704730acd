import { isAbsolute } from 'node:path';
import type { Reasons } from '../../protocol/reasons';
import type { Searching } from '../../protocol/search';
import { isWithin } from '../../scan/scope';
import { whereTest } from '../queries/where';
import type { Queries, QueryContext } from '../query-context';
import { prepareFeedback } from './feedback';
import { updateSearches } from './past-searches';
import { indexFor, remaining, startOf, withKnownTerms } from './start';
import { bestByText, readText } from './text-scores';

export function searchQueries(context: QueryContext, reasons: Reasons): Queries<Searching> {
  const { collections, indexer } = context;
  const nameOf = (file: string) => (isAbsolute(file) ? file : collections.items.named(file).file);

  return {
    async search(given, { top, within = '', where, dropsVanished }) {
      const asked = dropsVanished ? remaining(given, (file) => collections.items.entries.has(file)) : given;
      const named = { ...asked, like: asked.like?.map(nameOf), unlike: asked.unlike?.map(nameOf) };
      const index = indexFor(context, named, within);
      const matches = whereTest(context, where);
      const known = withKnownTerms(context, index, named);
      const scoresNow =
        known.text === undefined ? undefined : await readText(context, known.text, this.signal);
      const marks = (asked.rounds ?? []).flatMap(({ right, wrong }) => [...right, ...wrong]);
      const judged = new Set([...(named.like ?? []), ...(named.unlike ?? []), ...marks, named.region?.file]);
      const admits = (file: string) => {
        const entry = collections.items.entries.get(file);
        return (
          entry !== undefined && !judged.has(file) && isWithin(file, within) && (matches?.(entry) ?? true)
        );
      };

      const start = await startOf(reasons, index, known);
      if (start.right.length === 0 && !scoresNow)
        throw new Error('A search needs a text, an example, a region or a term to start from.');
      const hasFeedback = start.right.length + start.wrong.length + marks.length > 0;
      const rank = hasFeedback ? await prepareFeedback(context, index, start, asked.rounds ?? []) : undefined;
      this.signal?.throwIfAborted();

      // From here on nothing waits, so the positions hold.
      const scores = scoresNow?.();
      const { results = [], covers } = rank?.({ admits, top }, scores) ?? {};
      const others = scores ? bestByText(scores, top, (file) => !covers?.(file) && admits(file)) : [];
      return [...results, ...others].sort((a, b) => b.score - a.score).slice(0, top);
    },

    async logSearch(id, search) {
      await indexer.logSearch(id, search);
      await updateSearches(
        context,
        collections.at(search.rounds?.[0]?.right[0] ?? search.rounds?.[0]?.wrong[0]),
        id,
      );
    },
    searchLog: () => indexer.searchLog(),
    async clearSearchLog(ids) {
      await indexer.clearSearchLog(ids);
      for (const index of collections.all) await updateSearches(context, index);
    },
  };
}
