import type { Idea } from '../src/protocol/engine';
import { printTable } from './markdown';
import { meanOf } from './mean';
import { engineScores, type QualityOptions, SCORE_COLUMNS, type Scores } from './quality';
import { readSet, type SetName } from './sets';
import { trialsOf, withSettledEngine } from './trial';

const SHARES = [0.05, 1];

/** A record, so that an idea that the engine gains or loses is a type error here. */
const LABELS: Record<Idea, string> = {
  'learned links': 'Without learned link weights',
  whitening: 'Without whitening',
  smoothing: 'Without smoothing',
  tuning: 'Without tuning',
  frequency: 'Without term frequency',
  'typed keywords': 'Without typed keywords',
  names: 'Without folder and file names',
};

/** Quality with each idea left out in turn. All methods get the same draws of captions. */
export async function ablation(name: SetName, options: QualityOptions & { draws: number }): Promise<void> {
  const { preset } = options;
  const set = readSet(name, options);
  const methods = [
    { label: 'Captionwalk', without: [] },
    ...Object.entries(LABELS).map(([idea, label]) => ({ label, without: [idea as Idea] })),
  ];
  for (const share of SHARES) {
    const runs: Required<Scores>[] = [];
    for (const trial of trialsOf(set, share, options.draws)) {
      for (const { label, without } of methods) {
        const scores = await withSettledEngine(trial, { preset, method: { without } }, (engine) =>
          engineScores(engine, trial.heldOut),
        );
        runs.push({ method: label, ...scores });
      }
    }
    const rows = methods.map(({ label }) => {
      const own = runs.filter(({ method }) => method === label);
      const mean = (metric: 'accuracy' | 'f1' | 'keys') => meanOf(own, (run) => run[metric]);
      return { method: label, accuracy: mean('accuracy'), f1: mean('f1'), keys: mean('keys') };
    });
    const draws = runs.length / methods.length;
    const title = `${set.title}, ${preset}: ${100 * share}% of the captions`;
    printTable(draws > 1 ? `${title}, mean of ${draws} draws` : title, SCORE_COLUMNS, rows);
  }
}
