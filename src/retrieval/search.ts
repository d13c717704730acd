import { dot, kernelOf, products, ridgeSolver, TopK } from '../graph/index';
import type { LoggedSession, Pictures, Query, Results } from './query';

const KERNEL = { sharpness: 2, ridge: 0.3 };

/** The pictures most like those marked right and least like those marked wrong. */
export function search(
  { vectors }: Pictures,
  { rounds, admits, top }: Query,
  _memory?: { log: LoggedSession[]; patterns?: unknown },
): Results {
  const right = rounds.flatMap((round) => round.right);
  const marks = [...right, ...rounds.flatMap((round) => round.wrong)].map(({ vector }) => vector);
  const weights = ridgeSolver(products(marks), KERNEL)(marks.map((_, i) => (i < right.length ? 1 : 0)));
  const best = new TopK(top);
  vectors.forEach((vector, position) => {
    if (!admits(position)) return;
    best.offer(
      position,
      marks.reduce((sum, mark, i) => sum + weights[i] * kernelOf(KERNEL, dot(mark, vector)), 0),
    );
  });
  const { ids, scores } = best.take();
  return Array.from(ids, (position, i) => ({ position, score: scores[i] }));
}
