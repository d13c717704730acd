import type { LabelledPicture } from '../scripts/demo-layout';
import { analyse } from '../src/features/sound/index';
import { cepstrum, levelIn, peakOf, powerIn, rangesOf } from '../src/features/sound/levels';
import { BANDS } from '../src/features/sound/spectrogram';
import { accuracy, type RankedCase } from '../src/suggest/tuning/metrics';
import { printTable } from './markdown';
import { meanOf } from './mean';
import { rankedCases } from './quality';
import { layOutTrial, type Trial, withSettledEngine } from './trial';

interface LabelledSound extends Omit<LabelledPicture, 'split'> {
  fold: string;
}

const MFCCS = 13;
const NEIGHBOURS = 5;
/** The baselines skip frames 40 dB or more under the loudest. */
const QUIET = 1e-4;

const BASELINES: Record<string, (mfcc: number[]) => number[]> = {
  'MFCC statistics, nearest neighbours': (mfcc) => [
    ...statistics(mfcc),
    statistics(mfcc.map((value, i) => value - (mfcc[i - 1] ?? value)))[1],
  ],
  'MFCCs by thirds, nearest neighbours': (mfcc) =>
    [0, 1, 2].map((third) => {
      const part = mfcc.slice(
        Math.floor((third * mfcc.length) / 3),
        Math.ceil(((third + 1) * mfcc.length) / 3),
      );
      return meanOf(part, Number);
    }),
};

/** Prints our accuracy with each fold held out in turn, beside the baselines'. */
export async function scoreFolds(name: string, title: string, sounds: LabelledSound[]): Promise<void> {
  const mfccs = new Map<string, number[][]>();
  for (const { file, path } of sounds) mfccs.set(file, await mfccsOf(path));
  const rows = Object.keys(BASELINES).map((method) => ({ method, cases: [] as RankedCase[][] }));
  const ours: RankedCase[][] = [];
  const folds = [...new Set(sounds.map(({ fold }) => fold))].sort();
  for (const fold of folds) {
    const pictures = sounds.map(
      (sound): LabelledPicture => ({ ...sound, split: sound.fold === fold ? 'test' : 'train' }),
    );
    const trial = layOutTrial({ name, title, pictures });
    for (const { method, cases } of rows) {
      cases.push(byNeighbours(trial, ({ file }) => mfccs.get(file)?.flatMap(BASELINES[method]) ?? []));
    }
    // Sounds are described alike under every preset, and this one needs no picture model.
    ours.push(
      await withSettledEngine(trial, { preset: 'offline' }, (engine) => rankedCases(engine, trial.heldOut)),
    );
  }
  const column = (heading: string, pick: (cases: RankedCase[][]) => RankedCase[]) => ({
    heading,
    align: 'right' as const,
    cell: ({ cases }: (typeof rows)[number]) => accuracy(pick(cases)).toFixed(3),
  });
  printTable(
    `${title}: ${sounds.length} sounds scored`,
    [
      { heading: 'Method', cell: ({ method }) => method },
      ...folds.map((fold, i) => column(fold, (cases) => cases[i])),
      column('Accuracy', (cases) => cases.flat()),
    ],
    [...rows, { method: 'Captionwalk', cases: ours }],
  );
}

/** Each coefficient over time. */
async function mfccsOf(path: string): Promise<number[][]> {
  const { frames } = await analyse(path, {});
  const powers = powerIn(frames, [0, BANDS]);
  const peak = peakOf(powers);
  const loud = frames.filter((_, i) => powers[i] >= QUIET * peak);
  const levels = rangesOf(0, BANDS, 1).map((band) => levelIn(loud, band, peak));
  return cepstrum(levels)
    .slice(0, MFCCS)
    .map((series) => [...series]);
}

function statistics(values: number[]): [mean: number, deviation: number] {
  const mean = meanOf(values, Number);
  return [mean, Math.sqrt(meanOf(values, (value) => (value - mean) ** 2))];
}

/** A vote of the nearest by standardised distance, in which the nearer count for more. */
function byNeighbours({ captioned, heldOut }: Trial, vectorOf: (sound: LabelledPicture) => number[]) {
  const known = captioned.map(vectorOf);
  const deviations = known[0].map((_, i) => statistics(known.map((vector) => vector[i]))[1] || 1);
  return heldOut.map((sound): RankedCase => {
    const vector = vectorOf(sound);
    const nearest = known
      .map((other, at) => ({
        term: captioned[at].keywords[0],
        distance: Math.hypot(...other.map((value, i) => (value - vector[i]) / deviations[i])),
      }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, NEIGHBOURS);
    const votes = new Map<string, number>();
    for (const { term, distance } of nearest) votes.set(term, (votes.get(term) ?? 0) + 1 / distance);
    return { truth: sound.keywords, ranked: [...votes].sort((a, b) => b[1] - a[1]).map(([term]) => term) };
  });
}
