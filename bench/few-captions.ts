import type { LabelledPicture } from '../scripts/demo-layout';
import type { OutputColumn } from '../src/cli/output';
import { PRESETS } from '../src/engine/presets';
import { LIKELY } from '../src/protocol/editing';
import { accuracy } from '../src/suggest/tuning/metrics';
import { BIN_STARTS, calibration } from './calibration';
import { printTable } from './markdown';
import { meanOf } from './mean';
import { type QualityOptions, rankedCases, SUGGESTED, type SuggestedCase } from './quality';
import { readSet, type SetName } from './sets';
import { trialsOf, withSettledEngine } from './trial';
import { type Baselines, vectorBaselines, zeroShotAccuracy } from './vector-baselines';

const CAPTION_COUNTS = [0, 3, 5, 10, 30, 45, 225, 900, Infinity];

interface Draw {
  cases: SuggestedCase[];
  /** The same, with all that is known to be true of each item. */
  judged: SuggestedCase[];
  /** Absent with no captions. */
  baselines?: Baselines;
}

interface Share {
  label: string;
  draws: Draw[];
}

/**
 * Accuracy from a few captions, beside baselines on the same vectors. Also how true confidence is, and how right
 * the keywords are that are written by default.
 */
export async function fewCaptions(
  name: SetName,
  options: QualityOptions & { draws: number; captions?: number[] },
): Promise<void> {
  const { preset, captions = CAPTION_COUNTS } = options;
  const set = readSet(name, options);
  const training = set.pictures.filter(
    ({ split, keywords }) => split === 'train' && keywords.length > 0,
  ).length;
  const shares: Share[] = [];
  let zeroShot: number | undefined;
  for (const count of new Set(captions.map((each) => Math.min(each, training)))) {
    const draws: Draw[] = [];
    for (const trial of trialsOf(set, count / training, options.draws)) {
      const cases = await withSettledEngine(trial, { preset }, (engine) =>
        rankedCases(engine, trial.heldOut, set.pictures),
      );
      const judged = cases.map((one, row) => {
        const picture: LabelledPicture & { supported?: string[] } = trial.heldOut[row];
        return { ...one, truth: picture.supported ?? one.truth };
      });
      draws.push({ cases, judged, baselines: count > 0 ? await vectorBaselines(trial, preset) : undefined });
      if (PRESETS[preset].meaningModel) zeroShot ??= await zeroShotAccuracy(trial);
    }
    shares.push({ label: `${count}`, draws });
  }
  printAccuracy(`${set.title}, ${preset}`, shares, zeroShot);
  printWritten(shares);
  printCalibration(shares);
  printSettings(shares);
}

const CAPTIONS: OutputColumn<Share> = { heading: 'Captions', cell: ({ label }) => label };

const figure = (heading: string, value: (draws: Draw[]) => number | undefined): OutputColumn<Share> => ({
  heading,
  cell: ({ draws }) => value(draws)?.toFixed(3) ?? '',
  align: 'right',
});

function printAccuracy(title: string, shares: Share[], zeroShot?: number): void {
  const baseline = (method: keyof Baselines) => (draws: Draw[]) =>
    draws[0].baselines && meanOf(draws, ({ baselines }) => baselines?.[method].accuracy ?? 0);
  const isAhead = ({ cases, baselines }: Draw) =>
    accuracy(cases) >
    Math.max(zeroShot ?? 0, ...Object.values(baselines ?? {}).map((other) => other.accuracy));
  printTable(
    `${title}: accuracy on ${shares[0].draws[0].cases.length} items, mean over the draws`,
    [
      CAPTIONS,
      figure("Zero-shot, from the set's words", () => zeroShot),
      figure('Nearest neighbours', baseline('neighbours')),
      figure('Ridge probe', baseline('ridge')),
      figure('Captionwalk', (draws) => meanOf(draws, ({ cases }) => accuracy(cases))),
      {
        heading: 'Draws ahead of all',
        cell: ({ draws }) => `${draws.filter(isAhead).length} of ${draws.length}`,
        align: 'right',
      },
    ],
    shares,
  );
}

function printWritten(shares: Share[]): void {
  /** For each item, whether each keyword that it would get is right. */
  const written = (draws: Draw[]) =>
    draws.flatMap(({ judged }) =>
      judged.map(({ truth, suggestions }) =>
        suggestions.filter(({ confidence }) => confidence >= LIKELY).map(({ term }) => truth.includes(term)),
      ),
    );
  printTable(
    `What is written by default, from a confidence of ${LIKELY}`,
    [
      CAPTIONS,
      { heading: 'Keywords', cell: ({ draws }) => `${written(draws).flat().length}`, align: 'right' },
      figure('Right', (draws) => meanOf(written(draws).flat(), Number)),
      figure('Items that get one', (draws) => meanOf(written(draws), ({ length }) => Math.sign(length))),
    ],
    shares,
  );
}

function printCalibration(shares: Share[]): void {
  const columns = shares.map(({ label, draws }): OutputColumn<number> => {
    const cells = calibration(draws.flatMap(({ judged }) => judged)).map(({ count, said, right }) =>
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
    share.draws.map((draw) => draw.baselines?.[method].setting).join('; ');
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
