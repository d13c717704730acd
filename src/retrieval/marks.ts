import type { LoggedSession, Round, Searchable, SearchExample } from './query';

export interface RelevanceMark extends SearchExample {
  right: boolean;
}

/** Of each kind. It bounds the cost of a round, however long the search. */
const MOST_MARKS = 100;

/** The marks to learn from: the examples and counter-examples, and the latest of the rest. */
export function marksOf([start, ...later]: Round<SearchExample>[]): RelevanceMark[] {
  const rounds = [start, ...later.reverse()];
  const kept = (kind: keyof Round) =>
    rounds
      .flatMap((round) => round[kind])
      .slice(0, MOST_MARKS)
      .map((example) => ({ ...example, right: kind === 'right' }));
  return [...kept('right'), ...kept('wrong')];
}

/** The marks of a past search, on the items that are still here. */
export function loggedMarks(
  { positions, vectors }: Searchable,
  { start, rounds }: LoggedSession,
): RelevanceMark[] {
  const examples = (files: string[]) =>
    files
      .flatMap((file) => positions.get(file) ?? [])
      .map((position) => ({ position, vector: vectors[position] }));
  return marksOf(
    [{ right: start, wrong: [] }, ...rounds].map(({ right, wrong }) => ({
      right: examples(right),
      wrong: examples(wrong),
    })),
  );
}
