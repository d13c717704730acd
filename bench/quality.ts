import type { LabelledPicture } from '../scripts/demo-layout';
import { tally } from '../src/captions/grouping';
import type { OutputColumn } from '../src/cli/output';
import type { Engine, Preset, Suggestion } from '../src/protocol/engine';
import { formOf } from '../src/suggest/audit/near-terms';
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
  const ours = await withSettledEngine(trial, { preset }, (engine) => engineScores(engine, trial));
  printTable(
    `${set.title}: ${trial.captioned.length} training captions, ${trial.heldOut.length} items scored`,
    SCORE_COLUMNS,
    [...(await baselineScores(trial)), { method: `Captionwalk, ${preset}`, ...ours }],
  );
}

/** Enough suggestions that ten are left among a set's own words. */
const SPARE = 40;

/**
 * Given `all` the pictures of the set, new words count only where they are among its own, since a true word
 * that its labellers never used is no error. Without, every suggestion counts.
 */
export async function rankedCases(
  engine: Engine,
  pictures: LabelledPicture[],
  all?: LabelledPicture[],
): Promise<SuggestedCase[]> {
  const own = all && new Map(all.flatMap(({ keywords }) => keywords).map((word) => [formOf(word), word]));
  const cases: SuggestedCase[] = [];
  for (const { file, keywords } of pictures) {
    const top = Math.max(SUGGESTED, keywords.length);
    const suggestions = (await engine.suggest(file, { top: own ? top + SPARE : top }))
      .flatMap((suggestion) => {
        const term = own && suggestion.newFrom ? own.get(formOf(suggestion.term)) : suggestion.term;
        return term === undefined ? [] : [{ ...suggestion, term }];
      })
      .slice(0, top);
    cases.push({ truth: keywords, ranked: suggestions.map(({ term }) => term), suggestions });
  }
  return cases;
}

/** With `hidesKeywords`, completion is not told which keywords have been entered. */
export async function engineScores(engine: Engine, { heldOut, pictures }: Trial, hidesKeywords = false) {
  const cases = await rankedCases(engine, heldOut, pictures);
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
