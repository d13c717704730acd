import type { OutputColumn } from '../src/cli/output';
import { accuracy } from '../src/suggest/tuning/metrics';
import { BIN_STARTS, calibration } from './calibration';
import { printTable } from './markdown';
import { meanOf } from './mean';
import { type QualityOptions, rankedCases, SUGGESTED, type SuggestedCase } from './quality';
import { readSet, type SetName } from './sets';
import { trialsOf, withSettledEngine } from './trial';
import { type Baselines, vectorBaselines } from './vector-baselines';

const SHARES = [0.01, 0.05, 0.2, 1];

interface Draw extends Baselines {
  captions: number;
  cases: SuggestedCase[];
}

interface Share {
  label: string;
  draws: Draw[];
}

/** Accuracy from a share of the captions, beside baselines on the same vectors, and how true confidence is. */
export async function fewCaptions(name: SetName, options: QualityOptions & { draws: number }): Promise<void> {
  const { preset } = options;
  const set = readSet(name, options);
  const shares: Share[] = [];
  for (const share of SHARES) {
    const draws: Draw[] = [];
    for (const trial of trialsOf(set, share, options.draws)) {
      const cases = await withSettledEngine(trial, { preset }, (engine) =>
        rankedCases(engine, trial.heldOut),
      );
      draws.push({ captions: trial.captioned.length, cases, ...(await vectorBaselines(trial, preset)) });
    }
    shares.push({ label: `${100 * share}% (${draws[0].captions})`, draws });
  }
  printAccuracy(`${set.title}, ${preset}`, shares);
  printCalibration(shares);
  printSettings(shares);
}

const CAPTIONS: OutputColumn<Share> = { heading: 'Captions', cell: ({ label }) => label };

function printAccuracy(title: string, shares: Share[]): void {
  const column = (heading: string, value: (draw: Draw) => number): OutputColumn<Share> => ({
    heading,
    cell: ({ draws }) => meanOf(draws, value).toFixed(3),
    align: 'right',
  });
  const isAhead = ({ cases, neighbours, ridge }: Draw) =>
    accuracy(cases) > Math.max(neighbours.accuracy, ridge.accuracy);
  printTable(
    `${title}: accuracy on ${shares[0].draws[0].cases.length} items, mean over the draws`,
    [
      CAPTIONS,
      column('Nearest neighbours', ({ neighbours }) => neighbours.accuracy),
      column('Ridge probe', ({ ridge }) => ridge.accuracy),
      column('Captionwalk', ({ cases }) => accuracy(cases)),
      {
        heading: 'Draws ahead of both',
        cell: ({ draws }) => `${draws.filter(isAhead).length} of ${draws.length}`,
        align: 'right',
      },
    ],
    shares,
  );
}

function printCalibration(shares: Share[]): void {
  const columns = shares.map(({ label, draws }): OutputColumn<number> => {
    const cells = calibration(draws.flatMap(({ cases }) => cases)).map(({ count, said, right }) =>
      count > 0 ? `${said.toFixed(2)} → ${right.toFixed(2)} (${count})` : 'none',
    );
    return { heading: label, cell: (bin) => cells[bin] };
  });
  printTable(
    `Mean confidence → share right (how many), for each item's first ${SUGGESTED} suggestions in all draws`,
    [
      { heading: 'Confidence', cell: (bin) => `${BIN_STARTS[bin]} to ${BIN_STARTS[bin + 1] ?? 1}` },
      ...columns,
    ],
    [...BIN_STARTS.keys()],
  );
}

function printSettings(shares: Share[]): void {
  const chosen = (method: keyof Baselines) => (share: Share) =>
    share.draws.map((draw) => draw[method].setting).join('; ');
  printTable(
    'What leaving one out chose for the baselines, in each draw',
    [
      CAPTIONS,
      { heading: 'Nearest neighbours', cell: chosen('neighbours') },
      { heading: 'Ridge probe', cell: chosen('ridge') },
    ],
    shares,
  );
}
