import type { Evaluation } from '../protocol/engine';
import { table } from './table';

/** Columns for an accuracy of 1: with the figures, a line fits in 80. */
const WIDTH = 40;

/** Accuracy against the number of captions: a bar for each number, with a mark where frequency stands. */
export function curvePlot(curve: Evaluation['curve']): string[] {
  return table(
    [
      { heading: 'Captions', cell: (row) => row.captions, align: 'right' },
      { heading: 'Accuracy', cell: (row) => row.ours.toFixed(3), align: 'right' },
      { heading: '# Captionwalk, | by frequency', cell: (row) => bar(row.ours, row.baseline) },
    ],
    curve,
  );
}

function bar(ours: number, baseline: number): string {
  const cells = '#'.repeat(Math.round(ours * WIDTH)).padEnd(WIDTH, '.');
  const mark = Math.max(0, Math.round(baseline * WIDTH) - 1);
  return `${cells.slice(0, mark)}|${cells.slice(mark + 1)}`;
}
