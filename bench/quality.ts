import type { LabelledPicture } from '../scripts/demo-layout';
import { tally } from '../src/captions/grouping';
import type { OutputColumn } from '../src/cli/output';
import type { Engine, Preset, Suggestion } from '../src/protocol/engine';
import { accuracy, byFrequency, f1At5, keysPerKeyword, type RankedCase } from '../src/suggest/tuning/metrics';
import { printTable } from './markdown';
import { readSet, type SetName, type SetOptions } from './sets';
import { layOutTrial, type Trial, withSettledEngine } from './trial';

export interface QualityOptions extends SetOptions {
  preset: Preset;
}

export interface Scores {
  method: string;
  accuracy?: number;
  f1?: number;
  keys: number;
}

export interface SuggestedCase extends RankedCase {
  suggestions: Suggestion[];
}

/** How many suggestions a picture gets, unless accuracy needs more. */
export const SUGGESTED = 10;

export const SCORE_COLUMNS: OutputColumn<Scores>[] = [
  { heading: 'Method', cell: (row) => row.method },
  { heading: 'Accuracy', cell: (row) => row.accuracy?.toFixed(3) ?? '', align: 'right' },
  { heading: 'F1@5', cell: (row) => row.f1?.toFixed(3) ?? '', align: 'right' },
  { heading: 'Keys per keyword', cell: (row) => row.keys.toFixed(2), align: 'right' },
];

/** Prints our accuracy, F1@5 and keys per keyword on a labelled set, beside the baselines'. */
export async function quality(name: SetName, options: QualityOptions): Promise<void> {
  const { preset } = options;
  const set = readSet(name, options);
  const trial = layOutTrial(set);
  const ours = await withSettledEngine(trial, { preset }, (engine) => engineScores(engine, trial.heldOut));
  printTable(
    `${set.title}: ${trial.captioned.length} training captions, ${trial.heldOut.length} items scored`,
    SCORE_COLUMNS,
    [...(await baselineScores(trial)), { method: `Captionwalk, ${preset}`, ...ours }],
  );
}

export async function rankedCases(engine: Engine, pictures: LabelledPicture[]): Promise<SuggestedCase[]> {
  const cases: SuggestedCase[] = [];
  for (const { file, keywords } of pictures) {
    const suggestions = await engine.suggest(file, { top: Math.max(SUGGESTED, keywords.length) });
    cases.push({ truth: keywords, ranked: suggestions.map(({ term }) => term), suggestions });
  }
  return cases;
}

/** With `hidesKeywords`, completion is not told which keywords have been entered. */
export async function engineScores(engine: Engine, heldOut: LabelledPicture[], hidesKeywords = false) {
  const cases = await rankedCases(engine, heldOut);
  const keys = await keysPerKeyword(
    heldOut.map(({ file, keywords }) => ({
      truth: keywords,
      list: async (entered, typed) => {
        const completions = await engine.complete(
          file,
          hidesKeywords ? typed : [...entered, typed].join(', '),
        );
        const terms = completions?.items.map(({ term }) => term) ?? [];
        return hidesKeywords ? terms.filter((term) => !entered.includes(term)) : terms;
      },
    })),
  );
  return { accuracy: accuracy(cases), f1: f1At5(cases), keys };
}

async function baselineScores({ captioned, heldOut }: Trial): Promise<Scores[]> {
  const list = byFrequency(tally(captioned.flatMap(({ keywords }) => keywords)));
  const ranked = list([], '');
  const cases = heldOut.map(({ keywords }) => ({ truth: keywords, ranked, list }));
  return [
    {
      method: 'Typing out',
      keys: await keysPerKeyword(cases.map(({ truth }) => ({ truth, list: () => [] }))),
    },
    {
      method: 'By frequency',
      accuracy: accuracy(cases),
      f1: f1At5(cases),
      keys: await keysPerKeyword(cases),
    },
  ];
}
