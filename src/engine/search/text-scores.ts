/** How well each item of a folder answers a text, by its meaning and by its words. */
import type { Collection } from '../../collection/collection';
import type { MeaningTable } from '../../collection/meaning-table';
import { checkText } from '../../protocol/search';
import { shortlistOf } from '../../retrieval/query';
import { derived } from '../derived';
import type { QueryContext } from '../query-context';
import { starterWords } from '../starter-words/index';
import { wordShares, wordsIn } from './word-matches';

/** By node. An item that has neither a meaning nor any of the words has 0 in both, and is no result. */
interface TextScores {
  /** 1 for the item whose meaning is nearest to the text's, and 0 for an average one. */
  fits: Float32Array;
  bonuses: Float32Array;
  /** The items that have a meaning or some of the words. */
  candidates: number[];
}

export type FolderScores = Map<Collection, TextScores>;

/** The best cosine counts as at least this far above the mean, so that a few items cannot make a fit of noise. */
const LEAST_RANGE = 0.05;
/** Times the square of an item's share of the words. Tuned on Flickr8k's training pictures and their captions. */
const SOME_WORDS = 0.3;
/** More than fits and feedback can give, so that the items that have every word come first. */
const ALL_WORDS = 4;
/** How much of the way to the best fit an item goes for having the names in a text, if they are half of it. */
const NAMES = 0.9;

/** An item with no meaning is taken to fit as well as its words say. */
function bonusFor(share: number, shareOfNames: number, fit?: number): number {
  // A sum of shares may fall short of 1 by rounding.
  if (share > 0.9999) return ALL_WORDS;
  const lift = fit === undefined ? share : NAMES * Math.min(1, 2 * shareOfNames) * (1 - fit);
  return SOME_WORDS * share * share + lift;
}

const itemsOf = derived(
  ({ graph, entries }: Collection, table: MeaningTable) => {
    const nodes = [...graph.objects()];
    const contents = nodes.map((node) => entries.get(graph.label(node))?.content);
    return { nodes, cosinesWith: table.cosinesFor(contents) };
  },
  ({ revision }, table) => [revision, table.revision],
);

const scoresOf = derived(
  ({ collections, meanings }: QueryContext, text: string, meaning?: Float32Array) => {
    const words = wordsIn(text);
    // Any but a plain word may be a name or a trigger word, which the model cannot know.
    const names = meaning ? words.filter((word) => !starterWords().find(word)) : [];
    const parts = collections.all.map(({ collection }) => {
      const { nodes, cosinesWith } = itemsOf(collection, meanings.items);
      return { collection, nodes, cosines: meaning ? cosinesWith(meaning) : new Float32Array() };
    });
    let [count, sum, best] = [0, 0, -1];
    for (const { cosines } of parts) {
      for (let at = 0; at < cosines.length; at++) {
        if (Number.isNaN(cosines[at])) continue;
        count++;
        sum += cosines[at];
        best = Math.max(best, cosines[at]);
      }
    }
    const mean = sum / count;
    const range = Math.max(LEAST_RANGE, best - mean);

    return new Map(
      parts.map(({ collection, nodes, cosines }): [Collection, TextScores] => {
        const { all: shares, ofNames } = wordShares(collection, words, names);
        const [fits, bonuses] = [new Float32Array(shares.length), new Float32Array(shares.length)];
        const candidates = nodes.filter((item, at) => {
          const hasMeaning = Number.isFinite(cosines[at]);
          if (hasMeaning) fits[item] = (cosines[at] - mean) / range;
          bonuses[item] = bonusFor(shares[item], ofNames[item], hasMeaning ? fits[item] : undefined);
          return hasMeaning || shares[item] > 0;
        });
        return [collection, { fits, bonuses, candidates }];
      }),
    );
  },
  ({ collections, meanings }, text, meaning) => [
    text,
    meaning,
    meanings.revision,
    ...collections.all.flatMap(({ collection }) => [collection, collection.revision]),
  ],
);

const lastTextOf = derived((_: QueryContext): { text?: string; meaning?: Float32Array } => ({}));

/**
 * Reads a text, and gives a function for its scores in each collection, which hold until the caller next waits. Those
 * of the last text are kept, since each round of feedback asks again.
 */
export async function readText(context: QueryContext, typed: string, signal?: AbortSignal) {
  checkText(typed);
  const text = typed.trim();
  const last = lastTextOf(context);
  const meaning = (last.text === text && last.meaning) || (await context.meanings.ofText(text, signal));
  signal?.throwIfAborted();
  Object.assign(last, { text, meaning });
  return () => scoresOf(context, text, meaning);
}

/** The score of each item that is a result, by its name. */
export function scoresByFile(scores: FolderScores): Map<string, number> {
  const byFile = new Map<string, number>();
  for (const [{ graph }, { fits, bonuses, candidates }] of scores)
    for (const item of candidates) byFile.set(graph.label(item), fits[item] + bonuses[item]);
  return byFile;
}

/** The best results of every collection, among the items that `admits` lets through. They are in no order. */
export function bestByText(scores: FolderScores, top: number, admits: (file: string) => boolean) {
  return [...scores].flatMap(([{ graph }, { fits, bonuses, candidates }]) => {
    const scoreOf = (item: number) => fits[item] + bonuses[item];
    const count = Math.min(top, candidates.length);
    const best = shortlistOf(candidates, scoreOf, count, { admits: (item) => admits(graph.label(item)) });
    return Array.from(best, (item) => ({ file: graph.label(item), score: scoreOf(item) }));
  });
}
