import type { LabelledPicture } from '../scripts/demo-layout';
import { table } from '../src/cli/table';
import type { Engine, Preset } from '../src/protocol/engine';
import { accuracy, byFrequency, f1At5, keysPerKeyword, type RankedCase } from '../src/suggest/metrics';
import { applySplit, type Split, type Trial, withSettledEngine, withTrial } from './trial';

export interface QualityOptions {
  preset: Preset;
  split: Split;
}

interface Scores {
  method: string;
  accuracy?: number;
  f1?: number;
  keys: number;
}

/** Prints our accuracy, F1@5 and keys per keyword on a labelled set, beside the baselines'. */
export function quality(
  name: string,
  pictures: LabelledPicture[],
  { preset, split }: QualityOptions,
): Promise<void> {
  return withTrial(applySplit(pictures, split), async (trial) => {
    const { folder, captioned, heldOut } = trial;
    console.log(`${name}, ${split} split: ${captioned.length} training items, ${heldOut.length} scored\n`);
    const ours = await withSettledEngine({ folder, preset }, (engine) => engineScores(engine, heldOut));
    const lines = table<Scores>(
      [
        { heading: 'Method', cell: (row) => row.method },
        { heading: 'Accuracy', cell: (row) => row.accuracy?.toFixed(3) ?? '', align: 'right' },
        { heading: 'F1@5', cell: (row) => row.f1?.toFixed(3) ?? '', align: 'right' },
        { heading: 'Keys per keyword', cell: (row) => row.keys.toFixed(2), align: 'right' },
      ],
      [...(await baselineScores(trial)), { method: `Captionwalk, ${preset}`, ...ours }],
    );
    console.log(lines.join('\n'));
  });
}

/** Each picture's suggestions: enough for both accuracy and F1@5. */
export async function rankedCases(engine: Engine, pictures: LabelledPicture[]): Promise<RankedCase[]> {
  const cases: RankedCase[] = [];
  for (const { file, keywords } of pictures) {
    const suggestions = await engine.suggest(file, { top: Math.max(5, keywords.length) });
    cases.push({ truth: keywords, ranked: suggestions.map(({ term }) => term) });
  }
  return cases;
}

async function engineScores(engine: Engine, heldOut: LabelledPicture[]): Promise<Omit<Scores, 'method'>> {
  const cases = await rankedCases(engine, heldOut);
  const keys = await keysPerKeyword(
    heldOut.map(({ file, keywords }) => ({
      truth: keywords,
      list: async (entered, typed) => {
        const completions = await engine.complete(file, [...entered, typed].join(', '));
        return completions?.items.map(({ term }) => term) ?? [];
      },
    })),
  );
  return { accuracy: accuracy(cases), f1: f1At5(cases), keys };
}

async function baselineScores({ captioned, heldOut }: Trial): Promise<Scores[]> {
  const counts = new Map<string, number>();
  for (const term of captioned.flatMap(({ keywords }) => keywords))
    counts.set(term, (counts.get(term) ?? 0) + 1);
  const list = byFrequency(counts);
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
