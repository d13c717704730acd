import { memoised } from '../../captions/grouping';
import { diverseTop, mean } from '../../math/index';

export interface RankedCase {
  truth: string[];
  ranked: string[];
}

/** At least the `top` rows of a completion list, given the keywords entered so far and what is typed of the next. */
type CompletionList = (entered: string[], typed: string, top: number) => string[] | Promise<string[]>;

/** How many rows of a completion list a person looks at. */
const VISIBLE = 10;

/** For an item with m true keywords, the share of the top m suggestions that are true; mean over items. */
export function accuracy(cases: RankedCase[]): number {
  return mean(
    cases.map(
      ({ truth, ranked }) =>
        ranked.slice(0, truth.length).filter((term) => truth.includes(term)).length / truth.length,
    ),
  );
}

/** The harmonic mean of precision and recall at five suggestions, each averaged over the true terms. */
export function f1At5(cases: RankedCase[]): number {
  const tallies = new Map<string, { wanted: number; suggested: number; right: number }>();
  for (const term of cases.flatMap(({ truth }) => truth)) {
    const tally = tallies.get(term) ?? { wanted: 0, suggested: 0, right: 0 };
    tally.wanted++;
    tallies.set(term, tally);
  }
  for (const { truth, ranked } of cases) {
    for (const term of ranked.slice(0, 5)) {
      const tally = tallies.get(term);
      if (!tally) continue;
      tally.suggested++;
      if (truth.includes(term)) tally.right++;
    }
  }
  const precision = mean([...tallies.values()].map(({ right, suggested }) => right / (suggested || 1)));
  const recall = mean([...tallies.values()].map(({ right, wanted }) => right / wanted));
  return (2 * precision * recall) / (precision + recall || 1);
}

/**
 * A character costs one key, taking the r-th row costs r, and typing a keyword out costs its length plus
 * one. The annotator enters whichever true keyword is cheapest, then the next.
 */
export async function keysPerKeyword(cases: { truth: string[]; list: CompletionList }[]): Promise<number> {
  const costs: number[] = [];
  for (const { truth, list } of cases) {
    let entered: string[] = [];
    let remaining = truth;
    while (remaining.length > 0) {
      const { keyword, cost } = await cheapest(remaining, (typed, top) => list(entered, typed, top));
      costs.push(cost);
      entered = [...entered, keyword];
      remaining = remaining.filter((other) => other !== keyword);
    }
  }
  return mean(costs);
}

async function cheapest(
  keywords: string[],
  list: (typed: string, top: number) => ReturnType<CompletionList>,
) {
  let best = keywords
    .map((keyword) => ({ keyword, cost: keyword.length + 1 }))
    .reduce((a, b) => (b.cost < a.cost ? b : a));
  for (let length = 0; length + 1 < best.cost; length++) {
    for (const typed of new Set(keywords.map((keyword) => keyword.slice(0, length)))) {
      // A later row would cost no less than the best so far.
      const top = Math.min(VISIBLE, best.cost - length - 1);
      if (top === 0) break;
      const rows = (await list(typed, top)).slice(0, top);
      const row = rows.findIndex((term) => term.startsWith(typed) && keywords.includes(term));
      if (row >= 0) best = { keyword: rows[row], cost: length + row + 1 };
    }
  }
  return best;
}

/** Completion as tagging tools do it: the most frequent terms that start with what was typed. */
export function byFrequency(counts: Map<string, number>) {
  const terms = [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).map(([term]) => term);
  const startingWith: (typed: string) => string[] = memoised((typed: string) =>
    typed === '' ? terms : startingWith(typed.slice(0, -1)).filter((term) => term.startsWith(typed)),
  );
  return (entered: string[], typed: string, top = terms.length): string[] =>
    diverseTop(startingWith(typed), top, (term) => entered.includes(term));
}
