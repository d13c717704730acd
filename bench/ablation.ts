import type { Engine } from '../src/protocol/engine';
import { PRIOR_FEATURES } from '../src/suggest/ranking/features';
import type { RankerSettings } from '../src/suggest/ranking/method';
import { accuracy, f1At5 } from '../src/suggest/tuning/metrics';
import { printTable } from './markdown';
import { meanOf } from './mean';
import { engineScores, type QualityOptions, rankedCases, SCORE_COLUMNS, type Scores } from './quality';
import { readSet, type SetName } from './sets';
import { type Trial, trialsOf, withSettledEngine } from './trial';

const SHARES = [0.01, 0.05, 1];

export const WITHOUT_NAMES: Partial<RankerSettings> = { unusedFeatures: ['folder', 'nameWords', 'inName'] };

const ROWS: ({ label: string; hidesKeywords?: boolean } & Partial<RankerSettings>)[] = [
  { label: 'Captionwalk' },
  // Items then vote for their own terms alone, and nothing goes on from those to new words.
  { label: 'Without the walk', restart: 1 },
  // Smoothing is one step along the graph's links, so this row uses none of them.
  { label: 'Without the walk or smoothing', restart: 1, fixedKernel: { smoothing: 0 } },
  { label: 'Without the zero-shot prior', unusedFeatures: PRIOR_FEATURES },
  { label: 'Without meanings in the kernel', comparesLooksAlone: true },
  { label: 'Without learned link weights', neighbourWeights: 'cosine' },
  { label: 'Without whitening', fixedKernel: { whitening: 0 } },
  { label: 'Without smoothing', fixedKernel: { smoothing: 0 } },
  { label: 'Without tuning', tuned: false },
  { label: 'Without term frequency', unusedFeatures: ['frequency'] },
  { label: 'Without typed keywords', hidesKeywords: true },
  { label: 'Without folder and file names', ...WITHOUT_NAMES },
];

interface AblationOptions extends QualityOptions {
  draws: number;
  shares?: number[];
  rows?: RegExp;
  /** Typing every keyword takes most of the time. */
  keys: boolean;
}

async function rankingScores(engine: Engine, { heldOut, pictures }: Trial) {
  const cases = await rankedCases(engine, heldOut, pictures);
  return { accuracy: accuracy(cases), f1: f1At5(cases), keys: Number.NaN };
}

/** Quality with each idea left out in turn. All methods get the same draws of captions. */
export async function ablation(name: SetName, options: AblationOptions): Promise<void> {
  const { preset, shares = SHARES, rows: wanted } = options;
  const chosen = ROWS.filter(({ label }, at) => at === 0 || !wanted || wanted.test(label));
  const set = readSet(name, options);
  for (const share of shares) {
    const runs: Required<Scores>[] = [];
    for (const trial of trialsOf(set, share, options.draws)) {
      for (const { label, hidesKeywords, ...rankerSettings } of chosen) {
        const scores = await withSettledEngine(trial, { preset, experiment: { rankerSettings } }, (engine) =>
          options.keys ? engineScores(engine, trial, hidesKeywords) : rankingScores(engine, trial),
        );
        runs.push({ method: label, ...scores });
      }
    }
    const rows = chosen.map(({ label }) => {
      const own = runs.filter(({ method }) => method === label);
      const mean = (metric: 'accuracy' | 'f1' | 'keys') => meanOf(own, (run) => run[metric]);
      return { method: label, accuracy: mean('accuracy'), f1: mean('f1'), keys: mean('keys') };
    });
    const draws = runs.length / chosen.length;
    const title = `${set.title}, ${preset}: ${100 * share}% of the captions`;
    printTable(
      draws > 1 ? `${title}, mean of ${draws} draws` : title,
      options.keys ? SCORE_COLUMNS : SCORE_COLUMNS.slice(0, -1),
      rows,
    );
  }
}
