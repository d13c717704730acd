import type { Results, Round, Searchable, SearchExample, SearchQuery } from '../src/retrieval/query';

export const PAGE = 20;
export const PAGES = 4;

export type Searcher = (query: SearchQuery) => Results;
/** The mark that a simulated user gives to a picture, from whether it is relevant. */
export type Marker = (relevant: boolean) => boolean;

/** One example, then pages that are each marked before the next. `found` counts each page's relevant ones. */
export function simulate(
  { vectors, files }: Searchable,
  themes: unknown[],
  start: number,
  searcher: Searcher,
  marker: Marker = (relevant) => relevant,
) {
  const exampleAt = (position: number) => ({ position, vector: vectors[position] });
  const isRelevant = (position: number) => themes[position] === themes[start];
  const rounds: Round<SearchExample>[] = [{ right: [exampleAt(start)], wrong: [] }];
  const logged: Round[] = [];
  const judged = new Set([start]);
  const found: number[] = [];
  const times: number[] = [];
  while (found.length < PAGES) {
    const started = performance.now();
    const results = searcher({ rounds, admits: (position) => !judged.has(position), top: PAGE });
    times.push(performance.now() - started);
    const page = results.map(({ position }) => position);
    for (const position of page) judged.add(position);
    found.push(page.filter(isRelevant).length);
    const right = page.filter((position) => marker(isRelevant(position)));
    const wrong = page.filter((position) => !right.includes(position));
    rounds.push({ right: right.map(exampleAt), wrong: wrong.map(exampleAt) });
    logged.push({ right: right.map((at) => files[at]), wrong: wrong.map((at) => files[at]) });
  }
  return { found, times, session: { start: [files[start]], rounds: logged } };
}
