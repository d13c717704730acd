import type { Evaluation } from '../../protocol/engine';
import { counted } from '../../protocol/wording';
import { withEngine } from '../collection';
import { type FolderOptions, folderCommand } from '../options';
import { printJson, printLines, table } from '../output';

/** Columns for an accuracy of 1: with the figures, a line fits in 80. */
const WIDTH = 40;

/** Accuracy against the number of captions: a bar for each number, with a mark where frequency stands. */
function curvePlot(curve: Evaluation['curve']): string[] {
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

export const evalCommand = folderCommand('eval', 'score suggestions on captions held out of the folder', [
  'captionwalk eval photos',
  'captionwalk eval photos --preset offline --json',
]).action((folder: string, options: FolderOptions) =>
  withEngine(folder, { ...options, meanings: 'named' }, async (engine, settled) => {
    await settled();
    const evaluation = await engine.evaluate();
    if (options.json) await printJson(jsonRows(evaluation));
    else await printLines(report(evaluation));
  }),
);

/** The share of the keys that completion by frequency needs, and ours does not. Negative if we need more. */
function keysSaved({ metrics }: Evaluation): number {
  const keys = metrics.find(({ metric }) => metric === 'keys per keyword');
  return keys ? 1 - keys.ours / keys.baseline : 0;
}

function jsonRows(evaluation: Evaluation) {
  const { heldOut, metrics, weakest, curve } = evaluation;
  return [...metrics, { metric: 'keys saved', ours: keysSaved(evaluation), baseline: 0 }].map((row) => ({
    ...row,
    heldOut,
    weakest: row.metric === 'accuracy' ? weakest : null,
    curve: row.metric === 'accuracy' ? curve : null,
  }));
}

function report(evaluation: Evaluation): string[] {
  const { heldOut, metrics, weakest, curve } = evaluation;
  const percent = Math.round(100 * keysSaved(evaluation));
  const lines = [
    `Scored on ${counted(heldOut, 'held-out caption')}.`,
    '',
    ...table(
      [
        { heading: 'Metric', cell: (row) => row.metric },
        { heading: 'Captionwalk', cell: (row) => row.ours.toFixed(3), align: 'right' },
        { heading: 'By frequency', cell: (row) => row.baseline.toFixed(3), align: 'right' },
      ],
      metrics,
    ),
    '',
    `Completion takes ${Math.abs(percent)}% ${percent < 0 ? 'more' : 'fewer'} keys than completion by frequency.`,
  ];
  if (weakest.length > 0) {
    const terms = table(
      [
        { heading: 'Weakest terms', cell: (row) => row.term },
        { heading: 'Suggested for', cell: (row) => `${row.found} of ${row.count}`, align: 'right' },
      ],
      weakest,
    );
    lines.push('', ...terms);
  }
  if (curve.length > 0) lines.push('', ...curvePlot(curve));
  return lines;
}
